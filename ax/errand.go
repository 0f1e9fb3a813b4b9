package ax

import (
	"context"
	"time"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/surface"
)

const (
	// restoreReserve is the end of the time for delivery, kept for putting things back.
	restoreReserve = 150 * time.Millisecond
	// aimWait is how long a window gets to come forward, or a field to take the keys.
	aimWait = 500 * time.Millisecond
)

// errand is one step on its way through the keyboard or the pointer.
type errand struct {
	*Adapter
	surface.Step
	session *input.Session
	// typed is what the field was seen to hold while it had the focus, unless that was submitted.
	typed *string
}

func (a *Adapter) sendInput(ctx context.Context, step surface.Step) (outcome surface.Outcome, err error) {
	window, listed := a.inputWindow(step.Observation)
	if !listed {
		return outcome, surface.Errorf(surface.ActionNotSupported, "input reaches only windows that the window system lists").
			With("check", "supported").Suggest("`action-tui surfaces` gives the window's id now.")
	}
	if err := a.checkInput(step); err != nil {
		return outcome, err
	}
	if deadline, limited := ctx.Deadline(); limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-restoreReserve))
		defer cancel()
	}
	session, err := input.Begin(ctx, a.input, window, a.raise)
	if err != nil {
		return outcome, err
	}
	e := &errand{Adapter: a, Step: step, session: session}
	outcome, err = e.runAndEnd(ctx)
	if err == nil && e.typed != nil {
		err = e.checkKept(ctx)
	}
	return outcome, session.Fail(err)
}

func (e *errand) runAndEnd(ctx context.Context) (outcome surface.Outcome, err error) {
	var quiet time.Duration
	defer func() { outcome.Warnings = append(outcome.Warnings, e.session.End(ctx, quiet)...) }()
	outcome, err = e.run(ctx)
	if err == nil && e.Route != posting {
		quiet = e.settle(ctx, e.Step)
	}
	return outcome, err
}

func (e *errand) run(ctx context.Context) (surface.Outcome, error) {
	if e.Route != posting {
		if err := e.session.Claim(ctx); err != nil {
			return surface.Outcome{}, err
		}
	}
	// Whoever had the lock before may have changed anything.
	if err := e.lookAgain(ctx); err != nil {
		return surface.Outcome{}, err
	}
	if err := e.checkInput(e.Step); err != nil {
		return surface.Outcome{}, err
	}
	if e.Route == opening {
		return e.openMenu(ctx)
	}
	switch e.Action.Verb {
	case surface.Press:
		return e.press(ctx)
	case surface.Fill, surface.Type:
		return e.write(ctx)
	case surface.Hover:
		return e.hover(ctx)
	case surface.Drag:
		return e.drag(ctx)
	case surface.Scroll:
		return e.wheel(ctx)
	case surface.Select:
		return e.choose(ctx)
	default:
		return e.click(ctx)
	}
}

func (e *errand) lookAgain(ctx context.Context) error {
	again := e.Again
	if again == nil {
		return nil
	}
	now, err := again(ctx)
	if err == nil {
		e.Step = now
		e.Again = again
	}
	return err
}

// look returns the window's tree as it is now, or nil.
func (e *errand) look(ctx context.Context) *surface.Observation {
	now, _ := e.Observe(ctx, e.Observation.Surface, surface.ObserveOptions{})
	return now
}
