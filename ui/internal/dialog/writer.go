package dialog

import (
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/owneditor"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// fewEdits is how many keys' work Escape drops without asking.
const fewEdits = 40

// writer edits a document, or a field of several lines. It stays open until the app has the text, so a refusal loses nothing.
type writer struct {
	base
	on    target.Target
	field *widget.Field
	// original is the app's text from which the edit began.
	original string
	problem  string
	edits    int
	// isSending is set while the text is on its way, and inConflict once the app's own has changed.
	isSending, inConflict bool
	// asksToDiscard is set after a first Escape.
	asksToDiscard bool
}

// Write opens a target's text for editing, with the cursor after the part of it that is given.
func Write(t target.Target, part *surface.Node) action.Action { return newWriter(t, part) }

// WriteOutside is Write in the person's own editor.
func WriteOutside(t target.Target, part *surface.Node) action.Action {
	d := newWriter(t, part)
	return action.Batch{d, scene.Command(d.editOutside)}
}

func newWriter(t target.Target, part *surface.Node) *writer {
	d := &writer{on: t, original: t.Node.Entry(), field: widget.NewField(widget.FieldOptions{Multiline: true, Rows: 1})}
	d.field.SetAround(d.original, endOf(part, t.Node))
	return d
}

// endOf returns where a paragraph ends in its document's text, or else where that ends.
func endOf(part, whole *surface.Node) int {
	text := whole.Entry()
	end := 0
	for node := range whole.All() {
		if node == whole || node.Content == nil {
			continue
		}
		// A header or a footnote is not in the text.
		if at := strings.Index(text[end:], *node.Content); at >= 0 {
			end += at + len(*node.Content)
		}
		if node == part {
			return end
		}
	}
	return len(text)
}

// current returns the target as the surface shows it now.
func (d *writer) current(s scene.Scene) (target.Target, bool) {
	view := s.Shown.View
	if view == nil || view.Surface.ID != d.on.View.Surface.ID {
		return d.on, false
	}
	node, err := view.Track(d.on.Pin())
	return target.Target{View: view, Node: node}, err == nil
}

// Refresh follows the app's text for as long as nothing has been typed.
func (d *writer) Refresh(s scene.Scene) action.Action {
	if d.edits > 0 || d.isSending || s.Shown.View == d.on.View {
		return nil
	}
	if now, ok := d.current(s); ok && now.Node.Entry() != d.original {
		d.on = now
		d.original = now.Node.Entry()
		d.field.Set(d.original)
	}
	return nil
}

func (d *writer) Key(s scene.Scene, in keys.Input) action.Action {
	if d.isSending {
		return action.Hold{}
	}
	asked := d.asksToDiscard
	d.asksToDiscard = false
	switch {
	case in.Cancels() && d.edits > fewEdits && !asked && d.field.String() != d.original:
		d.asksToDiscard = true
	case in.Cancels():
		return closing(d)
	case in.Is("enter", "ctrl+s"):
		return d.save(s)
	case in.Is("ctrl+o"):
		return d.editOutside(s)
	case in.Is("ctrl+y"):
		return scene.Copy{What: "text", Text: d.field.String()}
	case in.Is("ctrl+r") && d.inConflict:
		return d.overwrite(s)
	case d.field.Edit(in):
		d.edits += max(len(in.Text), 1)
	}
	return nil
}

func (d *writer) save(scene.Scene) action.Action {
	text := d.field.String()
	if text == d.original && !d.inConflict {
		return closing(d)
	}
	fill := surface.Action{Verb: surface.Fill, Text: text, Replaces: new(d.original)}
	began := func() {
		d.isSending = true
		d.problem = ""
	}
	return scene.Act{Target: d.on, Action: fill, Progress: scene.Progress{Began: began, Ended: d.ended}}
}

func (d *writer) ended(err error) action.Action {
	d.isSending = false
	if err == nil {
		return closing(d)
	}
	failure := surface.AsError(err)
	d.edits += fewEdits + 1
	d.inConflict = failure.Code == surface.StaleRef || failure.Delivery != surface.NotDelivered
	d.problem = failure.Message + ". Your text is still here."
	if failure.Code == surface.StaleRef && failure.Delivery == surface.NotDelivered {
		d.problem = "The text has changed in the app, so nothing was written. Your text is still here."
	}
	return nil
}

// overwrite is the person's choice to replace what the app has now.
func (d *writer) overwrite(s scene.Scene) action.Action {
	now, ok := d.current(s)
	if !ok {
		d.problem = "The app no longer shows that text. Copy yours with ctrl+y."
		return nil
	}
	d.on = now
	d.original = now.Node.Entry()
	return d.save(s)
}

func (d *writer) editOutside(s scene.Scene) action.Action {
	session := &owneditor.Session{Ctx: s.Ctx, Text: d.field.String()}
	// From here on, the app's changes must not move the text that the edit is based on.
	d.edits += fewEdits + 1
	return action.Exec{Command: session, Done: func(err error) action.Action {
		isChanged := session.Text != d.field.String()
		d.field.Set(session.Text)
		switch {
		case err != nil:
			d.problem = "Nothing was written, because your editor failed: " + err.Error()
			return nil
		case isChanged, session.Text == d.original:
			return scene.Command(d.save)
		default:
			return nil
		}
	}}
}

func (d *writer) Draw(_ scene.Scene, area widget.Area) {
	const frame, fewestRows = 2, 3
	width := area.PopupTextWidth()
	notes := widget.Paragraphs(theme.Bad, d.problem, width)
	if d.asksToDiscard {
		notes = widget.Paragraphs(theme.Caution, "Press esc again to discard your changes.", width)
	}
	d.field.Rows = max(area.H-frame-len(notes), 1)
	rows := min(max(d.field.Height(width), fewestRows), d.field.Rows)
	route, _ := d.on.Route(surface.Action{Verb: surface.Fill})
	note := phrase.Route(route)
	if d.isSending {
		note = "writing…"
	}
	inside := area.Popup(rows+len(notes), widget.Text(theme.Heading, d.on.String()), widget.Text(theme.Faint, note))
	field, rest := inside.Inset(1, 1).SplitTop(rows)
	d.field.Draw(field, !d.isSending)
	rest.PutLines(notes)
}

func (d *writer) Tips(scene.Scene) []widget.Tip {
	outside := widget.Tip{Key: "ctrl+o", Does: "$EDITOR", Click: scene.Command(d.editOutside)}
	if d.inConflict {
		return []widget.Tip{{Key: "ctrl+y", Does: "copy"}, {Key: "ctrl+r", Does: "overwrite"}, outside, {Key: "esc", Does: "discard"}}
	}
	return []widget.Tip{{Key: "⏎", Does: "fill", Click: scene.Command(d.save)}, {Key: "ctrl+j", Does: "new line"}, outside, {Key: "esc", Does: "cancel"}}
}
