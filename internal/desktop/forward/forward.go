// Package forward is how one adapter acts through another. The engine asks only the outer
// adapter, so this package asks the inner one: nothing is delivered that its Forbid or Check refuses.
package forward

import (
	"context"

	"github.com/action-tui/action/surface"
)

// Forwarder hands some of an adapter's steps to an inner adapter. The outer adapter embeds it.
// One that also has steps of its own overrides Routes, Check and Act, and asks Takes.
type Forwarder struct {
	Inner surface.Actor
	// Translate returns a step as the inner adapter knows it, and false for one that is not for it. It does no I/O.
	Translate func(surface.Step) (surface.Step, bool)
}

// All returns a forwarder for an adapter that shares the inner adapter's observations, and hands on every step.
func All(inner surface.Actor) Forwarder {
	return Forwarder{Inner: inner, Translate: func(step surface.Step) (surface.Step, bool) { return step, true }}
}

// Takes reports whether a step is for the inner adapter.
func (f Forwarder) Takes(step surface.Step) bool {
	_, ok := f.Translate(step)
	return ok
}

// Forbid implements surface.Guard.
func (f Forwarder) Forbid(step surface.Step) error {
	if inner, ok := f.Translate(step); ok {
		return f.Inner.Forbid(inner)
	}
	return nil
}

// Routes implements surface.Router.
func (f Forwarder) Routes(step surface.Step) []surface.Route {
	if inner, ok := f.Translate(step); ok {
		return f.Inner.Routes(inner)
	}
	return nil
}

// Check implements surface.Checker.
func (f Forwarder) Check(ctx context.Context, step surface.Step) error {
	inner, err := f.innerStep(step)
	if err != nil {
		return err
	}
	return Check(ctx, f.Inner, inner)
}

// Act implements surface.Adapter.
func (f Forwarder) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	inner, err := f.innerStep(step)
	if err != nil {
		return surface.Outcome{}, err
	}
	return Act(ctx, f.Inner, inner)
}

// innerStep translates a step, and every later version of it that Step.Again returns.
func (f Forwarder) innerStep(step surface.Step) (surface.Step, error) {
	inner, ok := f.Translate(step)
	if !ok {
		return step, surface.Errorf(surface.StaleRef, "the target has left the window").Suggest("Look at it again first.")
	}
	if step.Again != nil {
		inner.Again = func(ctx context.Context) (surface.Step, error) {
			fresh, err := step.Again(ctx)
			if err != nil {
				return fresh, err
			}
			return f.innerStep(fresh)
		}
	}
	return inner, nil
}

// Check asks an adapter about a step that is already in its own terms.
func Check(ctx context.Context, inner surface.Actor, step surface.Step) error {
	if err := inner.Forbid(step); err != nil {
		return err
	}
	return inner.Check(ctx, step)
}

// Act delivers a step that is already in the adapter's own terms, unless Check refuses it.
func Act(ctx context.Context, inner surface.Actor, step surface.Step) (surface.Outcome, error) {
	if err := Check(ctx, inner, step); err != nil {
		return surface.Outcome{}, err
	}
	return inner.Act(ctx, step)
}

// Focus takes the person to one of an adapter's surfaces. The caller must have been allowed to move the focus.
func Focus(ctx context.Context, inner surface.Actor, id string, caller surface.Caller) (surface.Outcome, error) {
	observation, err := inner.Observe(ctx, surface.Surface{ID: id}, surface.ObserveOptions{RootOnly: true})
	if err != nil {
		return surface.Outcome{}, err
	}
	step := surface.Step{Action: surface.Action{Verb: surface.Focus}, Observation: observation, Target: observation.Tree, Caller: caller}
	for _, route := range inner.Routes(step) {
		if route.Risk != surface.RiskPointer {
			step.Route = route
			return Act(ctx, inner, step)
		}
	}
	return surface.Outcome{}, surface.Errorf(surface.ActionNotSupported, "%s cannot be raised here", id)
}
