package ui

import (
	"slices"

	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// choice is one row of a chooser.
type choice struct {
	label string
	// note stands on the right, and about shows below the list while the row is selected.
	note  line
	about string
	run   func()
	// binding is set when run invokes one.
	binding *binding
	// shortcut names the binding whose key runs this row.
	shortcut string
	// answers are the keys that take this row as the answer to a question. The first is shown.
	answers []string
	// command, if set, returns the shell line that does the same.
	command func() string
}

// chooser is a list in a popup: the action menu, a list of options, the palette or the help.
type chooser struct {
	c           *cockpit
	title, note line
	choices     []choice
	// placeholder is set when typing filters the list. Otherwise the usual keys move in it.
	placeholder string
	query       field
	rows        []choice
	// unread is set while a question has not been in sight long enough to be answered.
	unread bool
	scroller
}

func (c *cockpit) offer(ch *chooser) {
	ch.c, ch.rows, c.mode = c, ch.choices, ch
}

func (ch *chooser) input(in input) bool {
	var name string
	if ch.placeholder == "" {
		name = ch.c.keys.nameOf(in)
	}
	if b := ch.bindingFor(in, name); b != nil && b.needsView && ch.c.viewer.loading() {
		return false
	}
	shortcut := slices.IndexFunc(ch.rows, func(row choice) bool { return name != "" && row.shortcut == name })
	answer := slices.IndexFunc(ch.rows, func(row choice) bool { return !in.pasted && slices.Contains(row.answers, in.text) })
	steps := map[string]int{"down": 1, "up": -1, "top": -farthest, "bottom": farthest}
	switch {
	case in.cancels(), name == "back", name == "left", name == "quit":
		ch.c.mode = nil
	case ch.unread:
	case answer >= 0:
		ch.at = answer
		ch.run()
	case in.name() == "enter", name == "open":
		ch.run()
	case steps[name] != 0:
		ch.move(steps[name])
	case in.step() != 0:
		ch.move(in.step())
	case name == "copy-command" && ch.rows[ch.at].command != nil:
		ch.c.mode = nil
		ch.c.copy("command", ch.rows[ch.at].command())
	case shortcut >= 0:
		ch.at = shortcut
		ch.run()
	case isShortcut(name):
		ch.c.mode = nil
		ch.c.invoke(ch.c.keys.named(name))
	case ch.placeholder != "" && ch.query.edit(in):
		ch.refilter()
	}
	return true
}

// isShortcut reports the bindings that also work from inside the action menu.
func isShortcut(name string) bool { return name == "copy" || name == "go-there" || name == "type" }

// bindingFor returns the binding that an input would run, if any.
func (ch *chooser) bindingFor(in input, name string) *binding {
	switch {
	case isShortcut(name):
		return ch.c.keys.named(name)
	case in.name() == "enter" && len(ch.rows) > 0:
		return ch.rows[ch.at].binding
	default:
		return nil
	}
}

func (ch *chooser) refilter() {
	match := fuzzy.Filter(ch.query.String())
	type scored struct{ at, score int }
	var found []scored
	for at, choice := range ch.choices {
		// A match in the label counts for more than one in the small print.
		score := 4*match(surface.FoldText(choice.label)) + match(surface.FoldText(choice.label+" "+choice.note.String()+" "+choice.about))
		if score > 0 {
			found = append(found, scored{at, score})
		}
	}
	slices.SortStableFunc(found, func(a, b scored) int { return b.score - a.score })
	ch.rows, ch.at = nil, 0
	for _, s := range found {
		ch.rows = append(ch.rows, ch.choices[s.at])
	}
}

func (ch *chooser) move(by int) { ch.scroller.move(by, len(ch.rows)) }

func (ch *chooser) run() {
	if len(ch.rows) > 0 {
		ch.c.mode = nil
		ch.rows[ch.at].run()
	}
}

func (ch *chooser) draw(f *frame, area canvas.Canvas) {
	// The size does not follow the filter or the cursor, so the box holds still.
	width, aboutRows, fieldRows := popupWidth(area)-4, 0, min(len(ch.placeholder), 1)
	for _, choice := range ch.choices {
		if choice.about != "" {
			aboutRows = max(aboutRows, 1+len(canvas.Paragraphs(nil, choice.about, width)))
		}
	}
	list := popup(f, area, fieldRows+max(len(ch.choices), 1)+aboutRows, ch.title, ch.note)
	if fieldRows > 0 {
		var row canvas.Canvas
		row, list = list.SplitTop(1)
		ch.query.draw(f, row.Inset(1, 1), "›", ch.placeholder, true)
	}
	if len(ch.rows) == 0 {
		list.Put(1, 0, text(faint, "Nothing matches."))
		return
	}
	if aboutRows > 0 && list.H >= aboutRows+min(len(ch.choices), 3) {
		var about canvas.Canvas
		list, about = list.SplitBottom(aboutRows)
		rule(about.Row(0), nil, nil)
		about.Sub(1, 1, width, aboutRows).PutLines(canvas.Paragraphs(nil, ch.rows[ch.at].about, width))
	}
	first, end := ch.window(len(ch.rows), list.H)
	for y, choice := range ch.rows[first:end] {
		row := list.Row(y)
		note := choice.note
		if choice.shortcut != "" {
			note = canvas.Spaced(note, text(accent, ch.c.keys.label(choice.shortcut)))
		}
		if len(choice.answers) > 0 && !ch.unread {
			note = text(accent, choice.answers[0])
		}
		row.Inset(1, 1).PutEnds(0, marked(text(nil, choice.label), ch.query.String()), note, note.Width())
		if first+y == ch.at {
			cursorBar(row, true)
		}
		f.onClick(row, func() { ch.at = first + y; ch.run() })
	}
	scrollbar(list, first, len(ch.rows))
}

func (ch *chooser) tips() []tip {
	tips := []tip{{key: "⏎", does: "choose", click: ch.run}}
	if len(ch.rows) > 0 && ch.rows[ch.at].command != nil {
		tips = append(tips, tip{key: ch.c.keys.label("copy-command"), does: "copy command"})
	}
	return append(tips, tip{key: "↑↓", does: "move"}, tip{key: "esc", does: "close", click: func() { ch.c.mode = nil }})
}
