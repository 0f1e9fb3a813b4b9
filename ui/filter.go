package ui

import "github.com/action-tui/action/ui/internal/canvas"

// filtering is the mode in which the active panel's filter is typed.
type filtering struct{ c *cockpit }

func (c *cockpit) startFilter() { c.mode = &filtering{c} }

func (m *filtering) input(in input) bool {
	p := m.c.panel()
	switch {
	case in.cancels():
		m.c.mode = nil
		p.filter().set("")
		p.refilter()
	case in.name() == "enter":
		m.c.mode = nil
	case in.step() != 0:
		p.move(in.step())
	case p.filter().edit(in):
		p.refilter()
	}
	return true
}

func (m *filtering) move(by int) { m.c.panel().move(by) }

func (m *filtering) draw(f *frame, _ canvas.Canvas) { f.spots = nil }

func (m *filtering) tips() []tip {
	return []tip{{key: "⏎", does: "keep"}, {key: "↑↓", does: "move"}, {key: "esc", does: "clear"}}
}
