package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestChoosingASurface(t *testing.T) {
	app := fake.New()
	for _, s := range []surface.Surface{
		{ID: "fake:1", App: "Mousepad", Title: "Deploys"}, {ID: "fake:2", App: "Mousepad", Title: "Deploys history"},
		{ID: "fake:3", URL: "https://www.example.com/pull/41"}, {ID: "fake:4", URL: "https://other.test/?next=example.com"},
		{ID: "fake:5", Title: "action-tui -s history", Self: true}, {ID: "fake:6", Title: "fake: notes about fake:9", Place: "work:2.1"},
		{ID: "fake:10", Kind: "window", App: "Ghostty", Title: "build"}, {ID: "fake:11", Kind: "terminal", Host: "Ghostty", Title: "build"},
		{ID: "fake:7", URL: "https://bank.test@other.example/"},
	} {
		app.Put(surface.Observation{Surface: s, Tree: n("window", s.Title)})
	}
	e := engineOf(t, app)
	for name, want := range map[string]string{
		"fake:2": "fake:2", "deploys": "fake:1", "history": "fake:2", "Mousepad": "AMBIGUOUS_TARGET", "Depl": "SURFACE_NOT_FOUND",
		"example.com": "fake:3", "https://www.example.com/pull": "fake:3", "pull/41": "SURFACE_NOT_FOUND", "bank.test": "SURFACE_NOT_FOUND",
		"fake: notes": "fake:6", "fake:9": "SURFACE_NOT_FOUND", "work:2": "fake:6", "build": "fake:11", " ": "SURFACE_NOT_FOUND",
	} {
		view, err := e.Open(context.Background(), engine.Scope{Surface: name}, surface.ObserveOptions{})
		got := string(surface.CodeOf(err))
		if err == nil {
			got = view.Surface.ID
		}
		if got != want {
			t.Errorf("-s %q gave %s, want %s", name, got, want)
		}
	}
}

func TestATmuxWindowsNameGetsAHint(t *testing.T) {
	app := fake.New()
	app.Put(surface.Observation{Surface: surface.Surface{ID: "tmux:%1", Place: "work:2"}, Tree: n("window", "")})
	for name, hinted := range map[string]bool{"work:notes": true, "play:notes": false} {
		_, err := engineOf(t, app).Open(t.Context(), engine.Scope{Surface: name}, surface.ObserveOptions{})
		if strings.Contains(surface.AsError(err).Suggestion, "tmux:work:") != hinted {
			t.Errorf("-s %s: %+v", name, surface.AsError(err).Suggestion)
		}
	}
}

// specialist takes over the window with its name as title.
type specialist struct {
	surface.Adapter
	name     string
	priority int
}

func (s specialist) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: s.name, Priority: s.priority}
}

func (specialist) Match(s surface.Surface) bool { return s.Title == "Files" }

func TestTheHighestMatchingAdapterServesASurface(t *testing.T) {
	app := fake.New()
	files := app.Window("Files")
	app.Window("Other")
	e := engineOf(t, specialist{app, "low", 1}, app, specialist{app, "high", 2}, specialist{app, "below", -1})
	listed := e.Surfaces(context.Background()).Surfaces
	view, err := e.Observe(context.Background(), files, surface.ObserveOptions{})
	if err != nil || view.Surface.Adapter != "high" || listed[0].Adapter != "high" || listed[1].Adapter != "fake" {
		t.Errorf("listed %+v, observed %+v, %v", listed, view, err)
	}
}

func TestFindRanksEverySurfaceAndSkipsAFrozenOne(t *testing.T) {
	r := newRig(t, text("Do not delete this"), button("Delete all", "all"), n("group", "Production", button("Delete", "one")), button("Open", "open"))
	r.app.Window("Second", button("Dele-te", "fuzzy"))
	r.app.Put(surface.Observation{Surface: surface.Surface{ID: "fake:frozen", Problem: "not responding"}})
	r.on = engine.Scope{}
	for query, want := range map[string]string{
		"delete": "Delete|Delete all|Do not delete this|Dele-te", "delete prod": "Delete", "opne": "Open", "button:Delete*": "Delete all|Delete|Dele-te",
	} {
		found, err := r.Find(context.Background(), r.on, query, 0)
		if err != nil || len(found.Unavailable) != 1 {
			t.Fatalf("%+v, %v", found, err)
		}
		var labels []string
		for _, c := range found.Candidates {
			labels = append(labels, c.Label)
		}
		if got := strings.Join(labels, "|"); got != want {
			t.Errorf("%q found %s, want %s", query, got, want)
		}
		if query == "delete" && r.click(found.Candidates[3].Ref) != "fuzzy" {
			t.Error("a ref from find missed its target")
		}
	}
}

func TestSnapshotLimits(t *testing.T) {
	list, deep := n("list", ""), button("Deep", "deep")
	for i := range 1500 {
		list.Children = append(list.Children, n("listitem", "", button(fmt.Sprint("Open ", i), fmt.Sprint(i))))
	}
	for range 300 {
		deep = n("generic", "", deep)
	}
	r := newRig(t, list, deep)
	for _, c := range []struct {
		options engine.SnapshotOptions
		nodes   int
		rest    string
	}{
		{engine.SnapshotOptions{}, 2000, "--all"}, {engine.SnapshotOptions{All: true}, 3002 + 256, "depth 256"},
		{engine.SnapshotOptions{Depth: 1}, 3, "depth 1"}, {engine.SnapshotOptions{Root: "listitem:Open 7"}, 2, ""},
		{engine.SnapshotOptions{All: true, Interactive: true}, 3002, ""},
	} {
		snapshot, err := r.Snapshot(context.Background(), r.on, c.options)
		if err != nil {
			t.Fatal(err)
		}
		nodes := 0
		for range snapshot.Tree.All() {
			nodes++
		}
		if nodes != c.nodes || snapshot.Truncated != (c.rest != "") || !strings.Contains(snapshot.Rest, c.rest) {
			t.Errorf("%+v gave %d nodes and %q", c.options, nodes, snapshot.Rest)
		}
	}
	if got := r.click("Open 1499") + r.click("Deep"); got != "1499deep" {
		t.Errorf("past the limits, clicks reached %s", got)
	}
}

func TestTheEnvelopeExplainsMissingChannelsAndHidesPasswords(t *testing.T) {
	token := fake.With(n("textbox", "Token"), surface.StateSecure)
	token.Value = "hunter2"
	r := newRig(t, token)
	snapshot, _ := r.Snapshot(context.Background(), r.on, engine.SnapshotOptions{})
	encoded, _ := json.Marshal(snapshot)
	for _, want := range []string{`"ax":{"available":true}`, `"vision":{"available":false,"reason":"no`, `"ax_captured_at"`} {
		if !strings.Contains(string(encoded), want) {
			t.Errorf("no %s in %s", want, encoded)
		}
	}
	whole, _ := r.Read(context.Background(), r.on, "")
	_, err := r.Read(context.Background(), r.on, "Token")
	if err == nil || strings.Contains(string(encoded)+whole, "hunter2") {
		t.Errorf("the password got out: %s %s %v", encoded, whole, err)
	}
}

func TestFollowReportsChangesAndRecovers(t *testing.T) {
	r := newRig(t, text("one"))
	var mu sync.Mutex
	var seen []string
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	defer group.Wait()
	defer cancel()
	group.Go(func() {
		r.Follow(ctx, r.on.Surface, surface.ObserveOptions{}, func(view *engine.View, err error) {
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				seen = append(seen, string(surface.CodeOf(err)))
			} else {
				seen = append(seen, view.Text(view.Tree))
			}
		})
	})
	saw := func() string { mu.Lock(); defer mu.Unlock(); return strings.Join(seen, " ") }
	testrig.UntilEqual(t, "one", saw)
	r.app.Remove(r.on.Surface)
	testrig.UntilEqual(t, "one SURFACE_NOT_FOUND", saw)
	r.app.Window("App", text("two"))
	testrig.UntilEqual(t, "one SURFACE_NOT_FOUND two", saw)
}
