package apps

import (
	"context"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/console"
)

const useShellAdvice = "Start tmux or `action-tui shell` in that terminal, and use the surface that appears."

// Writer delivers input through an app's scripting. Each script finds the
// terminal again, and refuses one that has been replaced.
type Writer interface {
	// Send delivers the bytes, as a paste if asked to and if the app Pastes.
	Send(ctx context.Context, t *Terminal, data string, paste bool) error
	Focus(ctx context.Context, t *Terminal) error
	// Pastes reports whether several lines can be sent without running each.
	Pastes() bool
	// WholeLines reports an app that ends all input with Return. Send then gets only data that ends with "\r".
	WholeLines() bool
}

// Broadcaster is a Writer whose input may be copied to other terminals.
type Broadcaster interface {
	// CheckBroadcast refuses unless input to this terminal is known to reach no other.
	CheckBroadcast(ctx context.Context, t *Terminal) error
}

func (a *adapter) Routes(step surface.Step) []surface.Route {
	verb := step.Action.Verb
	switch {
	case verb != surface.Focus && len(console.Routes(step)) == 0:
		return nil
	case a.host.Writer == nil:
		if routes := a.keyboardRoutes(step); len(routes) > 0 || verb == surface.Focus {
			return routes
		}
		// With a route, Check gets to say what to do instead.
		return console.Routes(step)
	case verb == surface.Focus:
		return []surface.Route{{Channel: surface.ChannelScript, Risk: surface.RiskFocus}}
	default:
		return []surface.Route{{Channel: surface.ChannelScript, Risk: surface.RiskBackground}}
	}
}

func (a *adapter) Check(ctx context.Context, step surface.Step) error {
	r := step.Observation.Private.(*reading)
	action := step.Action
	if action.Verb == surface.Focus {
		return nil
	}
	if err := a.checkText(action); err != nil {
		return err
	}
	var err error
	switch {
	case a.host.Writer == nil:
		err = a.checkKeyboard(ctx, step)
	case a.host.Writer.WholeLines() && !isWholeLine(r, step):
		err = a.onlyWholeLines()
	case action.Verb == surface.Run && (r.frame.Line == nil || r.terminal.Unread != nil):
		err = unsupported("run must see the screen and the tty of %s, and cannot", r.frame.Surface.ID).Suggest("Use type --enter. Or: %s", useShellAdvice)
	}
	if err != nil {
		return err
	}
	if broadcaster, ok := a.host.Writer.(Broadcaster); ok {
		if err := broadcaster.CheckBroadcast(ctx, r.terminal); err != nil {
			return err
		}
	}
	return r.frame.Check(step)
}

func unsupported(format string, args ...any) *surface.Error {
	return surface.Errorf(surface.ActionNotSupported, format, args...).With("check", "supported")
}

// checkText keeps text from acting as keys.
func (a *adapter) checkText(action surface.Action) error {
	isKey := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n", r) }
	switch pastes := a.host.Writer != nil && a.host.Writer.Pastes(); {
	case action.Verb != surface.Type:
		return nil
	case !utf8.ValidString(action.Text) || strings.ContainsFunc(action.Text, isKey):
		return surface.Errorf(surface.InvalidArgs, "this terminal takes only UTF-8 text without control characters").Suggest("Send keys with press.")
	case console.IsMultiline(action.Text) && !action.Enter && !pastes:
		return unsupported("this terminal cannot be pasted into, so each line break would submit a line").
			Suggest("Add --enter if that is what you want. Or: %s", useShellAdvice)
	default:
		return nil
	}
}

func isWholeLine(r *reading, step surface.Step) bool {
	switch action := step.Action; action.Verb {
	case surface.Type:
		return action.Enter
	case surface.Press:
		return len(action.Keys) == 1 && action.Keys[0] == surface.Key{Name: "enter"}
	case surface.Click:
		return r.frame.Line != nil && r.frame.Line.Canonical || step.Target.Is(surface.StateSelected) && !step.Target.Takes(surface.Check)
	default:
		return false
	}
}

func (a *adapter) onlyWholeLines() error {
	return unsupported("%s can only be sent a line that ends with Return", a.host.Name).Suggest("Use type --enter. Or: %s", useShellAdvice)
}

func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	defer a.listed.forget()
	r := step.Observation.Private.(*reading)
	outcome := surface.Outcome{Unverifiable: true}
	c := &appConsole{adapter: a, first: r, readAt: r.at}
	switch {
	case a.host.Writer == nil && step.Action.Verb == surface.Focus:
		return a.useKeyboard(ctx, step)
	case a.host.Writer == nil:
		return console.ActThrough(ctx, c, r.frame, step, func(string) (surface.Outcome, error) { return a.useKeyboard(ctx, step) })
	case step.Action.Verb == surface.Focus:
		return outcome, a.host.Writer.Focus(ctx, r.terminal)
	case step.Action.Verb != surface.Click && a.host.Writer.WholeLines():
		return console.ActThrough(ctx, c, r.frame, step, func(first string) (surface.Outcome, error) {
			return outcome, c.Send(ctx, first+step.Action.Text+"\r", false)
		})
	}
	return console.Act(ctx, c, r.frame, step)
}

// appConsole implements console.Console for one terminal, during one action.
type appConsole struct {
	*adapter
	first  *reading
	readAt time.Time
}

func (c *appConsole) Look(ctx context.Context) (*console.Frame, error) {
	// Until the lag has passed, the app would answer with the same text as last time.
	if !wait.Sleep(ctx, time.Until(c.readAt.Add(c.host.Lag))) {
		return nil, surface.AsError(ctx.Err())
	}
	if leaderOf(c.first.terminal.Device) != c.first.leader {
		return nil, c.replaced()
	}
	now, err := c.read(ctx, c.first.terminal.ID)
	if err != nil {
		return nil, err
	}
	c.readAt = now.at
	if now.frame.Surface.Instance != c.first.frame.Surface.Instance {
		return nil, c.replaced()
	}
	return now.frame, nil
}

func (c *appConsole) Send(ctx context.Context, data string, bracketed bool) error {
	if c.host.Writer.WholeLines() && !strings.HasSuffix(data, "\r") {
		return c.onlyWholeLines()
	}
	if leaderOf(c.first.terminal.Device) != c.first.leader {
		return c.replaced()
	}
	return c.host.Writer.Send(ctx, c.first.terminal, data, bracketed)
}

func (c *appConsole) replaced() error {
	return surface.Errorf(surface.StaleRef, "the shell that was in %s has ended", c.first.frame.Surface.ID).Suggest("Look at it again first.")
}
