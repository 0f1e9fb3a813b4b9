package ui

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

const widestPopup = 60

func popupWidth(area canvas.Canvas) int { return min(area.W, widestPopup) }

// popup draws a box with room for the rows, over faded panels, and returns its inside.
// In a narrow window it rises from the footer, and leaves the top of the panel in sight.
func popup(f *frame, area canvas.Canvas, rows int, title, note line) canvas.Canvas {
	area.Restyle(fade)
	f.spots, f.cursor = nil, nil
	width, height := popupWidth(area), min(rows+2, area.H)
	y := area.H - height
	if area.W >= twoPanelsFrom {
		y /= 3
	}
	area = area.Sub((area.W-width)/2, y, width, height)
	area.Clear()
	f.onClick(area, func() {})
	return box(area, accent, title, note)
}

// question asks before an action takes the focus or the pointer.
type question struct {
	c          *cockpit
	title      string
	what       string
	route      surface.Route
	yes        func()
	repeatsKey bool
}

func (c *cockpit) ask(s subject, word string, route surface.Route, proceed func(allow []surface.Risk)) {
	q := &question{c: c, route: route, title: "Take the " + string(route.Risk) + "?"}
	q.yes = func() {
		c.mode = nil
		proceed([]surface.Risk{route.Risk})
	}
	cost := map[surface.Risk]string{surface.RiskFocus: "moves your keyboard focus", surface.RiskPointer: "moves your mouse pointer"}
	q.what = "To " + word + " " + s.String() + ", Action " + cost[route.Risk] + "."
	if word == string(surface.Focus) {
		q.title, q.what, q.repeatsKey = "Go there?", "Your keyboard focus moves to "+s.String()+".", true
	}
	c.mode = q
}

// input does not take Enter for yes, as Enter is what led here.
func (q *question) input(in input) bool {
	switch answer := strings.ToLower(in.name()); {
	case answer == "y", q.repeatsKey && q.c.keys.nameOf(in) == "go-there":
		q.yes()
	case answer == "n", in.cancels(), q.c.keys.nameOf(in) == "quit":
		q.c.mode = nil
	}
	return true
}

func (q *question) draw(f *frame, area canvas.Canvas) {
	lines := canvas.Paragraphs(nil, q.what, popupWidth(area)-4)
	lines = append(lines, nil, canvas.Join(text(strong, "y"), text(nil, " yes   "), text(strong, "n"), text(nil, " no")))
	popup(f, area, len(lines), text(heading, q.title), text(faint, routeWords(q.route))).Inset(1, 1).PutLines(lines)
}

func (q *question) tips() []tip {
	return []tip{{key: "y", does: "yes", click: q.yes}, {key: "esc", does: "cancel", click: func() { q.c.mode = nil }}}
}

// editor takes the text for a fill or a type, or the names of keys to press.
type editor struct {
	c       *cockpit
	subject subject
	verb    surface.Verb
	field   field
	problem string
	// recalled counts back through the commands that were run, and draft is what was typed before that.
	recalled int
	draft    string
}

func (c *cockpit) startEditing(s subject, verb surface.Verb) {
	e := &editor{c: c, subject: s, verb: verb}
	e.field.masked = s.node.Is(surface.StateSecure)
	e.field.multiline = verb == surface.Run || verb != surface.Press && s.node.Is(surface.StateMultiline)
	if verb == surface.Fill && !e.field.masked {
		e.field.set(s.node.Value)
	}
	if c.unsent.field == fieldOf(s, verb) {
		e.field.set(c.unsent.text)
		c.unsent = unsent{}
	}
	c.mode = e
}

func (e *editor) input(in input) bool {
	switch {
	case in.cancels():
		e.c.mode = nil
	case in.name() == "enter":
		e.submit()
	case e.verb == surface.Run && slices.Contains([]string{"up", "down", "ctrl+p", "ctrl+n"}, in.name()):
		e.recall(-in.step())
	case e.field.edit(in):
		e.problem = ""
	}
	return true
}

func (e *editor) recall(back int) {
	history := e.c.history
	if e.recalled == 0 {
		e.draft = e.field.String()
	}
	if e.recalled = clamp(e.recalled+back, 0, len(history)); e.recalled == 0 {
		e.field.set(e.draft)
	} else {
		e.field.set(history[len(history)-e.recalled])
	}
}

func (e *editor) submit() {
	action := surface.Action{Verb: e.verb, Text: e.field.String(), Enter: e.verb == surface.Type && takesMessage(e.subject)}
	if e.verb == surface.Press {
		for name := range strings.FieldsSeq(action.Text) {
			key, err := surface.ParseKey(name)
			if err != nil {
				e.problem = surface.AsError(err).Message
				return
			}
			action.Keys = append(action.Keys, key)
		}
	}
	if e.c.mode = nil; e.verb != surface.Fill && action.Text == "" {
		return
	}
	if e.verb == surface.Press {
		action.Text = ""
	}
	if e.verb == surface.Run {
		e.c.remember(action.Text)
	}
	if e.verb == surface.Upload {
		action.Text, action.Files = "", []string{e.c.fullPath(action.Text)}
	}
	e.c.act(e.subject, action)
}

func (e *editor) draw(f *frame, area canvas.Canvas) {
	placeholder := map[surface.Verb]string{
		surface.Fill: "empty", surface.Type: "text to add", surface.Press: "keys, such as ctrl+c Enter", surface.Run: "a command",
		surface.Choose: "a path", surface.Upload: "a path", surface.Goto: "an address", surface.Select: "an option's name",
	}[e.verb]
	if takesMessage(e.subject) {
		placeholder = "a message to send"
	}
	title := e.subject.String()
	var notes []line
	if e.verb == surface.Run {
		title = "Run in " + title
		notes = append(notes, text(faint, "  "+e.c.whereabouts(e.subject.view.Surface)))
		if v := e.c.viewer; v.isScreen() && v.surface.ID == e.subject.view.Surface.ID && (isBusy(v.view) || !v.view.Tree.Takes(surface.Run)) {
			notes[0] = text(bad, "Not at a shell prompt now")
		}
	}
	if r := e.subject.node.Range; r != nil {
		notes = append(notes, text(faint, rangeWords(r)))
	}
	notes = append(notes, canvas.Paragraphs(bad, e.problem, popupWidth(area)-4)...)
	route, _ := e.subject.route(e.verb)
	note := text(faint, routeWords(route))
	if e.verb == surface.Run && route.Risk == surface.RiskBackground {
		note = nil
	}
	inside := popup(f, area, 1+len(notes), text(heading, title), note).Inset(1, 1)
	row, rest := inside.SplitTop(1)
	e.field.draw(f, row, "›", placeholder, true)
	rest.PutLines(notes)
}

func (e *editor) tips() []tip {
	tips := []tip{{key: "⏎", does: string(e.verb), click: e.submit}}
	if e.verb == surface.Run && len(e.c.history) > 0 {
		tips = append(tips, tip{key: "↑", does: "earlier"})
	}
	if e.field.multiline {
		tips = append(tips, tip{key: "ctrl+j", does: "new line"})
	}
	return append(tips, tip{key: "ctrl+u", does: "clear"}, tip{key: "esc", does: "cancel", click: func() { e.c.mode = nil }})
}
