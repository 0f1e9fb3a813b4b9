package ui

import (
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// longestPress keeps merged keys within an action's time, as a pause follows each Escape.
const longestPress = 16

// typing is the mode in which keys go to a terminal. It never ends by itself,
// because the rest of a sentence would then run as the cockpit's own keys.
type typing struct {
	c *cockpit
	// pane is pinned as it was at the start, so a process that replaces it gets nothing.
	pane  subject
	allow []surface.Risk
	// event stands for the whole spell of typing, and holds none of the keys.
	event     *event
	delivered bool
	// open is the last job, while more can still be merged into it.
	open *job
	// refusal stops all further input: Enter must not follow a line that was not sent.
	refusal string
}

func (c *cockpit) startTyping(pane subject) {
	c.permit(pane, surface.Type, func(allow []surface.Risk) {
		c.mode, c.active, c.paused = &typing{c: c, pane: pane, allow: allow}, viewerPanel, false
		c.viewer.query.set("")
		c.viewer.choose(nil)
		c.viewer.refilter()
	})
}

func (t *typing) input(in input) bool {
	c := t.c
	switch {
	case c.keys.nameOf(in) == stopTyping:
		c.mode = nil
	case t.refusal != "":
	case in.pasted && in.text != "":
		// Terminals paste a line break as a carriage return.
		t.open = nil
		t.send(surface.Action{Verb: surface.Type, Text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(in.text), Paste: true})
		t.open = nil
	case in.text != "":
		t.send(surface.Action{Verb: surface.Type, Text: in.text})
	case in.key.Name != "":
		t.send(surface.Action{Verb: surface.Press, Keys: []surface.Key{in.key}})
	}
	return true
}

func (t *typing) send(action surface.Action) {
	c := t.c
	c.unchanged = t.event != nil
	if t.event == nil {
		t.event = c.activity.add(&event{
			summary: "type into " + t.pane.String(), command: c.command(t.pane, surface.Action{Verb: surface.Type}, t.allow),
		})
	}
	// The first job in the outbox is already on its way.
	if waiting := c.outbox[t.pane.view.Surface.ID]; len(waiting) > 1 && waiting[len(waiting)-1] == t.open {
		if merge(&t.open.request.Action, action) {
			return
		}
	}
	t.open = &job{request: c.request(t.pane, action, t.allow), on: t.latest(), event: t.event, done: t.sent}
	c.enqueue(t.open)
}

// latest is the pane as it shows now, with whatever program has started in it.
func (t *typing) latest() subject {
	if v := t.c.viewer; v.document != nil && v.view.Surface.ID == t.pane.view.Surface.ID {
		return subject{v.view, v.view.Tree}
	}
	return t.pane
}

func (t *typing) sent(_ *engine.Result, err error) {
	if err == nil {
		t.delivered = true
		return
	}
	t.refusal = t.event.outcome + " Nothing typed after that was sent."
	t.c.complain(t.refusal)
	// An adapter's error may name the key.
	t.event.outcome = "input was refused (" + string(surface.CodeOf(err)) + ")"
	if t.delivered && t.event.delivery == surface.NotDelivered {
		t.event.delivery, t.event.outcome = surface.Delivered, "later "+t.event.outcome
	}
}

// merge adds the next input to an action that has not left yet, if that changes nothing for the program.
func merge(last *surface.Action, next surface.Action) bool {
	switch {
	case last.Enter, len(last.Keys) >= longestPress:
		return false
	case last.Verb == surface.Type && len(next.Keys) == 1 && next.Keys[0] == surface.Key{Name: "enter"}:
		// Merged text arrives as a burst, and some programs take the Enter after one for a line break.
		last.Enter = true
	case last.Verb == next.Verb:
		last.Text, last.Keys = last.Text+next.Text, append(last.Keys, next.Keys...)
	default:
		return false
	}
	return true
}

func (t *typing) draw(f *frame, _ canvas.Canvas) {
	if f.spots = nil; t.refusal != "" {
		f.cursor = nil
	}
}

// drawBadge starts the footer, and returns the rest of it.
func (t *typing) drawBadge(footer canvas.Canvas) canvas.Canvas {
	label := text(badge, " TYPING ")
	if t.refusal != "" {
		label = text(badge, " STOPPED ").Restyle(func(s *canvas.Style) { s.Fg, s.Bg = bad.Fg, nil })
	}
	return footer.Inset(footer.Put(1, 0, label), 0)
}

func (t *typing) tips() []tip {
	return []tip{{key: t.c.keys.label(stopTyping), does: "back to Action", click: func() { t.c.mode = nil }}}
}
