package browser

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	retryPause = 30 * time.Millisecond
	// retryReserve is the time that a last attempt needs.
	retryReserve = 600 * time.Millisecond
	// reactionWait is how long a page gets to raise its next dialog.
	reactionWait = 60 * time.Millisecond
)

// Act implements surface.Adapter.
func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	v := viewOf(step.Observation)
	owner := a.focusToMind(ctx, step)
	risked := step.Route.Risk == surface.RiskFocus
	v.focus = &focusTerms{mayTake: risked || mayTakeFocus(step) && a.isShownIn(ctx, v, owner), expected: risked}
	outcome, err := deliverOnce(ctx, step)
	if err == nil && step.Action.Verb == surface.Focus && v.tab.StaysBehind {
		err = a.raiseWindowOf(ctx, v)
	}
	expected := outcome.Dialog != nil || v.tab.Dialog != nil || v.focus.expected
	outcome.Warnings = append(outcome.Warnings, a.giveFocusBack(ctx, owner, surfaceOf(v.tab), expected)...)
	return outcome, err
}

// deliverOnce resolves again, from the start, whatever the script refuses in the instant that it would act.
func deliverOnce(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	terms := viewOf(step.Observation).focus
	for {
		viewOf(step.Observation).focus = terms
		outcome, err := deliverNotingDialogs(ctx, step)
		if err == nil {
			return outcome, nil
		}
		failure := surface.AsError(waitForUndelivered(err))
		switch deadline, _ := ctx.Deadline(); {
		case raisedDialog(err) != nil:
			return surface.Outcome{Dialog: failure.Dialog()}, nil
		case failure.Delivery == surface.Delivered && (failure.Code == surface.StaleRef || failure.Code == surface.SurfaceNotFound):
			return seen("the page has been left"), nil
		case failure.Delivery == surface.Delivered && failure.Code == surface.PermDenied:
			return surface.Outcome{Warnings: signInWarnings(driver.Tab{SignIn: true, Headless: viewOf(step.Observation).tab.Headless}), Unverifiable: true}, nil
		case failure.Code != surface.NotActionable, failure.Delivery != surface.NotDelivered:
			return outcome, failure
		case step.Again == nil, time.Until(deadline) < retryReserve, !wait.Sleep(ctx, retryPause):
			return outcome, failure
		}
		step, err = step.Again(ctx)
		if err != nil {
			return outcome, err
		}
		if isDone(step) {
			return seen("already " + string(step.Action.Verb) + "ed"), nil
		}
	}
}

func waitForUndelivered(err error) error {
	if surface.AsError(err).Delivery == surface.NotDelivered {
		return waitFor(err)
	}
	return err
}

// isDone keeps a second attempt from undoing what came about while it waited.
func isDone(step surface.Step) bool {
	verb := step.Action.Verb
	on := step.Target.Is(surface.StateChecked) || step.Target.Is(surface.StatePressed)
	return !step.Target.Is(surface.StateMixed) && (verb == surface.Check && on || verb == surface.Uncheck && !on)
}

// isInput reports a verb that presses or types, after which a page may open a dialog or a file chooser.
func isInput(verb surface.Verb) bool {
	switch verb {
	case surface.Click, surface.Check, surface.Uncheck, surface.Drag, surface.Select, surface.Press, surface.Fill, surface.Type:
		return true
	default:
		return false
	}
}

func seen(detail string) surface.Outcome {
	return surface.Outcome{Verification: &surface.Evidence{Channel: surface.ChannelDOM, Detail: detail}}
}

func deliver(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	action := step.Action
	target := elementOf(step.Target)
	v := viewOf(step.Observation)
	switch action.Verb {
	case surface.Click:
		return target.clickAlone(ctx, clickOf(action))
	case surface.Check, surface.Uncheck:
		return target.untilAtRest(ctx, func() (surface.Outcome, error) { return surface.Outcome{}, target.click(ctx, clickOf(action)) })
	case surface.Hover:
		return surface.Outcome{}, target.hover(ctx, action.At)
	case surface.Drag:
		return target.drag(ctx, action, elementOf(step.Destination))
	case surface.Fill, surface.Type:
		return target.enter(ctx, action)
	case surface.Press:
		return surface.Outcome{}, target.press(ctx, action.Keys)
	case surface.Select:
		return target.untilAtRest(ctx, func() (surface.Outcome, error) { return choose(ctx, step) })
	case surface.Upload:
		return target.upload(ctx, action.Files)
	case surface.Scroll:
		return target.scroll(ctx, action)
	case surface.Focus:
		return surface.Outcome{}, v.driver.Activate(ctx, v.tab.ID)
	case surface.Close:
		return seen("the tab is closed"), v.driver.Close(ctx, v.tab.ID)
	case surface.Goto:
		return v.goTo(ctx, action.Text)
	case surface.Accept, surface.Dismiss:
		return v.answer(ctx, action)
	default:
		return surface.Outcome{}, driver.Unsupported("a page", string(action.Verb))
	}
}

func (v *view) goTo(ctx context.Context, text string) (surface.Outcome, error) {
	url, err := address(text)
	if err != nil {
		return surface.Outcome{}, err
	}
	tab, err := load(ctx, v.driver, v.tab.ID, url)
	if err != nil || tab.Dialog != nil {
		return surface.Outcome{Dialog: tab.Dialog}, err
	}
	if tab.SignIn {
		return surface.Outcome{Warnings: signInWarnings(tab)}, nil
	}
	if tab.Loading {
		return surface.Outcome{Warnings: []string{"the page is still loading"}}, nil
	}
	return seen("the page has loaded"), nil
}

func (v *view) answer(ctx context.Context, action surface.Action) (surface.Outcome, error) {
	if err := v.driver.AnswerDialog(ctx, v.tab.ID, action.Verb == surface.Accept, action.Text); err != nil {
		return surface.Outcome{}, err
	}
	outcome := seen("the dialog is closed")
	outcome.Dialog = v.nextDialog(ctx)
	return outcome, nil
}

// nextDialog returns one that follows at once.
func (v *view) nextDialog(ctx context.Context) *surface.Dialog {
	wait.Sleep(ctx, reactionWait)
	tab, _ := v.driver.Tab(ctx, v.tab.ID, 0)
	return tab.Dialog
}

func (e *element) scroll(ctx context.Context, action surface.Action) (surface.Outcome, error) {
	if action.Pages == 0 {
		action.Pages = 1
	}
	var result struct{ Moved bool }
	err := e.do(ctx, "scrollNode", arguments{"direction": action.Direction, "pages": action.Pages}, &result)
	switch {
	case err != nil:
		return surface.Outcome{}, err
	case !result.Moved:
		return surface.Outcome{Warnings: []string{"it could go no further"}}, nil
	case action.Direction == surface.IntoView:
		return seen("it is in view"), nil
	default:
		return seen("the scroll position changed"), nil
	}
}
