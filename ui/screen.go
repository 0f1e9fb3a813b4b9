package ui

import (
	"cmp"
	"slices"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// screen shows a terminal in colour, reflowed to the panel. With nothing
// selected it follows the end of the output.
type screen struct {
	view *engine.View
	rows []screenRow
	// lines and targets are in reading order, without what the filter hides.
	lines, targets []*surface.Node
	// flowed is the reflow for flowedFor.
	flowed    []flowedRow
	flowedFor flowShape
}

type flowShape struct {
	width, height, pan int
	unwrapped          bool
	// rows is how many of the terminal's rows are shown.
	rows int
}

type screenRow struct {
	cells line
	// line is the text node that the row belongs to, if it is not blank.
	line    *surface.Node
	targets []placed
	hidden  bool
}

// placed is the part of a target that is on one row.
type placed struct {
	node *surface.Node
	surface.Span
}

func (p placed) covers(cell canvas.Cell) bool { return cell.At >= p.Col && cell.At < p.Col+p.Width }

// within returns the cells of a line that the target covers. They are none, at its start, if it covers none.
func (p placed) within(cells line) (start, end int) {
	start = max(slices.IndexFunc(cells, p.covers), 0)
	for end = start; end < len(cells) && p.covers(cells[end]); {
		end++
	}
	return start, end
}

// flowedRow is one row of the panel. Its cells remember their columns on the terminal.
type flowedRow struct {
	// source is the first of the terminal's rows that it was joined from. Columns count on through the others.
	source  int
	cells   line
	targets []placed
}

func newScreen(view *engine.View) *screen {
	s := &screen{view: view}
	rows, cursor := view.Screen.Styled, view.Screen.Cursor
	if len(rows) == 0 {
		rows = view.Screen.Lines
	}
	for _, row := range rows {
		s.rows = append(s.rows, screenRow{cells: canvas.Styled(row).Trim()})
	}
	for len(s.rows) > 0 && len(s.rows[len(s.rows)-1].cells) == 0 {
		s.rows = s.rows[:len(s.rows)-1]
	}
	if cursor != nil {
		// The cursor needs a cell to stand on.
		s.rows = append(s.rows, make([]screenRow, max(cursor.Row+1-len(s.rows), 0))...)
		row := &s.rows[cursor.Row]
		for at := row.cells.Width(); at <= cursor.Col; at++ {
			row.cells = append(row.cells, canvas.Cell{Text: " ", Width: 1, At: at})
		}
	}
	for node := range view.Tree.All() {
		for _, span := range node.Spans {
			switch {
			case node == view.Tree || span.Row < 0 || span.Row >= len(s.rows):
			case node.IsTarget():
				s.rows[span.Row].targets = append(s.rows[span.Row].targets, placed{node, span})
			default:
				s.rows[span.Row].line = node
			}
		}
	}
	return s
}

func (s *screen) arrange(v *viewer) (best *surface.Node) {
	s.lines, s.targets, s.flowed = nil, nil, nil
	match, bestScore := fuzzy.Filter(v.query.String()), 0
	consider := func(node *surface.Node, bonus int) bool {
		score := match(surface.FoldText(node.Name))
		// Between equals, the later line and the target win.
		if score > 0 && 2*score+bonus >= bestScore {
			best, bestScore = node, 2*score+bonus
		}
		return score > 0
	}
	for i := range s.rows {
		row := &s.rows[i]
		if row.hidden = len(v.query.runes) > 0 && (row.line == nil || !consider(row.line, 0)); row.hidden {
			continue
		}
		if row.line != nil && row.line.Spans[0].Row == i {
			s.lines = append(s.lines, row.line)
		}
		for _, target := range row.targets {
			if target.node.Spans[0].Row == i {
				s.targets = append(s.targets, target.node)
				consider(target.node, 1)
			}
		}
	}
	slices.SortStableFunc(s.targets, readingOrder)
	return best
}

func readingOrder(a, b *surface.Node) int {
	return cmp.Or(a.Spans[0].Row-b.Spans[0].Row, a.Spans[0].Col-b.Spans[0].Col)
}

func (s *screen) start() *surface.Node { return nil }

// step moves by lines. Below the last one lies no selection, which follows the output.
func (s *screen) step(v *viewer, by int) *surface.Node {
	at := len(s.lines)
	if v.selected != nil {
		at = max(slices.Index(s.lines, s.rows[min(v.selected.Spans[0].Row, len(s.rows)-1)].line), 0)
	}
	if at = max(at+by, 0); at >= len(s.lines) {
		return nil
	}
	return s.lines[at]
}

func (s *screen) side(v *viewer, by int) (*surface.Node, bool) {
	if v.unwrapped && (v.selected == nil || !v.selected.IsTarget()) {
		widest, from := 0, v.pan
		for _, row := range s.rows {
			widest = max(widest, row.cells.Width())
		}
		v.pan = clamp(v.pan+by*s.flowedFor.width/2, 0, widest-s.flowedFor.width)
		return v.selected, v.pan != from
	}
	if len(s.targets) == 0 || v.selected == nil && by < 0 {
		return nil, false
	}
	if v.selected == nil {
		return s.targets[len(s.targets)-1], true
	}
	at, _ := slices.BinarySearchFunc(s.targets, v.selected, readingOrder)
	if by < 0 || v.selected.IsTarget() {
		at += by
	}
	return s.targets[(at+len(s.targets))%len(s.targets)], true
}

func (s *screen) reveal(_ *viewer, node *surface.Node) *surface.Node {
	if node == s.view.Tree || len(node.Spans) == 0 {
		return nil
	}
	return node
}

func (s *screen) draw(v *viewer, f *frame, area canvas.Canvas, focused bool) {
	inner := area.Inset(1, 1)
	_, typing := v.c.mode.(*typing)
	if cursor := s.view.Screen.Cursor; typing && cursor != nil {
		v.pan = clamp(v.pan, cursor.Col-inner.W+1, max(cursor.Col-inner.W/2, 0))
	} else if v.selected != nil && v.selected.IsTarget() {
		span := v.selected.Spans[0]
		v.pan = min(max(v.pan, span.Col+span.Width-inner.W), span.Col)
	}
	rows := len(s.rows)
	if v.showsCard() {
		rows = s.promptStart()
	}
	s.flow(flowShape{inner.W, inner.H, v.pan, v.unwrapped, rows})
	var caretX, caretY int
	var hasCaret bool
	if cursor := s.view.Screen.Cursor; cursor != nil {
		caretX, caretY, hasCaret = s.locate(*cursor)
	}
	if v.selected == nil {
		if v.top, v.at = len(s.flowed), len(s.flowed)-1; hasCaret {
			v.at = caretY
		}
	} else {
		_, v.at, _ = s.locate(v.selected.Spans[0])
	}
	first, end := v.window(len(s.flowed), area.H)
	for y, row := range s.flowed[first:end] {
		s.drawRow(v, f, area.Row(y), row, focused)
	}
	scrollbar(area, first, len(s.flowed))
	switch {
	case typing && hasCaret:
		f.placeCursor(inner, caretX, caretY-first)
	case len(s.lines) == 0 && len(v.query.runes) > 0:
		explain(area, "No line matches", "")
	case !typing && s.view.Screen.Text == "":
		explain(area, "This pane is blank", "What it prints appears here.")
	}
}

func (s *screen) drawRow(v *viewer, f *frame, area canvas.Canvas, row flowedRow, focused bool) {
	source := s.rows[row.source]
	area.Put(1, 0, marked(slices.Clone(row.cells), v.query.String()))
	if source.line != nil {
		v.spot(f, area, area, source.line)
	}
	selected := v.selected != nil && source.line == v.selected
	for _, target := range row.targets {
		start, end := target.within(row.cells)
		if start == end {
			continue
		}
		x := 1 + row.cells[:start].Width()
		cells := area.Sub(x, 0, row.cells[start:end].Width(), 1)
		selected = selected || target.node == v.selected
		// Without colour, a highlight would look like a label.
		if _, hinting := v.c.mode.(*hints); target.node == v.selected && !hinting {
			cells.Restyle(highlight)
		} else {
			cells.Restyle(underline)
		}
		v.spot(f, cells, area.Sub(x, 0, 1, 1), target.node)
	}
	if selected {
		cursorBar(area.Sub(0, 0, 1, 1), focused)
	}
}
