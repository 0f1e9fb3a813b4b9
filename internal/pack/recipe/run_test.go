package recipe

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

type rig struct {
	*testing.T
	apps    *fake.Adapter
	engine  *engine.Engine
	library *Library
	request engine.Request
}

func newRig(t *testing.T, nodes ...*surface.Node) *rig {
	r := &rig{T: t, apps: fake.New(), library: &Library{Folder: t.TempDir()}}
	r.apps.Window("Todo", nodes...)
	r.engine = engine.New(engine.Options{Adapters: []surface.Adapter{r.apps}, StateDir: filepath.Join(t.TempDir(), "state"), Recipes: r.library})
	return r
}

const forTodo = `{"id": "todo", "surface": {"kind": "window", "titleMatches": ["Todo"]}, `

// run runs the action "go", and checks its error and the targets that the app then has received.
func (r *rig) run(text string, code surface.Code, received string) (*Result, surface.Error) {
	r.Helper()
	recipe, err := Parse("f", []byte(text))
	if err != nil {
		r.Fatal(err)
	}
	result, err := recipe.Run(r.Context(), Run{Engine: r.engine, Request: r.request, Action: "go"})
	if surface.CodeOf(err) != code || r.received() != received {
		r.Fatalf("got %v after %q, want %q after %q", err, r.received(), code, received)
	}
	if err != nil {
		return result, *surface.AsError(err)
	}
	return result, surface.Error{}
}

func (r *rig) received() string {
	var steps []string
	for _, step := range r.apps.Received() {
		steps = append(steps, strings.TrimSpace(string(step.Action.Verb)+" "+step.Target.Name+step.Target.Handle+" "+step.Action.Text))
	}
	return strings.Join(steps, ", ")
}

func (r *rig) onAct(edit func(*surface.Observation)) {
	r.apps.OnAct = func(surface.Step) (surface.Outcome, error) {
		r.apps.Edit("fake:Todo", edit)
		return surface.Outcome{Unverifiable: true}, nil
	}
}

func button(name string) *surface.Node { return fake.Node(surface.RoleButton, name) }

func item(text string) *surface.Node {
	remove := button("Delete")
	remove.Handle = "/" + text
	return fake.Node("listitem", "", fake.Node(surface.RoleText, text), remove)
}

func TestAnAmbiguityListsItsCandidates(t *testing.T) {
	selectors := func(failure *surface.Error) (all []string) {
		candidates, _ := failure.Details["candidates"].([]surface.Candidate)
		for _, candidate := range candidates {
			all = append(all, candidate.Selector)
		}
		return all
	}
	r := newRig(t, fake.Node("listitem", "Both", button("Up"), button("Down")))
	const text = forTodo + `"targets": {"t": "Up", "item": "listitem:"}, "actions": {"go": [{"click": "t"}]},
		"extractions": {"moves": {"each": "item", "fields": {"way": "button:"}}}}`
	if err := os.WriteFile(filepath.Join(r.library.Folder, "todo.json"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := r.engine.Extract(t.Context(), engine.Scope{Surface: "Todo"}, "moves", "")
	if got := selectors(surface.AsError(err)); !slices.Equal(got, []string{"button:Up", "button:Down"}) {
		t.Errorf("a field gave %v and %q", err, got)
	}
	r.apps.Put(surface.Observation{Surface: surface.Surface{ID: "fake:twin", Kind: surface.KindWindow, Title: "Todo"}, Tree: button("Up")})
	if _, failure := r.run(text, surface.AmbiguousTarget, ""); !slices.Equal(selectors(&failure), []string{"fake:Todo", "fake:twin"}) {
		t.Errorf("two windows gave %v", failure.Details)
	}
}

func TestAFallbackServesOnlyWhenNothingMatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, item("milk"), item("eggs"), button("Add"))
		r.run(forTodo+`"targets": {"t": ["Delete", "Add"]}, "actions": {"go": [{"click": "t"}]}}`, surface.AmbiguousTarget, "")
		result, _ := r.run(forTodo+`"targets": {"t": ["New", "Add"]}, "actions": {"go": [{"click": "t", "timeout": "100ms"}, {"click": "t", "timeout": "30m"}]}}`, "", "click Add, click Add")
		if result.Steps[0].Fallback != "Add" {
			t.Error(result.Steps)
		}
	})
}

func TestAFallbackDoesNotOvertakeAFirstChoiceThatIsOnItsWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const text = forTodo + `"targets": {"t": ["Save draft", "button:*"]}, "extractions": {"all": {"each": "t"}}, "actions": {"go": [%s]}}`
		late := func() *rig {
			r := newRig(t, button("Publish"))
			time.AfterFunc(200*time.Millisecond, func() { r.apps.Window("Todo", button("Publish"), button("Save draft")) })
			return r
		}
		for step, received := range map[string]string{`{"click": "t"}`: "click Save draft", `{"waitFor": "t"}`: "", `{"verify": "t"}`: "", `{"extract": "all"}`: ""} {
			result, _ := late().run(fmt.Sprintf(text, step), "", received)
			if result.Steps[0].Fallback != "" || len(result.Items) > 0 && result.Items[0]["text"] != "Save draft" {
				t.Errorf("%s: %+v", step, result)
			}
		}
		r := late()
		testrig.Write(t, filepath.Join(r.library.Folder, "todo.json"), fmt.Sprintf(text, `{"click": "t"}`))
		if items, err := r.engine.Extract(t.Context(), engine.Scope{Surface: "Todo"}, "all", ""); len(items) != 1 || items[0]["text"] != "Save draft" {
			t.Error(items, err)
		}
	})
}

func TestAFallbackDoesNotServeWhileThePageLoads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.apps.Put(surface.Observation{
			Surface: surface.Surface{ID: "fake:page", Kind: surface.KindPage, URL: "https://example.com/", Status: surface.StatusWorking},
			Tree:    fake.Node("document", "", button("Publish")), Source: surface.ChannelDOM,
		})
		r.run(`{"id": "p", "surface": {"kind": "browser-page", "urlMatches": ["https://example.com/"]},
		"targets": {"t": ["Save draft", "Publish"]}, "actions": {"go": [{"click": "t", "timeout": "100ms"}]}}`, surface.Timeout, "")
	})
}

func TestWhatWasThereBeforeIsNotNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const adds = forTodo + `"targets": {"add": "Add", "item": "listitem:"}, "extractions": {"items": {"each": "item", "fields": {"what": "text:"}}},
		"actions": {"go": [{"click": "add"}, {"waitFor": "item", "state": "new", "timeout": "1s"}, {"extract": "items"}]}}`
		r := newRig(t, item("milk"), button("Add"))
		if _, failure := r.run(adds, surface.Timeout, "click Add"); failure.Delivery != surface.Delivered {
			t.Errorf("a retry looks safe: %+v", failure)
		}
		r.onAct(func(o *surface.Observation) { o.Tree.Children = append(o.Tree.Children, item("eggs")) })
		result, _ := r.run(adds, "", "click Add, click Add")
		if items, _ := json.Marshal(result.Items); string(items) != `[{"what":"eggs"}]` || result.Delivery != surface.Verified {
			t.Errorf("%s, %s", items, result.Delivery)
		}
		if err := os.WriteFile(filepath.Join(r.library.Folder, "todo.json"), []byte(adds), 0o600); err != nil {
			t.Fatal(err)
		}
		if items, err := r.engine.Extract(t.Context(), engine.Scope{Surface: "Todo"}, "Items", ""); len(items) != 2 || items[0]["what"] != "milk" {
			t.Error(items, err)
		}
	})
}

func TestNoStepActsOnWhatIsMerelyNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, fake.Node(surface.RoleTextbox, "New item"))
		r.onAct(func(o *surface.Observation) { o.Tree.Children = append(o.Tree.Children, item("someone else's")) })
		result, _ := r.run(forTodo+`"targets": {"field": "textbox:", "drop": [{"match": "Delete", "nearTextTarget": "field"}]}, "actions": {"go": [
		{"setValue": "field", "text": "milk"}, {"waitFor": "drop", "timeout": "200ms"}, {"click": "drop", "timeout": "200ms"}]}}`, surface.ElementNotFound, "fill New item milk")
		if result.Steps[1].Fallback != "Delete" {
			t.Errorf("the wait does not say what served: %+v", result.Steps)
		}
	})
}

func TestItStopsWhereItShould(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const targets = forTodo + `"targets": {"add": "Add"}, "actions": {"go": `
		r := newRig(t, button("Add"))
		r.run(targets+`[{"verify": "add", "state": "gone", "timeout": "50ms"}, {"click": "add"}]}}`, surface.VerifyFailed, "")
		r.run(targets+`[{"click": "add"}, {"setValue": "add"}]}}`, surface.InvalidArgs, "")
		r.request.DryRun = true
		r.run(targets+`[{"click": "add"}, {"waitFor": "add", "state": "gone"}]}}`, "", "")
		r.request.DryRun = false
		r.onAct(func(o *surface.Observation) { o.Surface.Title = "Bank" })
		r.run(targets+`[{"click": "add"}, {"click": "add"}]}}`, surface.SurfaceNotFound, "click Add")
		r.request.Surface = "Bank"
		r.run(targets+`[{"click": "add"}]}}`, surface.SurfaceNotFound, "click Add")
	})
}

func TestATerminalTakesOnlyDeclaredInput(t *testing.T) {
	const types = `"targets": {"pane": "terminal:"}, "actions": {"go": [{"type": "pane", "text": "y"}]}}`
	const forPanes = `{"id": "p", "surface": {"kind": "terminal", "appMatches": ["bash"]}, `
	if _, err := Parse("f", []byte(forPanes+types)); err == nil || !strings.Contains(surface.AsError(err).Suggestion, "terminal-input") {
		t.Fatal(err)
	}
	r := newRig(t, fake.Node(surface.RoleTerminal, "panel"))
	r.run(forTodo+types, surface.PolicyDenied, "")
	r.apps.Put(surface.Observation{
		Surface: surface.Surface{ID: "fake:pane", Kind: surface.KindTerminal, App: "bash", Status: surface.StatusWaiting},
		Tree:    fake.Node(surface.RoleTerminal, "pane"), Screen: &surface.Screen{}, Source: surface.ChannelTmux,
	})
	declared := forPanes + `"capabilities": ["terminal-input"], ` + types
	r.run(declared, surface.InvalidArgs, "")
	r.request.Surface, r.request.Confined = "fake:pane", true
	r.run(declared, surface.PolicyDenied, "")
	r.request.Confined = false
	r.run(declared, "", "type pane y")
}

func TestARecordingKeepsNoTypedTextAndReplaysWithOther(t *testing.T) {
	for _, typed := range []string{"Saffron", "Saffron, *red*" + strings.Repeat(" and more", 30)} {
		synctest.Test(t, func(t *testing.T) { recordAndReplay(t, typed) })
	}
}

func recordAndReplay(t *testing.T, typed string) {
	r := newRig(t, fake.Node(surface.RoleTextbox, "New item:"), item("eggs"))
	recording, _ := Record(surface.Surface{Kind: surface.KindWindow})
	did := func(target string, action surface.Action) {
		view, nodes, err := r.engine.Matches(t.Context(), engine.Scope{Surface: "Todo"}, target, false)
		if err != nil {
			t.Fatal(err)
		}
		if caveat := recording.Add(view, nodes[0], action); caveat != "" {
			t.Error(caveat)
		}
	}
	did("textbox:", surface.Action{Verb: surface.Fill, Text: typed})
	r.apps.Window("Todo", fake.Node(surface.RoleTextbox, "New item:"), item("eggs"), item(typed))
	did("button:Delete[2]", surface.Action{Verb: surface.Click})
	saved, err := r.library.Save(recording, "Drop one")
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(saved.File); strings.Contains(strings.ToLower(string(data)), "saffron") {
		t.Fatal(string(data))
	}
	if again, err := r.library.Save(recording, "Drop one"); err != nil || again.ID != "user.drop-one2" {
		t.Fatal(again, err)
	}
	r.apps.Window("Todo", fake.Node(surface.RoleTextbox, "New item:"), item("eggs"), item("oat milk"))
	// The new item is slow to come, and until then an older one holds the same word.
	arrival := time.AfterFunc(time.Hour, func() {
		r.apps.Edit("fake:Todo", func(o *surface.Observation) { o.Tree.Children = append(o.Tree.Children, item("milk")) })
	})
	defer arrival.Stop()
	r.apps.OnAct = func(step surface.Step) (surface.Outcome, error) {
		if step.Action.Verb == surface.Fill {
			arrival.Reset(300 * time.Millisecond)
		}
		return surface.Outcome{Unverifiable: true}, nil
	}
	_, err = saved.Run(t.Context(), Run{Engine: r.engine, Action: Recorded, Values: map[string]string{"newItem": "milk"}})
	if want := "fill New item: milk, click Delete/milk"; err != nil || r.received() != want {
		t.Fatal(err, r.received())
	}
}
