package ax

import (
	"context"
	"strconv"
	"time"

	"github.com/action-tui/action/internal/input"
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
}

func (a *Adapter) sendInput(ctx context.Context, step surface.Step) (outcome surface.Outcome, err error) {
	s := step.Observation.Surface
	id, err := strconv.ParseUint(windowID(s), 16, 32)
	if err != nil || !a.hasInput(step.Observation) {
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
	session, err := input.Begin(ctx, a.input, input.Window{ID: uint32(id), PID: s.PID}, func(ctx context.Context, window input.Window) error {
		return a.backend.Raise(ctx, strconv.FormatUint(uint64(window.ID), 16))
	})
	if err != nil {
		return outcome, err
	}
	defer func() { outcome.Warnings = append(outcome.Warnings, session.End(ctx)...) }()
	e := &errand{Adapter: a, Step: step, session: session}
	outcome, err = e.run(ctx)
	return outcome, session.Fail(err)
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
		e.Step, e.Again = now, again
	}
	return err
}

// look returns the window's tree as it is now, or nil.
func (e *errand) look(ctx context.Context) *surface.Observation {
	now, _ := e.Observe(ctx, e.Observation.Surface, surface.ObserveOptions{})
	return now
}

// leaveMenuOpen keeps the focus on a window whose menu has opened, as moving it would close the menu or strand its grab.
func (e *errand) leaveMenuOpen(ctx context.Context, expected bool) (outcome surface.Outcome) {
	wait := time.Duration(0)
	if expected {
		wait = aimWait
	}
	if e.session.Settle(ctx) == nil && poll(ctx, wait, e.session.MenuOpen) {
		e.session.KeepFocus()
		outcome = seen(e.Route.Channel, "a menu is open")
		outcome.Warnings = []string{"the open menu keeps the keyboard; answer it with press, or close it with `press Escape --allow focus`"}
	}
	return outcome
}
