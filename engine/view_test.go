package engine_test

import (
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func (r *rig) viewOf(t *testing.T, target string) (*engine.View, *node) {
	t.Helper()
	view, nodes, err := r.Matches(t.Context(), r.on, target, false)
	if err != nil || len(nodes) != 1 {
		t.Fatal(nodes, err)
	}
	return view, nodes[0]
}

func TestANodeOfAnotherTreeNeverPassesForTheRoot(t *testing.T) {
	r := newRig(t, fake.With(n("textbox", "First"), surface.StateFocused), n("textbox", "Second"), n("option", ""))
	_, earlier := r.viewOf(t, "Second")
	view, _ := r.viewOf(t, "Second")
	for _, foreign := range []*node{earlier, nil} {
		_, acting := r.do(engine.Request{Pin: view.Pin(foreign), Action: surface.Action{Verb: surface.Press, Keys: []surface.Key{{Name: "a"}}}})
		_, locating := view.Locate(view.Pin(foreign))
		_, matching := view.MatchInside(foreign, "First")
		_, placing := view.Place(t.Context(), foreign)
		_, keeping := r.Keep(r.on, []engine.Match{view.Pick(foreign)})
		for i, err := range []error{acting, locating, matching, placing, keeping} {
			if surface.CodeOf(err) != surface.InvalidArgs {
				t.Errorf("use %d gave %v", i, err)
			}
		}
		if said := view.Key(foreign) + view.Selector(foreign) + view.Text(foreign) + view.Pick(foreign).Candidate().Label; said != "" || view.Options(foreign) != nil {
			t.Errorf("it was described as %q, with the options %v", said, view.Options(foreign))
		}
	}
	if received := r.app.Received(); len(received) > 0 {
		t.Errorf("the app received %+v", received)
	}
}

func TestKeepGoesByTheMatchsNode(t *testing.T) {
	r := newRig(t, button("Ship", "ship"), button("Delete", "delete"))
	view, remove := r.viewOf(t, "Delete")
	changed := view.Search("Ship", 1)[0]
	changed.Node = remove
	kept, err := r.Keep(r.on, []engine.Match{{View: view, Node: remove}, changed})
	if err != nil {
		t.Fatal(err)
	}
	for i, candidate := range kept {
		if _, err := r.do(r.request(surface.Click, candidate.Ref, "")); err != nil || r.app.Received()[i].Target.Handle != "delete" {
			t.Errorf("%s gave %v after %+v", candidate.Selector, err, r.app.Received())
		}
	}
	if _, err := r.Keep(r.on, []engine.Match{{}}); surface.CodeOf(err) != surface.InvalidArgs {
		t.Errorf("an empty match gave %v", err)
	}
}
