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
	// retryReserve is the time that must be left for another attempt to be made.
	retryReserve = 600 * time.Millisecond
	// reactionWait is how long a page gets to raise its next dialog.
	reactionWait = 60 * time.Millisecond
)

// Act implements surface.Adapter.
func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	v := viewOf(step.Observation)
	owner := a.focusToKeep(ctx, step)
	risked := step.Route.Risk == surface.RiskFocus
	v.focus = &focusState{mayTake: risked || mayTakeFocus(step) && a.isShownIn(ctx, v, owner), expected: risked}
	var sequel sequelFunc
	outcome, err := deliverOnce(ctx, step, &sequel)
	outcome.Sequel = sequel
	if err == nil && step.Action.Verb == surface.Focus && v.tab.StaysBehind {
		err = a.raiseWindowOf(ctx, v)
	}
	expected := outcome.Dialog != nil || v.tab.Dialog != nil || v.focus.expected
	outcome.Warnings = append(outcome.Warnings, a.giveFocusBack(ctx, owner, surfaceOf(v.tab), expected)...)
	return outcome, err
}

// deliverOnce delivers the step at most once. If the script refuses at the last moment, having delivered nothing, it
// resolves the target again and retries. It sets sequel for the last attempt.
func deliverOnce(ctx context.Context, step surface.Step, sequel *sequelFunc) (surface.Outcome, error) {
	focus := viewOf(step.Observation).focus
	for {
		viewOf(step.Observation).focus = focus
		// What the check has read of the target says nothing of the action's effect.
		elementOf(step.Target).takeLine()
		*sequel = watchSequel(step)
		outcome, err := deliverNotingDialogs(ctx, step)
		if err == nil {
			return outcome, nil
		}
		failure := surface.AsError(err)
		if failure.Delivery == surface.NotDelivered {
			failure = surface.AsError(retryIfStale(failure))
		}
		switch deadline, _ := ctx.Deadline(); {
		case raisedDialog(err) != nil:
			return surface.Outcome{Dialog: failure.Dialog()}, nil
		case failure.Delivery == surface.Delivered && (failure.Code == surface.StaleRef || failure.Code == surface.SurfaceNotFound):
			return verified("the page has been left"), nil
		case failure.Delivery == surface.Delivered && failure.Code == surface.PermDenied:
			warning := warningOf(driver.SignInNeeded(viewOf(step.Observation).tab.Headless))
			return surface.Outcome{Warnings: []string{warning}, Unverifiable: true}, nil
		case failure.Code != surface.NotActionable, failure.Delivery != surface.NotDelivered:
			return outcome, failure
		case step.Again == nil, time.Until(deadline) < retryReserve, !wait.Sleep(ctx, retryPause):
			return outcome, failure
		}
		step, err = step.Again(ctx)
		if err != nil {
			return outcome, err
		}
		if isAlreadyDone(step) {
			return verified("already " + string(step.Action.Verb) + "ed"), nil
		}
	}
}

// isAlreadyDone reports a check or an uncheck that came about while the step waited. Another attempt would undo it.
func isAlreadyDone(step surface.Step) bool {
	verb := step.Action.Verb
	on := step.Target.IsOn()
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

func verified(detail string) surface.Outcome {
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
		return target.chooseAndSettle(ctx, func() (surface.Outcome, error) { return surface.Outcome{}, target.click(ctx, clickOf(action)) })
	case surface.Hover:
		return surface.Outcome{}, target.hover(ctx, action.At)
	case surface.Drag:
		return target.drag(ctx, action, elementOf(step.Destination))
	case surface.Fill, surface.Type:
		return target.enter(ctx, action)
	case surface.Press:
		return target.pressKeys(ctx, action.Keys)
	case surface.Select:
		return target.chooseAndSettle(ctx, func() (surface.Outcome, error) { return choose(ctx, step) })
	case surface.Upload:
		return target.upload(ctx, action.Files)
	case surface.Scroll:
		return target.scroll(ctx, action)
	case surface.Focus:
		return surface.Outcome{}, v.driver.Activate(ctx, v.tab.ID)
	case surface.Close:
		return verified("the tab is closed"), v.driver.Close(ctx, v.tab.ID)
	case surface.Goto:
		return v.goTo(ctx, action.Text)
	case surface.Back, surface.Forward, surface.Reload:
		return v.traverse(ctx, action.Verb)
	case surface.Resize:
		return v.resize(ctx, action)
	case surface.Eval:
		return v.evaluate(ctx, action.Text)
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
	return outcomeOfLoad(load(ctx, v.driver, v.tab.ID, url))
}

func outcomeOfLoad(tab driver.Tab, err error) (surface.Outcome, error) {
	if err != nil || tab.Dialog != nil {
		return surface.Outcome{Dialog: tab.Dialog}, err
	}
	if tab.SignIn {
		return surface.Outcome{Warnings: signInWarnings(tab)}, nil
	}
	if tab.Loading {
		return surface.Outcome{Warnings: []string{"the page is still loading"}}, nil
	}
	return verified("the page has loaded"), nil
}

func (v *view) answer(ctx context.Context, action surface.Action) (surface.Outcome, error) {
	var text *string
	if action.Text != "" || action.EmptyAnswer {
		text = &action.Text
	}
	if err := v.driver.AnswerDialog(ctx, v.tab.ID, action.Verb == surface.Accept, text); err != nil {
		return surface.Outcome{}, err
	}
	outcome := verified("the dialog is closed")
	outcome.Dialog = v.nextDialog(ctx)
	return outcome, nil
}

// nextDialog returns a dialog that the page raises right after the last one, or nil.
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
		return verified("it is in view"), nil
	default:
		return verified("the scroll position changed"), nil
	}
}
