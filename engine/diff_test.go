package engine_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// diff shows these nodes, and returns the diff in words, and its refs by name.
func (r *rig) diff(t *testing.T, nodes ...*node) (string, map[string]string) {
	t.Helper()
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Tree.Children = nodes })
	snapshot, err := r.Snapshot(t.Context(), r.on, engine.SnapshotOptions{Diff: true})
	if err != nil {
		t.Fatal(err)
	}
	if !snapshot.Diff.Compared {
		return snapshot.Diff.Reason, nil
	}
	var words []string
	refs := map[string]string{}
	for node := range snapshot.Tree.All() {
		refs[node.Name] = node.Ref
		if node != snapshot.Tree {
			words = append(words, strings.TrimSpace(string(node.Change)+" "+node.Name))
		}
	}
	return fmt.Sprintf("%s; %d gone; %t", strings.Join(words, ", "), snapshot.Diff.Gone, snapshot.Diff.Reordered), refs
}

func TestADiffHasOnlyWhatChanged(t *testing.T) {
	row := func(name string, states ...surface.State) *node {
		return n("row", "", text(name), fake.With(n("checkbox", "Done"), states...))
	}
	r := newRig(t)
	for _, step := range []struct {
		nodes []*node
		want  string
	}{
		{[]*node{row("milk"), row("eggs")}, "there is no earlier snapshot of this surface"},
		{[]*node{row("milk"), row("eggs", surface.StateFocused)}, "; 0 gone; false"},
		{[]*node{row("rice"), row("milk"), row("eggs")}, ", new rice, new Done; 0 gone; false"},
		{[]*node{row("rice"), row("milk", surface.StateChecked), row("eggs")}, "milk Done, changed Done; 0 gone; false"},
		{[]*node{row("eggs"), row("rice")}, "; 2 gone; true"},
	} {
		if got, _ := r.diff(t, step.nodes...); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Surface.Instance = "another" })
	if got, _ := r.diff(t); !strings.Contains(got, "replaced") {
		t.Errorf("after a restart it gave %q", got)
	}
}

func TestADiffLeavesShortRefsAlone(t *testing.T) {
	save := button("Save", "save")
	r := newRig(t, save)
	_, short, _ := strings.Cut(r.refs(t)["save"], ":")
	_, refs := r.diff(t, n("group", "More", button("Wipe", "wipe")), save)
	if got := r.click("@"+short) + " " + r.click(refs["Wipe"]); got != "save wipe" {
		t.Errorf("the clicks reached %s", got)
	}
}

func TestWhatADiffStoresDoesNotDependOnASecret(t *testing.T) {
	key := n("textbox", "API key")
	r, stored := newKeepingRig(t, engine.Tracing{})
	key.Value = "fixture-1"
	r.diff(t, key, text("fixture"))
	key.Value = "fixture-2"
	if got, _ := r.diff(t, key, text("fixture")); got != "; 0 gone; false" || strings.Contains(stored(), "fixture") {
		t.Errorf("got %q; stored: %s", got, stored())
	}
}

func TestNearMissesAreFewAndShort(t *testing.T) {
	var links []*node
	for i := range 30 {
		links = append(links, n("link", fmt.Sprint("Report ", i, strings.Repeat(" and more words", 60))))
	}
	r := newRig(t, links...)
	_, err := r.do(r.request(surface.Click, "Report", ""))
	failure := refused(t, err, surface.ElementNotFound)
	if encoded, _ := json.Marshal(failure); len(encoded) > 1500 {
		t.Errorf("the error has %d bytes", len(encoded))
	}
	if _, err := r.do(r.request(surface.Click, failure.Details["candidates"].([]surface.Candidate)[0].Selector, "")); err != nil {
		t.Error(err)
	}
}
