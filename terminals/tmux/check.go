package tmux

import (
	"context"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
	"github.com/action-tui/action/terminals/internal/tty"
)

const endOfPaste = "\x1b[201~"

func (a *adapter) Routes(step surface.Step) []surface.Route {
	switch {
	case step.Action.Verb == surface.Focus:
		return []surface.Route{{Channel: surface.ChannelTmux, Risk: surface.RiskFocus}}
	case step.Target.Takes(step.Action.Verb):
		return []surface.Route{{Channel: surface.ChannelTmux, Risk: surface.RiskBackground}}
	default:
		return nil
	}
}

// Check refuses whatever tmux would report as sent and the program would not get whole.
func (a *adapter) Check(_ context.Context, step surface.Step) error {
	p, action := step.Observation.Private.(*pane), step.Action
	if action.Verb == surface.Focus {
		return nil
	}
	for _, key := range action.Keys {
		if _, err := keys.Encode(key, p.keyModes()); err != nil {
			return err
		}
	}
	if isMultiline(action.Text) && strings.Contains(action.Text, endOfPaste) {
		return surface.Errorf(surface.InvalidArgs, "the text holds ESC[201~, which would end a paste early and run the lines after it").
			Suggest("Remove that sequence.")
	}
	return p.accepts(action.Text)
}

func isMultiline(text string) bool { return strings.ContainsAny(text, "\r\n") }

func (p *pane) accepts(text string) error {
	switch {
	case p.dead:
		return surface.Refusef("alive", "pane %s is dead: its program has exited", p.id).
			Suggest("Restart it with `tmux respawn-pane -t %s`.", p.id)
	case p.inputOff:
		return surface.Refusef("enabled", "input to pane %s is turned off", p.id).
			Suggest("Turn it on with `tmux select-pane -e -t %s`.", p.id)
	case p.mode != "" && isMultiline(text):
		return surface.Refusef("covered", "pane %s is scrolled back or in a tmux mode, where tmux would not mark several lines as one paste", p.id).
			Suggest("Leave the mode with q in that pane, or send one line at a time.")
	case p.line == nil:
		return nil
	}
	// What is on the line already cannot be asked of the kernel. The screen gives an upper bound.
	if length := p.line.CutsLine([]byte(text), len(p.page.BeforeCursor())); length > 0 {
		return surface.Refusef("line_length", "the program in pane %s reads whole lines, and its terminal would cut this one of %d bytes at %d",
			p.id, length, tty.LongestLine).Suggest("Break the line, or pass the text through a file.")
	}
	return nil
}
