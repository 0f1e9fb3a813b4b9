package dialog

import (
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// longestPress keeps merged keys within an action's time, as a pause follows each Escape.
const longestPress = 16

// typing sends every key to a terminal. It never ends by itself,
// because the rest of a sentence would then run as the cockpit's own keys.
type typing struct {
	base
	// pane is pinned as it was at the start, so a process that replaces it gets nothing.
	pane  target.Target
	allow []surface.Risk
	// entry stands for all of the typing, and holds none of the keys.
	entry     *outbox.Entry
	delivered bool
	// last is the job that the next key may be merged into.
	last *outbox.Job
	// refused stops all further input: Enter must not follow a line that was not sent.
	refused bool
}

// Type starts typing into a terminal, with the risks that the person has allowed.
func Type(pane target.Target, allow []surface.Risk) action.Action {
	return action.Batch{&typing{pane: pane, allow: allow}, scene.Focus{Panel: scene.Viewer}, scene.Resume{}, panel.Select{}, panel.ClearFilter{}}
}

func (d *typing) Mode() scene.Mode {
	if d.refused {
		return scene.Mode{TypingInto: d.pane.View.Surface.ID, Badge: widget.Text(theme.BadBadge, " STOPPED ")}
	}
	return scene.Mode{TypingInto: d.pane.View.Surface.ID, Badge: widget.Text(theme.Badge, " TYPING ")}
}

func (d *typing) Key(s scene.Scene, in keys.Input) action.Action {
	switch {
	case s.Keys.NameOf(in) == keys.StopTyping:
		return closing(d)
	case d.refused:
		return nil
	case in.Pasted && in.Text != "":
		return d.send(s, surface.Action{Verb: surface.Type, Text: widget.Newlines(in.Text), Paste: true})
	case in.Text != "":
		return d.send(s, surface.Action{Verb: surface.Type, Text: in.Text})
	case in.Key.Name != "":
		return d.send(s, surface.Action{Verb: surface.Press, Keys: []surface.Key{in.Key}})
	default:
		return nil
	}
}

func (d *typing) send(s scene.Scene, a surface.Action) action.Action {
	// The pane's echo will bring a frame.
	var first action.Action = action.SkipFrame{}
	if d.entry == nil {
		d.entry = &outbox.Entry{Summary: "type into " + d.pane.String(), Command: s.Commands.For(d.pane, surface.Action{Verb: surface.Type}, d.allow)}
		first = outbox.Log{Entry: d.entry}
	}
	if d.last != nil && d.last.Queued() && merge(&d.last.Request.Action, a) {
		return first
	}
	// A recording gets the pane as it shows now, with whatever program has started in it.
	on := d.pane
	if now := s.Shown.View; now != nil && now.Surface.ID == d.pane.View.Surface.ID {
		on = target.Whole(now)
	}
	d.last = &outbox.Job{Request: d.pane.Request(s.Session, a, d.allow), On: on, Entry: d.entry, Done: d.sent}
	return action.Batch{first, d.last}
}

func (d *typing) sent(_ *engine.Result, err error) action.Action {
	if err == nil {
		d.delivered = true
		return nil
	}
	d.refused = true
	// An adapter's error may name the key, so the log gets only its code.
	d.entry.Outcome = "input was refused (" + string(surface.CodeOf(err)) + ")"
	if d.delivered && d.entry.Delivery == surface.NotDelivered {
		d.entry.Delivery = surface.Delivered
		d.entry.Outcome = "later " + d.entry.Outcome
	}
	return scene.Complain(phrase.Failure(err) + " Nothing typed after that was sent.")
}

// merge adds the next input to an action that has not left yet, if that changes nothing for the program.
func merge(last *surface.Action, next surface.Action) bool {
	switch {
	case last.Enter, last.Paste, next.Paste, len(last.Keys) >= longestPress:
		return false
	case last.Verb == surface.Type && len(next.Keys) == 1 && next.Keys[0] == surface.Key{Name: "enter"}:
		// Merged text arrives as a burst, and some programs take the Enter after one for a line break.
		last.Enter = true
	case last.Verb == next.Verb:
		last.Text += next.Text
		last.Keys = append(last.Keys, next.Keys...)
	default:
		return false
	}
	return true
}

func (d *typing) Draw(_ scene.Scene, area widget.Area) {
	if d.refused {
		area.HideCursor()
	}
}

func (d *typing) Tips(s scene.Scene) []widget.Tip {
	return []widget.Tip{{Key: s.Keys.Label(keys.StopTyping), Does: "back to Action", Click: closing(d)}}
}
