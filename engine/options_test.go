package engine_test

import (
	"slices"
	"testing"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

func TestABoxWithThreeStatesEndsAsAsked(t *testing.T) {
	const off, mixed, on = surface.State("off"), surface.StateMixed, surface.StateChecked
	for _, c := range []struct {
		verb   surface.Verb
		states []surface.State
	}{
		{surface.Uncheck, []surface.State{mixed, on, off}}, {surface.Check, []surface.State{mixed, off, on}},
		{surface.Check, []surface.State{off, mixed, on}}, {surface.Check, []surface.State{mixed, on}},
	} {
		box := fake.With(n("checkbox", "All"), c.states[0])
		r := newRig(t, box)
		r.app.OnAct = func(surface.Step) (surface.Outcome, error) {
			box.States = c.states[len(r.app.Received()):][:1]
			return surface.Outcome{}, nil
		}
		result, err := r.Act(t.Context(), r.request(c.verb, "All", ""))
		if err != nil || result.Delivery != surface.Verified || len(r.app.Received()) != len(c.states)-1 {
			t.Errorf("%s through %v: %+v, %v, after %d toggles", c.verb, c.states, result, err, len(r.app.Received()))
		}
	}
}

func TestSelectTakesSeveralOptionsAndNamesWhatItDrops(t *testing.T) {
	list := n("listbox", "Tags", fake.With(n("option", "red"), surface.StateSelected), n("option", "green"), n("option", "blue"))
	list.Actions = []surface.Verb{surface.Select}
	r := newRig(t, list)
	request := r.request(surface.Select, "Tags", "green")
	request.Action.MoreOptions = []string{"blue"}
	r.app.Edit(r.on.Surface, func(o *surface.Observation) { o.Source = surface.ChannelDOM })
	_, err := r.do(request)
	_ = refused(t, err, surface.InvalidArgs)

	list.States = []surface.State{surface.StateMultiselectable}
	r.app.OnAct = func(step surface.Step) (surface.Outcome, error) {
		list.Children[0].States = nil
		fake.With(step.Option.Private.(*node), surface.StateSelected)
		fake.With(step.MoreOptions[0].Private.(*node), surface.StateSelected)
		return surface.Outcome{}, nil
	}
	result, err := r.do(request)
	if err != nil || result.Delivery != surface.Verified || !slices.Equal(result.Deselected, []string{"red"}) {
		t.Errorf("got %+v, %v", result, err)
	}
}
