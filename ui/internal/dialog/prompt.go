package dialog

import (
	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Prompt asks for one line that is not the text of an action on a node.
type Prompt struct {
	base
	Field *widget.Field
	title string
	// proposal is text that typing replaces.
	proposal string
	submit   func(text string) action.Action
}

// NewPrompt returns a prompt that carries out what submit returns.
func NewPrompt(title string, field widget.FieldOptions, submit func(text string) action.Action) *Prompt {
	return &Prompt{Field: widget.NewField(field), title: title, submit: submit}
}

// Propose starts with text that typing replaces, and that other keys edit.
func (d *Prompt) Propose(text string) {
	d.proposal = text
	d.Field.Set(text)
}

// Key implements Dialog.
func (d *Prompt) Key(_ scene.Scene, in keys.Input) action.Action {
	switch {
	case in.Cancels():
		return closing(d)
	case in.Is("enter"):
		return d.finish()
	default:
		if d.proposal != "" && in.Text != "" {
			d.Field.Set("")
		}
		d.proposal = ""
		d.Field.Edit(in)
		return nil
	}
}

func (d *Prompt) finish() action.Action { return closing(d, d.submit(d.Field.String())) }

// Draw implements Dialog.
func (d *Prompt) Draw(_ scene.Scene, area widget.Area) {
	row := area.Popup(1, widget.Text(theme.Heading, d.title), nil).Inset(1, 1)
	d.Field.Draw(row, true)
	if d.proposal != "" {
		row.Sub(2, 0, lipgloss.Width(d.proposal), 1).SetStyle(theme.Selected)
	}
}

// Tips implements Dialog.
func (d *Prompt) Tips(scene.Scene) []widget.Tip {
	return []widget.Tip{{Key: "⏎", Does: "done", Click: action.Do(d.finish)}, cancelTip(d)}
}
