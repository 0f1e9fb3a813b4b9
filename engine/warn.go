package engine

import (
	"context"
	"slices"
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
		return surface.Placement{}, foreignNode()
	}
	placer, ok := v.adapter.(surface.Placer)
	if !ok {
		return surface.Placement{}, surface.Errorf(surface.ActionNotSupported, "%s has no known place on the screen", v.Surface.ID).
			Suggest("`action-tui read -s %s` gives its text.", v.Surface.ID)
	}
	return placer.Place(ctx, v.Observation, node)
}

// origin is what it takes to make a plan again.
type origin struct {
	locator  *locator
	request  Request
	deadline time.Time
	// cost is how long the last look took.
	cost time.Duration
}

func (p *plan) warning(result *Result) Warning {
	reserve := min(max(time.Until(p.origin.deadline), 0)/4, deliveryReserve)
	return Warning{
		Verb: p.step.Action.Verb, Target: result.Target, Risk: result.Risk, View: p.view, Node: p.step.Target,
		Limit: p.origin.deadline.Add(-p.origin.cost - reserve),
	}
}

// warn announces the plan's route, and then looks again, since the person has had time to change things.
func (e *Engine) warn(ctx context.Context, p *plan, result *Result) error {
	if err := e.announce(ctx, p.warning(result)); err != nil {
		return err
	}
	return p.renew(ctx, true)
}

// renew resolves and checks again. It keeps to the same route, and to a target that was announced.
// Otherwise a selector names its target anew, so a row whose text keeps changing is no reason to refuse.
func (p *plan) renew(ctx context.Context, wasAnnounced bool) error {
	ctx, cancel := context.WithDeadline(ctx, p.origin.deadline)
	defer cancel()
	fresh, err := awaitPlan(ctx, p.origin.locator, p.origin.request)
	if err != nil {
		return err
	}
	if wasAnnounced && !p.view.isStill(p.step.Target, fresh.view, fresh.step.Target, toTitles) {
		return p.view.Pin(p.step.Target).stale("changed while the action was announced")
	}
	if !slices.Contains(fresh.routes, p.step.Route) {
		return surface.Refusef("stable", "%s changed while the action was announced", describe(p.step.Target)).Suggest("Try again.")
	}
	fresh.step.Route = p.step.Route
	*p = *fresh
	return nil
}
