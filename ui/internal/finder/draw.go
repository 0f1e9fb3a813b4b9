package finder

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Progress counts the candidates.
func (f *Finder) Progress() widget.Line {
	found := strconv.Itoa(min(len(f.matches), keptMatches))
	if len(f.matches) >= keptMatches {
		found += "+"
	}
	var marked widget.Line
	if len(f.marked) > 0 {
		marked = widget.Text(theme.Accent, strconv.Itoa(len(f.marked))+" marked")
	}
	switch {
	case f.reading > 0:
		found += " so far…"
	case f.past.waiting > 0:
		found += ", searching history…"
	default:
		found += " in " + plain.Count(len(f.views), "surface")
	}
	return widget.Spaced(marked, widget.Text(theme.Faint, found))
}

// DrawQuery draws the field in the first row of the area, and returns the rest.
func (f *Finder) DrawQuery(area widget.Area) widget.Area {
	row, rest := area.SplitTop(1)
	f.query.Draw(row.Inset(1, 1), true)
	return rest
}

// DrawList draws the candidates, with the facts of the selected one below them.
func (f *Finder) DrawList(area widget.Area) {
	const factRows = 5
	match := f.Selected()
	if match == nil {
		f.explainNone(area)
		return
	}
	if match.View.Screen != nil && len(match.Node.Spans) > 0 && (f.options.Context || match.Past != nil) {
		var context widget.Area
		area, context = splitForContext(area)
		if context.H > 0 {
			f.drawContext(context, *match)
		}
	} else if area.H > 2*factRows && !f.options.Ranking.TextOnly {
		var facts widget.Area
		area, facts = area.SplitBottom(factRows)
		f.drawFacts(facts, match.Match)
	}
	first, end := f.list.Window(len(f.matches), area.H)
	for y, m := range f.matches[first:end] {
		row := area.Row(y)
		f.drawMatch(row.Inset(1, 1), m)
		if by := first + y - f.list.At; by != 0 {
			row.OnClick(action.Do(func() action.Action { return f.Move(by) }))
		} else {
			row.CursorBar(true)
			row.OnClick(f.options.Choose)
		}
	}
	area.Scrollbar(first, len(f.matches))
}

func (f *Finder) explainNone(area widget.Area) {
	if !f.Settled() {
		area.Explain("Searching…", "")
		return
	}
	var missed []string
	for _, gap := range slices.Concat(f.gaps, f.past.gaps) {
		missed = append(missed, "Not searched: "+phrase.Sentence(gap.Reason)+" "+gap.Suggestion)
	}
	area.Explain("Nothing matches", strings.Join(missed, "\n"))
}

func (f *Finder) drawFacts(area widget.Area, match engine.Match) {
	var missed widget.Line
	if unread := slices.DeleteFunc(slices.Concat(f.gaps, f.past.gaps), func(g engine.Gap) bool { return g.Surface == "" }); len(unread) > 0 {
		missed = widget.Text(theme.Bad, strconv.Itoa(len(unread))+" not read")
	}
	area.Rule(nil, missed)
	facts := []widget.Fact{{Label: "on", Value: strings.TrimSuffix(phrase.Surface(match.View.Surface)+" › "+match.Within(), " › ")}}
	if match.Why != "" {
		facts = append(facts, widget.Fact{Label: "why", Value: fmt.Sprintf("%.2f %s", match.Confidence, panel.Evidence(match))})
	}
	if len(match.Node.Actions) > 0 {
		if route, ok := match.View.Route(match.Node, surface.Action{Verb: match.Node.Actions[0]}); ok {
			facts = append(facts, widget.Fact{Label: "via", Value: phrase.Route(route)})
		}
	}
	facts = append(facts, widget.Fact{Label: "at", Value: panel.Position(match.Node)})
	area.Sub(1, 1, area.W-2, area.H).PutLines(widget.FactLines(facts, widget.Farthest))
}

// label names an item's kind in the few columns that a terminal's roles take.
func (i Item) label() string {
	if i.Kind == kindQuote {
		return `"…"`
	}
	return cmp.Or(i.Kind, panel.Role(i.Node))
}

func (f *Finder) drawMatch(row widget.Area, m Item) {
	const scoresFrom, lead = 50, 6
	if len(f.marked) > 0 {
		if slices.ContainsFunc(f.marked, m.isSame) {
			row.Put(0, 0, widget.Mark(theme.Done))
		}
		row = row.Inset(2, 0)
	}
	label := cmp.Or(m.Piece, m.Node.Name)
	where := m.Within()
	if m.View.Screen != nil {
		label = plain.SingleSpaced(strings.Trim(label, "│┃"))
	}
	if m.Node == m.View.Tree {
		label = phrase.Surface(m.View.Surface)
	} else if where == "" && len(f.views) > 1 {
		where = phrase.Surface(m.View.Surface)
	}
	if row.W >= scoresFrom && m.Why != "" {
		if m.IsNode() {
			row.Put(row.W-4, 0, widget.Text(theme.Faint, fmt.Sprintf("%.2f", m.Confidence)))
		}
		row = row.Inset(0, 6)
	}
	place := widget.Text(theme.Faint, where).Cut(row.W / 3)
	if m.Past != nil && m.Past.Row < 0 {
		up := widget.Text(theme.Faint, "↑"+strconv.Itoa(-m.Past.Row))
		place = widget.Spaced(place.Cut(row.W/3-up.Width()), up)
	}
	// A terminal's roles are short enough to make a column, and its lines of text stand in it too.
	role := widget.Text(theme.Faint, m.label()).Pad(len(surface.RolePath))
	name := widget.Plain(label)
	if found := name.Find(f.Words()); len(found) > 0 && name[:found[len(found)-1]].Width()+2 > row.W-role.Width()-place.Width()-2 {
		// A long line is shown from just before its match.
		label = name.From(found[0] - lead).String()
	}
	if m.View.Screen == nil {
		row.PutEnds(panel.Describe(m.Node, label, f.Words()), place, place.Width())
		return
	}
	row.PutEnds(widget.Join(role, widget.Plain(" "), widget.Plain(plain.Cut(label, 400)).Highlight(f.Words())), place, place.Width())
}
