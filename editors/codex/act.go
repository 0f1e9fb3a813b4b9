package codex

import (
	"context"
	"encoding/json"
	"strings"
	"time"
	"unicode"

	"github.com/action-tui/action/editors/internal/panes"
	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// confirmTimeout is how long Codex may take to confirm an answer or a message.
	confirmTimeout = 700 * time.Millisecond
	// turnTimeout is how long it may take to begin a turn.
	turnTimeout = 2 * time.Second
	filePoll    = 40 * time.Millisecond
)

func (a *adapter) Routes(step surface.Step) []surface.Route {
	t := threadOf(step)
	c, isChoice := step.Target.Private.(choice)
	switch verb := step.Action.Verb; {
	case a.Takes(step):
		return a.Forwarder.Routes(step)
	case verb == surface.Focus && t.pane != nil:
		return []surface.Route{panes.FocusRoute}
	case !step.Target.Takes(verb) || step.Action.IsGesture():
		return nil
	case isChoice && c.option != nil, !t.served:
		return []surface.Route{{Channel: surface.ChannelTmux, Risk: surface.RiskBackground}}
	default:
		return []surface.Route{{Channel: surface.ChannelEditor, Risk: surface.RiskBackground}}
	}
}

func (a *adapter) Check(ctx context.Context, step surface.Step) error {
	t := threadOf(step)
	text := strings.TrimSpace(step.Action.Text)
	switch {
	case a.Takes(step):
		return a.Forwarder.Check(ctx, step)
	case step.Action.Verb == surface.Focus:
		return nil
	case step.Action.Verb != surface.Type:
	case !step.Action.Enter || text == "":
		return surface.Errorf(surface.InvalidArgs, "a thread takes only a whole message").Suggest("Give the text, with --enter. Single keys go to its pane.")
	case t.request != nil:
		return errWaiting()
	case !t.served && (strings.ContainsAny(text[:1], "/!") || strings.ContainsFunc(text, isKey)):
		return surface.Errorf(surface.InvalidArgs, "Codex's pane would take this for a command or a key, not a message").
			Suggest("Leave out control characters, and a / or ! at the start.")
	}
	if step.Route.Channel != surface.ChannelTmux {
		return nil
	}
	paneStep, err := a.inPane(ctx, step)
	if err != nil {
		return err
	}
	return forward.Check(ctx, a.Panes, paneStep)
}

func isKey(r rune) bool { return unicode.IsControl(r) && r != '\n' }

func errWaiting() error {
	return surface.Refusef("covered", "the thread is waiting for an answer").Suggest("Answer it first.")
}

// inPane returns the step that does the same in the thread's pane.
func (a *adapter) inPane(ctx context.Context, step surface.Step) (surface.Step, error) {
	t := threadOf(step)
	step.Again = nil
	if c, ok := step.Target.Private.(choice); ok {
		step.Observation = t.request.screen
		step.Target = c.option
		return step, nil
	}
	screen, err := a.Panes.Observe(ctx, *t.pane, surface.ObserveOptions{})
	switch {
	case err != nil:
		return step, err
	case screen.Surface.Status == surface.StatusWaiting:
		return step, errWaiting()
	case !composerIsEmpty(screen.Screen) && !step.Action.Append:
		return step, surface.Refusef("editable", "%s has a half-typed message, or shows no place for one", t.pane.ID).
			Suggest("Nothing was sent. Send or clear it there first, or add to it with --append.")
	}
	step.Observation = screen
	step.Target = screen.Tree
	// A last word such as @main.go opens a list, which would take the Enter. A space closes it.
	step.Action.Text += " "
	return step, nil
}

func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	t := threadOf(step)
	switch {
	case a.Takes(step):
		return a.Forwarder.Act(ctx, step)
	case step.Action.Verb == surface.Focus:
		return forward.Focus(ctx, a.Panes, t.pane.ID, step.Caller)
	case step.Route.Channel == surface.ChannelTmux:
		return a.actInPane(ctx, step)
	case step.Action.Verb == surface.Type:
		return a.submit(ctx, t, step.Action.Text)
	default:
		return a.answer(ctx, t, step.Target.Private.(choice))
	}
}

// actInPane verifies a message by the thread's file. Text that appears in the pane may not have been sent.
func (a *adapter) actInPane(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	id := threadOf(step).id
	said := func() int { return countMessages(rolloutPath(a.Home, id), step.Action.Text) }
	before := said()
	paneStep, err := a.inPane(ctx, step)
	if err != nil {
		return surface.Outcome{}, err
	}
	outcome, err := forward.Act(ctx, a.Panes, paneStep)
	outcome.Unverifiable = true
	if err != nil || step.Action.Verb != surface.Type {
		return outcome, err
	}
	outcome.Verification = nil
	if wait.Within(ctx, confirmTimeout, filePoll, func() bool { return said() > before }) {
		outcome.Verification = &surface.Evidence{Channel: surface.ChannelEditor, Detail: "the thread's file has the message"}
	}
	return outcome, nil
}

// submit starts a turn, or adds to the one that is running. It never tries again.
func (a *adapter) submit(ctx context.Context, t *thread, text string) (surface.Outcome, error) {
	c, err := connect(ctx, a.Home)
	if err != nil {
		return surface.Outcome{}, noAnswer(err)
	}
	defer c.close()
	said := func() int { return countMessages(rolloutPath(a.Home, t.id), text) }
	before := said()
	var started struct{ Turn struct{ ID string } }
	if err := c.call(ctx, "turn/start", object{"threadId": t.id, "input": []object{{"type": "text", "text": text}}}, &started); err != nil {
		return surface.Outcome{}, err
	}
	// Until the turn shows, the next look would take the thread for finished.
	wait.Within(ctx, turnTimeout, filePoll, func() bool {
		now, err := c.thread(ctx, t.id)
		return err != nil || now.status == surface.StatusWorking || said() > before
	})
	return surface.Outcome{Verification: &surface.Evidence{Channel: surface.ChannelEditor, Detail: "Codex took the message into turn " + started.Turn.ID}}, nil
}

// answer replies to a request by its id, so the reply cannot land on a later one.
func (a *adapter) answer(ctx context.Context, t *thread, chosen choice) (surface.Outcome, error) {
	c, asked, err := join(ctx, a.Home, t.id)
	if err != nil {
		return surface.Outcome{}, surface.Errorf(surface.StaleRef, "Codex no longer shows that request").Suggest("Look at the thread again.")
	}
	defer c.close()
	if identityOf(asked) != t.request.identity {
		return surface.Outcome{}, surface.Errorf(surface.StaleRef, "the request has changed").Suggest("Look at what it asks now.")
	}
	if err := c.send(ctx, object{"id": asked.ID, "result": chosen.reply}); err != nil {
		return surface.Outcome{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, confirmTimeout)
	defer cancel()
	for p, err := c.next(ctx); err == nil; p, err = c.next(ctx) {
		var resolved struct{ RequestID json.RawMessage }
		if p.Method == "serverRequest/resolved" && json.Unmarshal(p.Params, &resolved) == nil && string(resolved.RequestID) == string(asked.ID) {
			return surface.Outcome{Verification: &surface.Evidence{Channel: surface.ChannelEditor, Detail: "Codex reports the request answered"}}, nil
		}
	}
	return surface.Outcome{Unverifiable: true}, nil
}
