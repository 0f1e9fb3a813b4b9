package ui

import "github.com/action-tui/action/ui/internal/canvas"

// prompt asks for one line that is not the text of an action on a node.
type prompt struct {
	c                  *cockpit
	title, placeholder string
	field              field
	submit             func(text string)
}

func (p *prompt) input(in input) bool {
	switch {
	case in.cancels():
		p.c.mode = nil
	case in.name() == "enter":
		p.finish()
	default:
		p.field.edit(in)
	}
	return true
}

func (p *prompt) finish() {
	p.c.mode = nil
	p.submit(p.field.String())
}

func (p *prompt) draw(f *frame, area canvas.Canvas) {
	p.field.draw(f, popup(f, area, 1, text(heading, p.title), nil).Inset(1, 1), "›", p.placeholder, true)
}

func (p *prompt) tips() []tip {
	return []tip{{key: "⏎", does: "done", click: p.finish}, {key: "esc", does: "cancel", click: func() { p.c.mode = nil }}}
}
