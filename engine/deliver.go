package engine

import (
	"context"
	"errors"

	"github.com/action-tui/action/surface"
)

// carryOut delivers the plan, unless its target is already as wanted, and notes what the caller has changed.
func (a *action) carryOut(ctx context.Context) error {
	first := a.plan
	if first.done != nil {
		a.result.setVerified(first.done)
		return nil
	}
	defer a.engine.wakeFollowers()
	grace := deliveryGrace
	if a.request.Action.Verb == surface.Run {
		// A command that is still running is an answer, not something half done.
		grace = 0
	}
	ctx, cancel := extend(ctx, grace)
	defer cancel()

	err := a.previewed(ctx)
	if errors.Is(err, errHalfway) {
		err = a.toggleAgain(ctx)
	}
	if mayHaveArrived(err) {
		a.engine.noteAnswer(a.locator.scope, first)
		a.engine.noteFilled(a.locator.scope, first)
		a.noteEdit(ctx, first)
	}
	effects := a.effects(ctx)
	if err != nil {
		return withEffects(err, effects)
	}
	a.result.Deselected = first.deselected()
	a.result.Effects = effects
	return nil
}

func mayHaveArrived(err error) bool {
	return err == nil || surface.AsError(err).Delivery != surface.NotDelivered
}

// toggleAgain is for a box with three states, where no toggle leads straight from mixed to off.
func (a *action) toggleAgain(ctx context.Context) error {
	first := a.plan
	a.noteEdit(ctx, first)
	second, err := a.again(ctx)
	if err == nil && second.Target.Handle != first.step.Target.Handle && !first.view.isStill(first.step.Target, a.plan.view, second.Target, sameTitles) {
		err = stale("another box has taken its place")
	}
	if err == nil {
		err = a.previewed(ctx)
	}
	if err == nil || errors.Is(err, errHalfway) {
		return err
	}
	failure := *surface.AsError(err)
	failure.Message = "the box was toggled once and needed a second toggle, but " + failure.Message
	if failure.Delivery == surface.NotDelivered {
		failure.Delivery = surface.Delivered
	}
	return &failure
}

// deliver tries the routes in order. It moves on only when the last one certainly delivered nothing.
func (a *action) deliver(ctx context.Context) (surface.Outcome, error) {
	var unsupported error
	for _, route := range a.plan.routes {
		outcome, err := a.deliverBy(ctx, route)
		if surface.CodeOf(err) != surface.ActionNotSupported || mayHaveArrived(err) {
			return outcome, err
		}
		unsupported = err
	}
	if len(a.plan.withheld) == 0 {
		return surface.Outcome{}, unsupported
	}
	denial := denied(a.plan.withheld[0])
	denial.Message = surface.AsError(unsupported).Message + ", so " + denial.Message
	return surface.Outcome{}, denial
}

func (a *action) deliverBy(ctx context.Context, route surface.Route) (surface.Outcome, error) {
	a.plan.step.Route = route
	a.result.Channel = route.Channel
	a.result.Risk = route.Risk
	if err := a.announce(ctx); err != nil {
		return surface.Outcome{}, err
	}
	if a.plan.done != nil {
		// The target got into the wanted state while the action was announced.
		return surface.Outcome{Verification: a.plan.done}, nil
	}
	if err := a.admit(); err != nil {
		return surface.Outcome{}, err
	}
	outcome, err := a.plan.view.adapter.Act(ctx, a.step())
	if _, known := errors.AsType[*surface.Error](err); err != nil && !known {
		// An adapter that does not say how far it got may have got anywhere.
		return outcome, surface.AsError(err).After(surface.Uncertain)
	}
	return outcome, err
}

// step returns the plan's step as an adapter's Act gets it.
func (a *action) step() surface.Step {
	step := a.plan.step
	step.Again = a.again
	step.OnStart = a.onStart
	return step
}

// again serves Step.Again. Verification then starts from what it saw.
func (a *action) again(ctx context.Context) (surface.Step, error) {
	// The adapter may have waited past the timeout, within the grace for delivery.
	if deadline, ok := ctx.Deadline(); ok && deadline.Add(-lookGrace).After(a.deadline) {
		a.deadline = deadline.Add(-lookGrace)
	}
	err := a.renew(ctx, a.plan.step.Route.Risk != surface.RiskBackground)
	return a.step(), err
}

func (p *plan) focusOwner(ctx context.Context) string {
	sensor, ok := p.view.adapter.(surface.FocusSensor)
	if !ok {
		return ""
	}
	owner, _ := sensor.FocusOwner(ctx)
	return owner
}

// noteFocusMove reports a background action that has moved the focus after all.
func (a *action) noteFocusMove(ctx context.Context, before string) {
	if a.result.Risk != surface.RiskBackground || before == "" {
		return
	}
	if after := a.plan.focusOwner(ctx); after != "" && after != before {
		a.result.FocusMoved = true
		a.result.Warnings = append(a.result.Warnings, "the keyboard focus moved during the action")
	}
}
