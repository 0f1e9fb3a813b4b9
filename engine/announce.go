package engine

import (
	"context"
	"time"

	"github.com/action-tui/action/surface"
)

// deliveryReserve is the most of the timeout that a warning leaves for the delivery, beside deliveryGrace.
const deliveryReserve = 250 * time.Millisecond

// Warning describes an action that has passed its checks and is about to be delivered.
type Warning struct {
	Verb   surface.Verb
	Target surface.Candidate
	Risk   surface.Risk
	// Node is the target, in View.
	View *View
	Node *surface.Node
	// Limit is when the engine must go on, to deliver within the timeout.
	Limit time.Time
}

// Place says where a node is on the screen.
func (v *View) Place(ctx context.Context, node *surface.Node) (surface.Placement, error) {
	if _, own := v.positions()[node]; !own {
		return surface.Placement{}, errForeignNode()
	}
	placer, ok := v.adapter.(surface.Placer)
	if !ok {
		return surface.Placement{}, surface.Errorf(surface.ActionNotSupported, "%s has no known place on the screen", v.Surface.ID).
			Suggest("`action-tui read -s %s` gives its text.", v.Surface.ID)
	}
	return placer.Place(ctx, v.Observation, node)
}

func (a *action) warning() Warning {
	reserve := min(max(time.Until(a.deadline), 0)/4, deliveryReserve)
	return Warning{
		Verb: a.request.Action.Verb, Target: a.result.Target, Risk: a.result.Risk, View: a.plan.view, Node: a.plan.step.Target,
		Limit: a.deadline.Add(-a.lookTime - reserve),
	}
}

// announce warns of a route that takes the focus or the pointer. It then looks again, since the person has had time to change things.
func (a *action) announce(ctx context.Context) error {
	risk := a.result.Risk
	if risk == surface.RiskBackground || a.engine.announce == nil || a.approved.covers(risk) {
		return nil
	}
	if err := a.engine.announce(ctx, a.warning()); err != nil {
		return err
	}
	return a.renew(ctx, true)
}

// previewed is deliverAndVerify, between the two calls of Options.Preview.
func (a *action) previewed(ctx context.Context) error {
	if a.engine.preview == nil || a.result.Risk != surface.RiskBackground {
		return a.deliverAndVerify(ctx)
	}
	ended := a.engine.preview(ctx, a.warning())
	if ended == nil {
		return a.deliverAndVerify(ctx)
	}
	err := a.renew(ctx, true)
	if err == nil {
		err = a.deliverAndVerify(ctx)
	}
	ended(a.result.Delivery, err)
	return err
}
