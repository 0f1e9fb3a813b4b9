package ax

import (
	"context"
	"strconv"
	"time"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// lockReserve is kept back from waiting for an app, so that an action does not start with no time to finish.
	lockReserve = 700 * time.Millisecond
	// reactionWait is how long the window system takes to pass on what an app has asked of it.
	reactionWait = 30 * time.Millisecond
)

type delivery func(context.Context, surface.Step) (surface.Outcome, error)

// withAppLock delivers a step while it holds the app's lock, and returns when the app has finished reacting.
func (a *Adapter) withAppLock(ctx context.Context, step surface.Step, deliver delivery) (surface.Outcome, error) {
	unlock, waited, err := a.lock(ctx, step.Observation.Surface.PID)
	if err != nil {
		return surface.Outcome{}, err
	}
	defer unlock()
	if waited && step.Again != nil {
		step, err = step.Again(ctx)
		if err != nil {
			return surface.Outcome{}, err
		}
	}
	if step.Route.Risk != surface.RiskBackground {
		return deliver(ctx, step)
	}
	return a.inBackground(ctx, step, deliver)
}

func (a *Adapter) lock(ctx context.Context, pid int) (unlock func(), waited bool, err error) {
	limit := time.Minute
	if deadline, limited := ctx.Deadline(); limited {
		limit = time.Until(deadline) - lockReserve
	}
	locked := wait.Within(ctx, limit, pollInterval, func() bool {
		unlock, err = a.backend.TryLock(ctx, pid)
		busy := unlock == nil && err == nil
		waited = waited || busy
		return !busy
	})
	if !locked {
		return nil, true, surface.Refusef("lock", "another action on this app is not over").Suggest("Try again, or wait longer with --timeout.")
	}
	return unlock, waited, err
}

// inBackground keeps the keyboard with the person, whatever the app opens in response.
func (a *Adapter) inBackground(ctx context.Context, step surface.Step, deliver delivery) (surface.Outcome, error) {
	var guard *input.Guard
	if window, listed := a.inputWindow(step.Observation); listed {
		// Accessibility also works on a display that takes no input.
		guard, _ = input.StartGuard(ctx, a.input, window, a.raise)
	}
	defer guard.Close()
	outcome, err := deliver(ctx, step)
	var quiet time.Duration
	if err == nil {
		quiet = a.settle(ctx, step)
		a.leaveUndrawnMenu(ctx, step)
	}
	if guard == nil {
		return outcome, err
	}
	disturbance := guard.End(ctx, quiet)
	guard.LeaveMenu(ctx, err == nil && isMenuItem(step.Target))
	if disturbance.TookFocus {
		outcome.Warnings = append(outcome.Warnings, "the app took the focus for a moment")
	}
	switch {
	case err != nil, !disturbance.OpenedMenu, quirksOf(step).MenusStay:
	case step.Action.Verb == surface.Click, step.Action.Verb == surface.Press && outcome.Verification == nil:
		// The menu was all that the action did.
		return outcome, menuClosed(step.Action.Verb)
	default:
		outcome.Warnings = append(outcome.Warnings, "a list that opened was closed again, because it would take your keys")
	}
	return outcome, err
}

func menuClosed(verb surface.Verb) error {
	failure := surface.Errorf(surface.PolicyDenied, "the %s opened a menu, which was closed again because it would take your keys", verb).
		With("check", surface.PolicyCheck).After(surface.Delivered)
	return failure.Suggest("Click the menu's item if a snapshot lists it. Otherwise open the menu with `click TARGET --at 8,8 --allow pointer`.")
}

// settle waits for the app to finish, and returns for how much longer it may still try to take the focus.
func (a *Adapter) settle(ctx context.Context, step surface.Step) time.Duration {
	root := originOf(step.Observation.Tree).element
	switch verb := step.Action.Verb; {
	case root != nil && a.backend.Settle(ctx, root):
		return input.WindowWait
	case verb == surface.Click, verb == surface.Press, verb == surface.Choose, step.Action.Enter:
		return reactionWait
	}
	return 0
}

// inputWindow returns the window as input knows it, and whether input can reach it.
func (a *Adapter) inputWindow(observation *surface.Observation) (input.Window, bool) {
	id, err := strconv.ParseUint(windowID(observation.Surface), 16, 32)
	return input.Window{ID: uint32(id), PID: observation.Surface.PID}, err == nil && a.hasInput(observation)
}

func (a *Adapter) raise(ctx context.Context, window input.Window) error {
	return a.backend.Raise(ctx, strconv.FormatUint(uint64(window.ID), 16))
}
