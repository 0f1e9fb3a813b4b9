package ax

import (
	"context"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/surface"
)

const (
	// restoreReserve is kept back from the deadline, for restoring the focus and the pointer.
	restoreReserve = 150 * time.Millisecond
	// focusWait is how long a window gets to come forward, or a field to take the keys.
	focusWait = 500 * time.Millisecond
)

// inputAction is a step that is being delivered by keyboard or pointer.
type inputAction struct {
	*Adapter
	surface.Step
	session *input.Session
	// typed is the text that the field held after typing. It is nil if there is none to check again, as after Enter.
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
	in := &inputAction{Adapter: a, Step: step, session: session}
	outcome, err = in.runAndEnd(ctx)
	if err == nil && in.typed != nil {
		err = in.checkKept(ctx)
	}
	return outcome, session.Fail(err)
}

func (in *inputAction) runAndEnd(ctx context.Context) (outcome surface.Outcome, err error) {
	var quiet time.Duration
	defer func() { outcome.Warnings = append(outcome.Warnings, in.session.End(ctx, quiet)...) }()
	outcome, err = in.run(ctx)
	if err == nil && in.Route != postRoute {
		quiet = in.settle(ctx, in.Step)
	}
	return outcome, err
}

func (in *inputAction) run(ctx context.Context) (surface.Outcome, error) {
	if verb := in.Action.Verb; quirksOf(in.Step).MenusInside && verb != surface.Type && verb != surface.Fill {
		in.session.ExpectMenusInside(showsMenu(in.Observation.Tree))
	}
	if in.Route != postRoute {
		if err := in.session.Claim(ctx); err != nil {
			return surface.Outcome{}, err
		}
	}
	// Whoever had the lock before may have changed anything.
	if err := in.renewStep(ctx); err != nil {
		return surface.Outcome{}, err
	}
	if err := in.checkInput(in.Step); err != nil {
		return surface.Outcome{}, err
	}
	if in.Route == menuRoute {
		return in.openMenu(ctx)
	}
	if cursorRows(in.Step) != nil {
		return in.selectRows(ctx)
	}
	if in.Action.Verb == surface.Scroll && in.Action.Direction == surface.IntoView {
		return in.revealRow(ctx)
	}
	if watcher, watches := in.backend.(platform.MenuWatcher); watches && mayOpenContextMenu(in.Step) {
		stop := watcher.WatchMenus(ctx, originOf(in.Observation.Tree).element)
		defer func() { stop(in.session.MenuOpen()) }()
	}
	switch in.Action.Verb {
	case surface.Press:
		return in.press(ctx)
	case surface.Fill, surface.Type:
		return in.write(ctx)
	case surface.Hover:
		return in.hover(ctx)
	case surface.Drag:
		return in.drag(ctx)
	case surface.Scroll:
		return in.wheel(ctx)
	case surface.Select:
		return in.choose(ctx)
	default:
		return in.click(ctx)
	}
}

func (in *inputAction) renewStep(ctx context.Context) error {
	again := in.Again
	if again == nil {
		return nil
	}
	now, err := again(ctx)
	if err == nil {
		in.Step = now
		in.Again = again
	}
	return err
}

// observeAgain returns the window's tree as it is now, or nil.
func (in *inputAction) observeAgain(ctx context.Context) *surface.Observation {
	now, _ := in.Observe(ctx, in.Observation.Surface, surface.ObserveOptions{})
	return now
}
