package dialog

import (
	"cmp"
	"slices"

	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Choice is one row of a menu.
type Choice struct {
	Label string
	// Where follows the label in small print, as the menus that hold a command do.
	Where string
	// Unavailable puts a row after the others, unless its whole name is typed.
	Unavailable bool
	// Note stands on the right, and About shows below the list while the row is selected.
	Note  widget.Line
	About string
	Does  action.Action
	// Shortcut names the binding whose key takes this row.
	Shortcut string
	// Answers are the keys that take this row as the answer to a question. The first is shown.
	Answers []string
	// Command, if set, returns the shell line that does the same.
	Command func() string
}

// Menu is a list in a popup: a target's actions, a list of options, the palette or the help.
type Menu struct {
	base
	Title string
	Note  widget.Line
	// Cancelled is done if a key closes the menu with nothing chosen.
	Cancelled action.Action

	choices, rows []Choice
	// query is set when typing filters the list. Otherwise the usual keys move in it.
	query *widget.Field
	list  widget.List
}

// NewMenu returns a menu in which the usual keys move.
func NewMenu(title string, choices ...Choice) *Menu {
	return &Menu{Title: title, choices: choices, rows: choices}
}

// NewSearchableMenu returns a menu that typing filters.
func NewSearchableMenu(title, placeholder string, choices ...Choice) *Menu {
	m := NewMenu(title, choices...)
	m.query = widget.NewField(widget.FieldOptions{Placeholder: placeholder})
	return m
}

// SetChoices replaces the rows. The cursor stays at its height.
func (m *Menu) SetChoices(choices []Choice) {
	m.choices = choices
	m.refilter()
	m.Move(0)
}

// Default is what the first row does.
func (m *Menu) Default() action.Action { return m.choices[0].Does }

// Move moves the cursor.
func (m *Menu) Move(by int) { m.list.Move(by, len(m.rows)) }

// Mode implements Dialog.
func (*Menu) Mode() scene.Mode { return scene.Mode{Transient: true} }

// Wheel implements Dialog.
func (m *Menu) Wheel(_ scene.Scene, by int) action.Action {
	m.Move(by)
	return nil
}

// passedOn are the bindings that also work from inside a menu.
var passedOn = []string{"copy", "go-there", "type"}

var menuSteps = map[string]int{"down": 1, "up": -1, "top": -widget.Farthest, "bottom": widget.Farthest}

// Key implements Dialog.
func (m *Menu) Key(s scene.Scene, in keys.Input) action.Action {
	var name string
	if m.query == nil {
		name = s.Keys.NameOf(in)
	}
	if invoked := m.invokes(in, name); invoked != "" && s.Keys.Named(invoked).NeedsView && s.Shown.Loading() {
		return action.Hold{}
	}
	shortcut := slices.IndexFunc(m.rows, func(row Choice) bool { return name != "" && row.Shortcut == name })
	answer := slices.IndexFunc(m.rows, func(row Choice) bool { return !in.Pasted && slices.Contains(row.Answers, in.Text) })
	switch step := cmp.Or(menuSteps[name], in.Step()); {
	case in.Cancels(), name == "back", name == "left", name == "quit":
		return closing(m, m.Cancelled)
	case answer >= 0:
		return m.take(answer)
	case in.Is("enter"), name == "open":
		return m.take(m.list.At)
	case step != 0:
		m.Move(step)
	case name == "copy-command" && m.selected().Command != nil:
		return closing(m, scene.Copy{What: "command", Text: m.selected().Command()})
	case shortcut >= 0:
		return m.take(shortcut)
	case slices.Contains(passedOn, name):
		return closing(m, scene.Invoke{Name: name})
	case m.query != nil && m.query.Edit(in):
		m.refilter()
		m.list.At = 0
	}
	return nil
}

// invokes names the binding that a key would run, if any.
func (m *Menu) invokes(in keys.Input, name string) string {
	if slices.Contains(passedOn, name) {
		return name
	}
	if invoke, ok := m.selected().Does.(scene.Invoke); ok && in.Is("enter") {
		return invoke.Name
	}
	return ""
}

func (m *Menu) selected() Choice {
	if len(m.rows) == 0 {
		return Choice{}
	}
	return m.rows[m.list.At]
}

func (m *Menu) take(at int) action.Action {
	if len(m.rows) == 0 {
		return action.Batch{}
	}
	return closing(m, m.rows[at].Does)
}

func (m *Menu) filter() string {
	if m.query == nil {
		return ""
	}
	return m.query.String()
}

func (m *Menu) refilter() {
	match := fuzzy.Filter(m.filter())
	whole := surface.FoldName(m.filter())
	type scored struct{ at, score int }
	var found []scored
	for at, c := range m.choices {
		// A match in the label counts for more than one in the small print.
		score := 4*match(surface.FoldText(c.Label)) + match(surface.FoldText(c.Label+" "+c.Note.String()+" "+c.About))
		// A whole name comes first even if it is unavailable, or Enter would run something else.
		isWhole := whole != "" && surface.FoldName(c.Label) == whole
		switch {
		case isWhole && c.Unavailable:
			score *= 2
		case isWhole:
			score *= 3
		case score > 0 && c.Unavailable:
			score = 1
		}
		if score > 0 {
			found = append(found, scored{at, score})
		}
	}
	slices.SortStableFunc(found, func(a, b scored) int { return b.score - a.score })
	m.rows = nil
	for _, each := range found {
		m.rows = append(m.rows, m.choices[each.at])
	}
}

// Draw implements Dialog.
func (m *Menu) Draw(s scene.Scene, area widget.Area) {
	// The size does not follow the filter or the cursor, so the box holds still.
	width := area.PopupTextWidth()
	var aboutRows, fieldRows int
	for _, c := range m.choices {
		if c.About != "" {
			aboutRows = max(aboutRows, 1+len(widget.Paragraphs(theme.Plain, c.About, width)))
		}
	}
	if m.query != nil {
		fieldRows = 1
	}
	field, list := area.Popup(fieldRows+max(len(m.choices), 1)+aboutRows, widget.Text(theme.Heading, m.Title), m.Note).SplitTop(fieldRows)
	if m.query != nil {
		m.query.Draw(field.Inset(1, 1), true)
	}
	if len(m.rows) == 0 {
		list.Put(1, 0, widget.Text(theme.Faint, "Nothing matches."))
		return
	}
	if aboutRows > 0 && list.H >= aboutRows+min(len(m.choices), 3) {
		var about widget.Area
		list, about = list.SplitBottom(aboutRows)
		about.Rule(nil, nil)
		about.Sub(1, 1, width, aboutRows).PutLines(widget.Paragraphs(theme.Plain, m.selected().About, width))
	}
	first, end := m.list.Window(len(m.rows), list.H)
	for y, c := range m.rows[first:end] {
		row := list.Row(y)
		note := c.Note
		if c.Shortcut != "" {
			note = widget.Spaced(note, widget.Text(theme.Accent, s.Keys.Label(c.Shortcut)))
		}
		if len(c.Answers) > 0 {
			note = widget.Text(theme.Accent, c.Answers[0])
		}
		label := widget.Plain(c.Label).Highlight(m.filter())
		inner := row.Inset(1, 1)
		// A stump of the small print would say nothing.
		if placed := widget.Join(label, widget.Text(theme.Faint, " · "+c.Where)); c.Where != "" && placed.Width()+note.Width() < inner.W {
			label = placed
		}
		inner.PutEnds(label, note, note.Width())
		if first+y == m.list.At {
			row.CursorBar(true)
		}
		row.OnClick(m.take(first + y))
	}
	list.Scrollbar(first, len(m.rows))
}

// Tips implements Dialog.
func (m *Menu) Tips(s scene.Scene) []widget.Tip {
	tips := []widget.Tip{{Key: "⏎", Does: "choose", Click: m.take(m.list.At)}}
	if m.selected().Command != nil {
		tips = append(tips, widget.Tip{Key: s.Keys.Label("copy-command"), Does: "copy command"})
	}
	return append(tips, widget.Tip{Key: "↑↓", Does: "move"}, widget.Tip{Key: "esc", Does: "close", Click: closing(m, m.Cancelled)})
}
