package recipe

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

const (
	ownProcess = 7
	saveAs     = `"version": 2, "targets": {"menu": "button:Export", "ok": {"dialog": "Save *", "selectors": "button:OK"}, "box": {"dialog": "Save *"}},
		"actions": {"go": [{"click": "menu"}, {"click": "ok"}]}}`
)

func (r *rig) putWindow(id string, pid int, role surface.Role) {
	ok := button("OK")
	ok.Handle = "@" + id
	tree := fake.Node(role, "Save As", ok)
	tree.Actions = []surface.Verb{surface.Choose}
	r.apps.Put(surface.Observation{
		Surface: surface.Surface{ID: "fake:" + id, Kind: surface.KindWindow, App: "app", Title: "Save As", PID: pid}, Tree: tree, Source: surface.ChannelAX,
	})
}

// newDialogRig has a button that opens a window.
func newDialogRig(t *testing.T, pid int, role surface.Role) *rig {
	r := newRig(t, button("Export"), button("OK"))
	r.apps.Edit("fake:Todo", func(o *surface.Observation) { o.Surface.PID = ownProcess })
	r.apps.OnAct = func(step surface.Step) (surface.Outcome, error) {
		if step.Target.Name == "Export" {
			r.putWindow("new", pid, role)
		} else {
			r.apps.Remove(step.Observation.Surface.ID)
		}
		return surface.Outcome{Unverifiable: true}, nil
	}
	return r
}

func TestAnActionEntersOnlyItsOwnAppsDialog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newDialogRig(t, ownProcess, surface.RoleDialog)
		r.putWindow("foreign", 8, surface.RoleDialog)
		r.putWindow("older", ownProcess, surface.RoleDialog)
		r.putWindow("document", ownProcess, surface.RoleWindow)
		r.run(forTodo+strings.Replace(saveAs, `"ok"}`, `"ok"}, {"waitFor": "box", "state": "gone"}`, 1), "", "click Export, click OK@new")

		newDialogRig(t, 8, surface.RoleDialog).run(forTodo+saveAs, surface.ElementNotFound, "click Export")
		newDialogRig(t, ownProcess, surface.RoleWindow).run(forTodo+saveAs, surface.ElementNotFound, "click Export")
	})
}

func TestAPackReachesADialogOnlyIfItsManifestDoes(t *testing.T) {
	for title, code := range map[string]surface.Code{"Todo": surface.PolicyDenied, "*": ""} {
		r := newDialogRig(t, ownProcess, surface.RoleDialog)
		recipe, err := Parse("f", []byte(forTodo+saveAs))
		if err != nil {
			t.Fatal(err)
		}
		recipe.Source = &Source{Grant: func(*Recipe, string) (*engine.Grant, error) {
			declared := Where{Kind: surface.KindWindow, TitleMatches: []string{title}}
			return &engine.Grant{Covers: declared.Matches, Capabilities: []engine.Capability{engine.ActAX}, Verbs: []surface.Verb{surface.Click}}, nil
		}}
		_, err = recipe.Run(t.Context(), Run{Engine: r.engine, Action: "go"})
		if surface.CodeOf(err) != code || strings.Contains(r.received(), "OK") != (code == "") {
			t.Errorf("a pack for %q: %v, after %s", title, err, r.received())
		}
	}
}

func TestSaveAsIsRecordedWithItsPathAsAValue(t *testing.T) {
	r := newDialogRig(t, ownProcess, surface.RoleDialog)
	// Geany has a terminal in a hidden tab.
	r.apps.Edit("fake:Todo", func(o *surface.Observation) {
		o.Tree.Children = append(o.Tree.Children, fake.With(fake.Node(surface.RoleTerminal, ""), surface.StateHidden))
	})
	r.putWindow("first", ownProcess, surface.RoleDialog)
	r.putWindow("foreign", 8, surface.RoleDialog)
	look := func(id string) *engine.View {
		view, err := r.engine.Observe(t.Context(), "fake:"+id, surface.ObserveOptions{})
		if err != nil {
			t.Fatal(err)
		}
		return view
	}
	window := look("Todo")
	dialog := look("first")
	recording, _ := Record(window.Surface)
	if !recording.Covers(dialog) || recording.Covers(look("foreign")) {
		t.Fatal("the recording takes the wrong dialogs")
	}
	recording.Add(window, window.Tree.Children[0], surface.Action{Verb: surface.Click})
	if recording.version() != 1 {
		t.Error("an older Action could have read it")
	}
	recording.Add(dialog, dialog.Tree, surface.Action{Verb: surface.Choose, Text: "/tmp/private.txt"})
	saved, err := r.library.Save(recording, "Export")
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(saved.File); saved.Version != 2 || strings.Contains(string(text), "private") {
		t.Fatal(string(text))
	}
	r.apps.Remove("fake:first")
	r.request.Surface = "fake:Todo"
	_, err = saved.Run(t.Context(), Run{Engine: r.engine, Request: r.request, Action: Recorded, Values: map[string]string{"path": "/tmp/other.txt"}})
	if err != nil || r.received() != "click Export, choose Save As /tmp/other.txt" {
		t.Fatal(err, r.received())
	}
}
