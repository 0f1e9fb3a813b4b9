package finder

import (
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
	found := strconv.Itoa(len(f.matches))
	if len(f.matches) == keptMatches {
		found += "+"
	}
	if f.reading > 0 {
		return widget.Text(theme.Faint, found+" so far…")
	}
	return widget.Text(theme.Faint, found+" in "+plain.Count(len(f.views), "surface"))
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
	if area.H > 2*factRows && !f.options.Ranking.TextOnly {
		var facts widget.Area
		area, facts = area.SplitBottom(factRows)
		f.drawFacts(facts, *match)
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
	for _, gap := range f.gaps {
		missed = append(missed, "Not searched: "+phrase.Sentence(gap.Reason)+" "+gap.Suggestion)
	}
	area.Explain("Nothing matches", strings.Join(missed, "\n"))
}

func (f *Finder) drawFacts(area widget.Area, match engine.Match) {
	var missed widget.Line
	if unread := slices.DeleteFunc(slices.Clone(f.gaps), func(g engine.Gap) bool { return g.Surface == "" }); len(unread) > 0 {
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

func (f *Finder) drawMatch(row widget.Area, m engine.Match) {
	const scoresFrom, lead = 50, 6
	label := m.Node.Name
	where := m.Within()
	if m.View.Screen != nil {
		label = strings.Join(strings.Fields(strings.Trim(label, "│┃")), " ")
	}
	if m.Node == m.View.Tree {
		label = phrase.Surface(m.View.Surface)
	} else if where == "" && len(f.views) > 1 {
		where = phrase.Surface(m.View.Surface)
	}
	if row.W >= scoresFrom && m.Why != "" {
		row.Put(row.W-4, 0, widget.Text(theme.Faint, fmt.Sprintf("%.2f", m.Confidence)))
		row = row.Inset(0, 6)
	}
	place := widget.Text(theme.Faint, where).Cut(row.W / 3)
	// A terminal's roles are short enough to make a column, and its lines of text stand in it too.
	role := widget.Text(theme.Faint, panel.Role(m.Node)).Pad(len(surface.RolePath))
	name := widget.Plain(label)
	if found := name.Find(f.answered); len(found) > 0 && name[:found[len(found)-1]].Width()+2 > row.W-role.Width()-place.Width()-2 {
		// A long line is shown from just before its match.
		label = name.From(found[0] - lead).String()
	}
	if m.View.Screen == nil {
		row.PutEnds(panel.Describe(m.Node, label, f.answered), place, place.Width())
		return
	}
	row.PutEnds(widget.Join(role, widget.Plain(" "), widget.Plain(plain.Cut(label, 400)).Highlight(f.answered)), place, place.Width())
}
