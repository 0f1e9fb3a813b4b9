package engine

import (
	"context"
	"time"

	"github.com/action-tui/action/internal/state/trace"
	"github.com/action-tui/action/surface"
)

// Act resolves, checks, authorizes, delivers, verifies and traces. It waits for a missing or busy
// target until the context's deadline, or for two seconds without one, and returns within a second after that.
func (e *Engine) Act(ctx context.Context, request Request) (*Result, error) {
	a := &action{engine: e, request: request}
	return a.run(ctx)
}

// action is one request on its way through the engine. This file has its steps, in order.
type action struct {
	engine  *Engine
	request Request
	// onStart is called when a Run's command has started. It may be nil.
	onStart func()

	span     *trace.Span
	captures *surface.Captures
	// approved is what the person has said yes to, if they were asked.
	approved *approval

	// The rest is made anew for each attempt.

	locator *locator
	// plan is the latest, whether or not it passed, so that a refusal is traced with as much as was resolved.
	plan *plan
	// deadline ends the waiting for the target, and lookTime is how long the last look took.
	deadline time.Time
	lookTime time.Duration
	result   *Result
	// sequel is nil unless the adapter has told what followed the delivery.
	sequel *sequel
}

func (a *action) run(ctx context.Context) (*Result, error) {
	ctx, cancel := withDefaultTimeout(ctx)
	defer cancel()
	timeout := timeLeft(ctx)

	if err := a.beginTrace(ctx); err != nil {
		return a.conclude(err)
	}
	err := a.attempt(ctx)
	if a.lacksRisk(err) {
		err = a.askAndRetry(ctx, timeout, err)
	}
	a.endTrace(ctx, err)
	if err == nil {
		a.concealResult(ctx)
	} else if a.locator != nil {
		err = a.locator.last.WithoutPasswords(ctx, err)
	}
	return a.conclude(err)
}

// attempt is all of an action but its trace. It starts afresh after an approval, so that every check is made again.
func (a *action) attempt(ctx context.Context) error {
	a.result = nil
	a.sequel = nil
	// The first pictures come before the checks, so that they add no delay between check and delivery.
	pictures, err := a.beginVisionCheck(ctx)
	if err != nil {
		return err
	}
	acting, cancel := a.actingShare(ctx)
	defer cancel()

	if err := a.prepare(acting); err != nil {
		return err
	}
	a.result = a.newResult()
	if a.request.DryRun {
		return nil
	}
	if err := a.carryOut(acting); err != nil {
		return err
	}
	pictures.report(ctx, a.result)
	return nil
}

// makePlan looks once. prepare repeats it while the target is missing or busy.
func (a *action) makePlan(ctx context.Context) error {
	if err := a.resolve(ctx); err != nil {
		return err
	}
	if err := a.check(); err != nil {
		return err
	}
	if err := a.authorize(); err != nil {
		return err
	}
	return a.plan.checkReady(ctx)
}

// deliverAndVerify sends the plan once, and reads its effect back.
func (a *action) deliverAndVerify(ctx context.Context) error {
	focus := a.plan.focusOwner(ctx)
	if a.request.Action.Verb == surface.RestartPane {
		a.engine.expectEnding(a.plan.view.Surface)
	}
	outcome, err := a.deliver(ctx)
	if err == nil {
		err = a.verify(ctx, outcome)
	}
	if mayHaveArrived(err) {
		a.sequel = a.readSequel(ctx, outcome)
	}
	if err == nil && a.sequel != nil {
		err = a.verifyAfterSequel(ctx, outcome)
	}
	if err != nil {
		return err
	}
	if a.sequel != nil {
		a.sequel.judge(a.request.Action, a.result)
	}
	if dialog := a.result.Dialog; dialog != nil {
		a.concealTyped(&dialog.Text)
	}
	a.noteFocusMove(ctx, focus)
	return nil
}

// conclude adds to a refusal that nothing was done.
func (a *action) conclude(err error) (*Result, error) {
	if err == nil {
		return a.result, nil
	}
	failure := *surface.AsError(err)
	if failure.Delivery == surface.NotDelivered && failure.Code != surface.InvalidArgs {
		failure.Message += "; nothing was " + a.request.Action.Verb.Info().Past
	}
	return nil, &failure
}
