package apps

import (
	"context"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/console"
)

const wayOut = "Start tmux or `action-tui shell` in that terminal, and use the surface that appears."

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
	// CheckSpill refuses unless input to this terminal is known to reach no other.
	CheckSpill(ctx context.Context, t *Terminal) error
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
	l := step.Observation.Private.(*look)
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
	case a.host.Writer.WholeLines() && !isWholeLine(l, step):
		err = a.onlyWholeLines()
	case action.Verb == surface.Run && (l.frame.Line == nil || l.terminal.Unread != nil):
		err = unsupported("run must see the screen and the tty of %s, and cannot", l.frame.Surface.ID).Suggest("Use type --enter. Or: %s", wayOut)
	}
	if err != nil {
		return err
	}
	if broadcaster, ok := a.host.Writer.(Broadcaster); ok {
		if err := broadcaster.CheckSpill(ctx, l.terminal); err != nil {
			return err
		}
	}
	return l.frame.Check(step)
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
			Suggest("Add --enter if that is what you want. Or: %s", wayOut)
	default:
		return nil
	}
}

func isWholeLine(l *look, step surface.Step) bool {
	switch action := step.Action; action.Verb {
	case surface.Type:
		return action.Enter
	case surface.Press:
		return len(action.Keys) == 1 && action.Keys[0] == surface.Key{Name: "enter"}
	case surface.Click:
		return l.frame.Line != nil && l.frame.Line.Canonical || step.Target.Is(surface.StateSelected)
	default:
		return false
	}
}

func (a *adapter) onlyWholeLines() error {
	return unsupported("%s can only be sent a line that ends with Return", a.host.Name).Suggest("Use type --enter. Or: %s", wayOut)
}

func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	defer a.listed.forget()
	l := step.Observation.Private.(*look)
	outcome := surface.Outcome{Unverifiable: true}
	c := &link{adapter: a, first: l, lookedAt: l.at}
	switch {
	case a.host.Writer == nil && step.Action.Verb == surface.Focus:
		return a.useKeyboard(ctx, step)
	case a.host.Writer == nil:
		return console.ActThrough(ctx, c, l.frame, step, func(string) (surface.Outcome, error) { return a.useKeyboard(ctx, step) })
	case step.Action.Verb == surface.Focus:
		return outcome, a.host.Writer.Focus(ctx, l.terminal)
	case step.Action.Verb != surface.Click && a.host.Writer.WholeLines():
		return console.ActThrough(ctx, c, l.frame, step, func(first string) (surface.Outcome, error) {
			return outcome, c.Send(ctx, first+step.Action.Text+"\r", false)
		})
	}
	return console.Act(ctx, c, l.frame, step)
}

// link is one terminal as a console.Console, for one action.
type link struct {
	*adapter
	first    *look
	lookedAt time.Time
}

func (c *link) Look(ctx context.Context) (*console.Frame, error) {
	// Any sooner, the app would repeat the last look.
	select {
	case <-ctx.Done():
		return nil, surface.AsError(ctx.Err())
	case <-time.After(time.Until(c.lookedAt.Add(c.host.Lag))):
	}
	if leaderOf(c.first.terminal.Device) != c.first.leader {
		return nil, c.replaced()
	}
	now, err := c.lookAt(ctx, c.first.terminal.ID)
	if err != nil {
		return nil, err
	}
	c.lookedAt = now.at
	if now.frame.Surface.Instance != c.first.frame.Surface.Instance {
		return nil, c.replaced()
	}
	return now.frame, nil
}

func (c *link) Send(ctx context.Context, data string, bracketed bool) error {
	if c.host.Writer.WholeLines() && !strings.HasSuffix(data, "\r") {
		return c.onlyWholeLines()
	}
	if leaderOf(c.first.terminal.Device) != c.first.leader {
		return c.replaced()
	}
	return c.host.Writer.Send(ctx, c.first.terminal, data, bracketed)
}

func (c *link) replaced() error {
	return surface.Errorf(surface.StaleRef, "the shell that was in %s has ended", c.first.frame.Surface.ID).Suggest("Look at it again first.")
}
