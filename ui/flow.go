package ui

import (
	"slices"
	"strings"
	"unicode"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// flow fits the rows to the panel. When they are too many, runs of blank rows shrink to one.
func (s *screen) flow(shape flowShape) {
	if s.flowed != nil && s.flowedFor == shape {
		return
	}
	s.flowed, s.flowedFor = []flowedRow{}, shape
	for i, row := range s.rows[:shape.rows] {
		switch {
		case row.hidden, s.lineStart(i) < i:
		case shape.unwrapped:
			s.flowed = append(s.flowed, flowedRow{i, row.cells.Columns(shape.pan, shape.width), row.targets})
		default:
			whole, targets := s.rejoin(i)
			for _, cells := range whole.Squeeze(shape.width).Wrap(shape.width) {
				s.flowed = append(s.flowed, flowedRow{i, cells, targets})
			}
		}
	}
	if len(s.flowed) > shape.height && !shape.unwrapped {
		s.flowed = slices.CompactFunc(s.flowed, func(a, b flowedRow) bool { return len(a.cells)+len(b.cells) == 0 })
	}
}

// lineStart returns the row that the flow joins a row to: the first of a line that the terminal has wrapped.
func (s *screen) lineStart(row int) int {
	if s.flowedFor.unwrapped || row >= len(s.rows) || s.rows[row].line == nil {
		return row
	}
	return s.rows[row].line.Spans[0].Row
}

// rejoin undoes the terminal's wrapping, which would otherwise break lines a second time.
func (s *screen) rejoin(first int) (cells line, targets []placed) {
	row := s.rows[first]
	if row.line == nil || len(row.line.Spans) == 1 {
		return row.cells, row.targets
	}
	for _, span := range row.line.Spans {
		if span.Row >= len(s.rows) {
			break
		}
		offset := (span.Row - first) * s.view.Screen.Cols
		at := offset
		for _, cell := range s.rows[span.Row].cells {
			cell.At += offset
			cells, at = append(cells, cell), cell.At+cell.Width
		}
		for ; at < offset+span.Col+span.Width; at++ {
			cells = append(cells, canvas.Cell{Text: " ", Width: 1, At: at})
		}
		for _, target := range s.rows[span.Row].targets {
			target.Col += offset
			targets = append(targets, target)
		}
	}
	return cells, targets
}

// promptStart is the row from which the card repeats the screen. A row that says anything more stays.
func (s *screen) promptStart() int {
	letters := func(words string) string {
		return strings.Join(strings.FieldsFunc(words, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	}
	repeats := func(row screenRow) bool {
		words := strings.TrimSpace(row.cells.String())
		return words == "" || words == s.view.Surface.Question ||
			slices.ContainsFunc(row.targets, func(p placed) bool {
				return p.node.Role == surface.RoleOption && letters(p.node.Name) == letters(words)
			})
	}
	start := len(s.rows)
	for start > 0 && repeats(s.rows[start-1]) {
		start--
	}
	return start
}

// locate returns where a cell of the terminal is after the reflow.
func (s *screen) locate(span surface.Span) (x, y int, found bool) {
	start := s.lineStart(span.Row)
	span.Row, span.Col = start, span.Col+(span.Row-start)*s.view.Screen.Cols
	for i, row := range s.flowed {
		if row.source != span.Row {
			continue
		}
		x, y, found = 0, i, true
		for _, cell := range row.cells {
			if cell.At >= span.Col {
				return x, y, true
			}
			x += cell.Width
		}
	}
	return x, y, found
}
