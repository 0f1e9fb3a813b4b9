package mirror

import (
	"bytes"
	"strconv"
	"unicode"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// A row that wraps is marked in its last cell, so that the mark scrolls and is erased with the row. The mark goes in
// the cell's link parameters, which are free because a program's own are dropped.
const (
	wraps = "wraps"
	// wrapsEarly is on a cell that a wide character did not fit in.
	wrapsEarly = "early"
)

const longestCluster = 64

// text prints up to a row of ASCII, or one other character, and returns its length.
func (m *Mirror) text(data []byte) int {
	if data[0] < utf8.RuneSelf {
		x := m.makeRoom(1)
		count := 1
		for count < min(len(data), m.cols-x) && data[count] >= ' ' && data[count] < ansi.DEL {
			count++
		}
		m.put(data[:count], x, count)
		m.repeatable = append(m.repeatable[:0], data[count-1])
		return count
	}
	if !utf8.FullRune(data) {
		m.scanner.partial = bytes.Clone(data)
		return len(data)
	}
	cluster, cells, size := firstCluster(data)
	if cells > 0 {
		m.put(cluster, m.makeRoom(cells), cells)
		m.repeatable = append(m.repeatable[:0], cluster...)
	} else {
		m.combine(cluster)
	}
	return size
}

// firstCluster returns what is shown for the first size bytes: nothing for a control character.
func firstCluster(data []byte) (cluster []byte, cells, size int) {
	r, size := utf8.DecodeRune(data)
	if r == utf8.RuneError {
		return []byte("\uFFFD"), 1, size
	}
	if unicode.IsControl(r) {
		return nil, 0, size
	}
	for size < min(len(data), longestCluster) && data[size] >= utf8.RuneSelf {
		next, length := utf8.DecodeRune(data[size:])
		if next == utf8.RuneError {
			break
		}
		size += length
	}
	cluster, cells = ansi.FirstGraphemeCluster(data[:size], ansi.GraphemeWidth)
	return cluster, min(cells, 2), len(cluster)
}

// makeRoom wraps if the cells do not fit on the row, and returns the column they start at.
func (m *Mirror) makeRoom(cells int) int {
	x, y := m.cursor()
	switch {
	case x+cells <= m.cols:
		return x
	case m.modes.noWrap:
		m.grid.moveTo(m.cols-cells, y)
		return m.cols - cells
	case x < m.cols:
		m.grid.SetCell(x, y, nil)
		m.grid.markRow(y, wrapsEarly)
	default:
		m.grid.markRow(y, wraps)
	}
	m.move("\r\n")
	return 0
}

func (g *grid) markRow(y int, mark string) {
	if last := g.CellAt(g.Width()-1, y); last != nil {
		last.Link.Params = mark
	}
}

func (m *Mirror) put(text []byte, x, cells int) {
	if m.modes.insert {
		m.grid.send("\x1b[" + strconv.Itoa(cells) + "@")
	}
	_, _ = m.grid.Write(text)
	m.grid.full = x+cells >= m.cols
}

// combine adds an accent to the character before the cursor.
func (m *Mirror) combine(marks []byte) {
	x, y := m.cursor()
	for _, cell := range []*uv.Cell{m.grid.CellAt(x-1, y), m.grid.CellAt(x-2, y)} {
		if cell != nil && cell.Width > 0 {
			if len(cell.Content)+len(marks) <= longestCluster {
				cell.Content += string(marks)
			}
			return
		}
	}
}

// move sends a sequence that may move the cursor or scroll.
func (m *Mirror) move(sequence string) {
	m.grid.send(sequence)
	m.grid.full = false
	if m.grid == m.main {
		for _, line := range m.main.Scrollback().Lines() {
			m.history.add(rowOf(line))
		}
	}
	m.grid.ClearScrollback()
}
