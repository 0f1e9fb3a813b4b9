package vscode

import (
	"context"
	"time"

	"github.com/action-tui/action/editors/internal/workbench"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// effectTimeout is how long a command's effect gets to show in the state.
	effectTimeout = 400 * time.Millisecond
	effectPoll    = 40 * time.Millisecond
)

func isEditorVerb(verb surface.Verb) bool {
	return verb == surface.Open || verb == surface.Command || verb == surface.Run
}

func (a *adapter) Routes(step surface.Step) []surface.Route {
	verb := step.Action.Verb
	live := readingOf(step.Observation).live
	if a.Takes(step) {
		return a.Forwarder.Routes(step)
	}
	risk := surface.RiskBackground
	switch {
	case verb == surface.Focus && !live.InBrowser && a.desktop != nil:
		return []surface.Route{{Channel: surface.ChannelAX, Risk: surface.RiskFocus}}
	case !isEditorVerb(verb) && (!step.Target.Takes(verb) || step.Action.IsGesture()):
		return nil
	case live == nil, verb == surface.Run, verb == surface.Press:
	case live.Typing, verb == surface.Command && live.mayTakeKeyboard(step.Action.Text):
		// The person's next keys would land elsewhere.
		risk = surface.RiskFocus
	}
	return []surface.Route{{Channel: surface.ChannelEditor, Risk: risk}}
}

func (a *adapter) Check(ctx context.Context, step surface.Step) error {
	if err := checkAnswer(step); err != nil {
		return err
	}
	if a.Takes(step) {
		return a.Forwarder.Check(ctx, step)
	}
	action := step.Action
	live := readingOf(step.Observation).live
	switch {
	case live == nil:
		return errNoCompanion()
	case action.Verb == surface.Run && !live.Trusted:
		return surface.Errorf(surface.PermDenied, "the workspace is in restricted mode, which has no terminals").Suggest("Trust it in the editor first.")
	case action.Verb == surface.Run && live.Running:
		return surface.Refusef("busy", "a command is still running in the terminal \"Action\"").Suggest("%s", stopAdvice(live.id))
	case action.Verb == surface.Press && (len(action.Keys) != 1 || action.Keys[0].String() != "ctrl+c"):
		return surface.Errorf(surface.ActionNotSupported, "the editor's terminal takes no key but ctrl+c")
	}
	return nil
}

func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if a.Takes(step) {
		return a.Forwarder.Act(ctx, step)
	}
	action := step.Action
	live := readingOf(step.Observation).live
	r := request{Interrupt: step.Route.Risk == surface.RiskFocus}
	switch action.Verb {
	case surface.Focus:
		return a.raise(ctx, live, step)
	case surface.Command:
		r.Method = "command"
		r.Command = action.Text
		r.Arguments = action.Arguments
		return a.command(ctx, live.id, r)
	case surface.Run:
		code := 0
		err := a.ask(ctx, live.id, request{Method: "run", Command: action.Text}, &step, &code)
		return surface.Outcome{ExitCode: &code, Verification: evidence("the shell reported its exit code")}, err
	case surface.Press:
		free := false
		if err := a.ask(ctx, live.id, request{Method: "interrupt"}, nil, &free); err != nil || !free {
			return surface.Outcome{Unverifiable: true}, err
		}
		return surface.Outcome{Verification: evidence("nothing runs in the terminal")}, nil
	case surface.Fill, surface.Type:
		r.Method = "edit"
		r.Revision = live.Revision
		r.Text = action.Text
		r.Whole = action.Verb == surface.Fill
		if action.Enter {
			r.Text += "\n"
		}
		return a.sendVerified(ctx, live.id, r, "the text reads back", "the document holds something else")
	default:
	}
	location := action.Location
	switch private := step.Target.Private.(type) {
	case workbench.Tab:
		r.Method = "show"
		r.Tab = private.ID
		return a.sendVerified(ctx, live.id, r, "the tab is shown", "the tab is not shown")
	case surface.Location:
		location = private
	}
	r.Method = "open"
	r.Path = location.Path
	r.Line = location.Line
	r.Column = location.Column
	var after state
	if err := a.ask(ctx, live.id, r, nil, &after); err != nil {
		return surface.Outcome{}, err
	}
	return after.Opened(location)
}

func evidence(detail string) *surface.Evidence {
	return &surface.Evidence{Channel: surface.ChannelEditor, Detail: detail}
}

// sendVerified sends a change that the extension verifies itself.
func (a *adapter) sendVerified(ctx context.Context, id string, r request, effect, otherwise string) (surface.Outcome, error) {
	readsBack := false
	err := a.ask(ctx, id, r, nil, &readsBack)
	if err == nil && !readsBack {
		err = surface.Errorf(surface.VerifyFailed, "the editor took the change, but %s", otherwise).After(surface.Delivered).Suggest("Look at it before you try again.")
	}
	return surface.Outcome{Verification: evidence(effect)}, err
}

func (a *adapter) command(ctx context.Context, id string, r request) (surface.Outcome, error) {
	outcome := surface.Outcome{Unverifiable: true}
	ended := false
	before, err := a.read(ctx, id, true)
	if err == nil {
		err = a.ask(ctx, id, r, nil, &ended)
	}
	if err != nil {
		return outcome, err
	}
	if !ended {
		outcome.Warnings = []string{"the command has not ended; it may be asking something in the editor"}
	}
	wait.Within(ctx, effectTimeout, effectPoll, func() bool {
		if after, err := a.read(ctx, id, true); err == nil {
			outcome.Verification = after.ChangeSince(&before.State)
		}
		return outcome.Verification != nil || !ended
	})
	return outcome, nil
}
