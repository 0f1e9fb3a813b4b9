package mirror

import (
	"net/url"
	"slices"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// HistoryRows is how many rows are kept above the screen.
const HistoryRows = 10000

type row struct {
	text  string
	wraps bool
}

type history struct {
	rows []row
	// total counts every row that has left the screen, and so numbers the screen's top row.
	total int
}

func (h *history) add(r row) {
	h.rows = append(h.rows[max(0, len(h.rows)+1-HistoryRows):], r)
	h.total++
}

func (g *grid) line(y int) uv.Line {
	line := make(uv.Line, g.Width())
	for x := range line {
		line[x] = *g.CellAt(x, y)
	}
	return line
}

// content returns the cells that are part of the row's logical line.
func content(line uv.Line) (cells uv.Line, wrapped bool) {
	end := len(line)
	if end > 0 && line[end-1].Link.Params == wrapsEarly {
		return line[:end-1], true
	}
	if end > 0 && line[end-1].Link.Params == wraps {
		return line, true
	}
	for end > 0 && line[end-1].Content == " " && line[end-1].Style.IsZero() {
		end--
	}
	return line[:end], false
}

func rowOf(line uv.Line) row {
	cells, wrapped := content(line)
	var text strings.Builder
	for i := range cells {
		text.WriteString(cells[i].Content)
	}
	return row{text.String(), wrapped}
}

// usedRows counts the rows down to the last that is not blank.
func (g *grid) usedRows() int {
	used := g.Height()
	for used > 0 && strings.TrimSpace(rowOf(g.line(used-1)).text) == "" {
		used--
	}
	return used
}

// archive moves the top rows to the history, blanks the screen, and puts the cursor at its top.
func (m *Mirror) archive(count int) {
	for y := 0; y < count && m.grid == m.main; y++ {
		m.history.add(rowOf(m.main.line(y)))
	}
	m.grid.moveTo(0, 0)
	m.grid.send("\x1b[J")
}

func (m *Mirror) styledScreen() string {
	var text strings.Builder
	var style uv.Style
	var link string
	for y := range m.rows {
		cells, wrapped := content(m.grid.line(y))
		for i := range cells {
			cell := &cells[i]
			if cell.Width == 0 {
				continue
			}
			if !cell.Style.Equal(&style) {
				text.WriteString(cell.Style.Diff(&style))
				style = cell.Style
			}
			if cell.Link.URL != link {
				link = cell.Link.URL
				target, _ := url.QueryUnescape(link)
				text.WriteString(ansi.SetHyperlink(target))
			}
			text.WriteString(cell.Content)
		}
		if !wrapped || y == m.rows-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// Rows returns text with wrapped rows joined, both ends included. Row 0 is the top of the screen.
func (m *Mirror) Rows(from, to int) string {
	return strings.TrimRight(joinRows(m.rowsOf(m.grid, from, to)), "\n")
}

func (m *Mirror) rowsOf(g *grid, from, to int) []row {
	var rows []row
	for y := max(from, -len(m.history.rows)); y <= min(to, m.rows-1); y++ {
		if y < 0 {
			rows = append(rows, m.history.rows[len(m.history.rows)+y])
		} else {
			rows = append(rows, rowOf(g.line(y)))
		}
	}
	return rows
}

func joinRows(rows []row) string {
	var text strings.Builder
	for i, r := range rows {
		if r.wraps && i < len(rows)-1 {
			text.WriteString(r.text)
		} else {
			text.WriteString(strings.TrimRight(r.text, " ") + "\n")
		}
	}
	return text.String()
}

// Resize wraps the screen's lines anew, as terminals do. History keeps its rows.
func (m *Mirror) Resize(cols, rows int) {
	defer m.resetOnPanic()
	cols, rows = fit(cols, rows)
	if cols == m.cols && rows == m.rows {
		return
	}
	m.cols = cols
	m.rows = rows
	if m.grid != m.main {
		m.grid.Resize(cols, rows)
		m.grid.full = false
		m.grid.margins = false
		for y := range rows {
			m.grid.markRow(y, "")
		}
	}
	x, y := m.main.cursor()
	flow := reflow{cols: cols, lines: []uv.Line{nil}}
	var cursor uv.Position
	start := m.commands.start - m.history.total
	used := max(m.main.usedRows(), y+1)
	for old := range used {
		cells, wrapped := content(m.main.line(old))
		if old == start {
			m.commands.start = m.history.total + flow.end().Y
		}
		if old == y {
			cells = append(slices.Clip(cells), uv.NewLine(max(0, x-len(cells)))...)
			flow.add(cells[:x])
			cursor = flow.end()
			cells = cells[x:]
		}
		flow.add(cells)
		if !wrapped && old < used-1 {
			flow.lines = append(flow.lines, nil)
		}
	}
	m.layOut(flow.lines, cursor)
}

func (m *Mirror) layOut(lines []uv.Line, cursor uv.Position) {
	above := min(max(0, len(lines)-m.rows), cursor.Y)
	for _, line := range lines[:above] {
		m.history.add(rowOf(line))
	}
	g := m.main
	g.Resize(m.cols, m.rows)
	for y := range m.rows {
		for x := range m.cols {
			// Write the cell directly, since SetCell would blank a wide character when given its second half.
			cell := g.CellAt(x, y)
			*cell = uv.EmptyCell
			if above+y < len(lines) && x < len(lines[above+y]) {
				*cell = lines[above+y][x]
			}
		}
	}
	g.moveTo(cursor.X, cursor.Y-above)
	g.full = cursor.X >= m.cols
	g.margins = false
}

type reflow struct {
	cols  int
	lines []uv.Line
}

func (r *reflow) end() uv.Position { return uv.Pos(len(r.lines[len(r.lines)-1]), len(r.lines)-1) }

func (r *reflow) add(cells uv.Line) {
	for _, cell := range cells {
		cell.Link.Params = ""
		last := &r.lines[len(r.lines)-1]
		if len(*last) >= r.cols || len(*last)+cell.Width > r.cols {
			mark := wraps
			if len(*last) < r.cols {
				*last = append(*last, uv.NewLine(r.cols-len(*last))...)
				mark = wrapsEarly
			}
			(*last)[r.cols-1].Link.Params = mark
			r.lines = append(r.lines, nil)
			last = &r.lines[len(r.lines)-1]
		}
		*last = append(*last, cell)
	}
}
