// Package canvas draws text into a grid of cells. Hints and menus lie over other
// content, which is simple with cells and fragile with strings.
package canvas

import (
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Canvas is a rectangle of a grid. Drawing outside it does nothing.
type Canvas struct {
	rows [][]Cell
	// X and Y place the rectangle in the grid.
	X, Y, W, H int
}

var blank = Cell{Text: " ", Width: 1}

// New returns a blank grid.
func New(width, height int) Canvas {
	c := Canvas{W: max(width, 0), H: max(height, 0)}
	for range c.H {
		c.rows = append(c.rows, make([]Cell, c.W))
	}
	c.Clear()
	return c
}

// Sub returns the part of a rectangle that lies inside the canvas.
func (c Canvas) Sub(x, y, width, height int) Canvas {
	part := image.Rect(0, 0, max(width, 0), max(height, 0)).Add(image.Pt(c.X+x, c.Y+y)).Intersect(c.Bounds())
	return Canvas{rows: c.rows, X: part.Min.X, Y: part.Min.Y, W: part.Dx(), H: part.Dy()}
}

// Row returns one row.
func (c Canvas) Row(y int) Canvas { return c.Sub(0, y, c.W, 1) }

// Inset leaves out columns on the left and the right.
func (c Canvas) Inset(left, right int) Canvas { return c.Sub(left, 0, c.W-left-right, c.H) }

// SplitTop returns the first rows, and the rest.
func (c Canvas) SplitTop(rows int) (top, rest Canvas) {
	rows = max(rows, 0)
	return c.Sub(0, 0, c.W, rows), c.Sub(0, rows, c.W, c.H-rows)
}

// SplitBottom returns all but the last rows, and those.
func (c Canvas) SplitBottom(rows int) (rest, bottom Canvas) { return c.SplitTop(c.H - rows) }

// SplitLeft returns the first columns, and the rest.
func (c Canvas) SplitLeft(columns int) (left, rest Canvas) {
	return c.Sub(0, 0, columns, c.H), c.Inset(columns, 0)
}

// Bounds returns the rectangle in the grid's coordinates.
func (c Canvas) Bounds() image.Rectangle { return image.Rect(c.X, c.Y, c.X+c.W, c.Y+c.H) }

// Clear blanks the rectangle.
func (c Canvas) Clear() {
	for y := range c.H {
		for x := range c.W {
			c.set(x, y, blank)
		}
	}
}

// Rule fills a row with one character.
func (c Canvas) Rule(y int, style *Style, character string) {
	c.Put(0, y, Text(style, strings.Repeat(character, c.W)))
}

// Put draws a line, cut to fit, and returns the column after it.
func (c Canvas) Put(x, y int, line Line) int {
	if y < 0 || y >= c.H || x < 0 {
		return x
	}
	for _, cell := range line.Cut(c.W - x) {
		for rest := 1; rest < cell.Width; rest++ {
			c.set(x+rest, y, blank)
		}
		c.set(x, y, cell)
		for rest := 1; rest < cell.Width; rest++ {
			c.rows[c.Y+y][c.X+x+rest] = Cell{}
		}
		x += cell.Width
	}
	return x
}

// PutLines draws lines from the top.
func (c Canvas) PutLines(lines []Line) {
	for y, line := range lines[:min(len(lines), c.H)] {
		c.Put(0, y, line)
	}
}

// PutEnds draws one line on the left of a row and one on the right. The right
// one gives way first, down to keep columns, and is left out where it would say nothing.
func (c Canvas) PutEnds(y int, left, right Line, keep int) {
	const gap, useful = 2, 5
	room := max(c.W-left.Width()-gap, min(keep, c.W/2))
	if room < min(right.Width(), useful) || len(right) == 0 {
		c.Put(0, y, left)
		return
	}
	right = right.Cut(room)
	c.Put(0, y, left.Cut(c.W-right.Width()-1))
	c.Put(c.W-right.Width(), y, right)
}

// Restyle changes the style of what has been drawn.
func (c Canvas) Restyle(change func(*Style)) {
	for y := range c.H {
		Line(c.rows[c.Y+y][c.X : c.X+c.W]).Restyle(change)
	}
}

// set also blanks the other half of a wide character that it cuts into.
func (c Canvas) set(x, y int, cell Cell) {
	row, at := c.rows[c.Y+y], c.X+x
	if row[at].Width != 1 {
		start := at
		for start > 0 && row[start].Width == 0 {
			start--
		}
		for end := start + row[start].Width; start < end; start++ {
			row[start] = blank
		}
	}
	row[at] = cell
}

// String returns the whole grid, with SGR sequences.
func (c Canvas) String() string {
	var text strings.Builder
	for y, row := range c.rows {
		if y > 0 {
			text.WriteByte('\n')
		}
		for len(row) > 0 && row[len(row)-1].Text == " " && row[len(row)-1].Style == nil {
			row = row[:len(row)-1]
		}
		var pen *Style
		for _, cell := range row {
			if cell.Width > 0 && cell.Style != pen {
				text.WriteString(ansi.ResetStyle)
				if pen = cell.Style; pen != nil {
					text.WriteString(pen.String())
				}
			}
			text.WriteString(cell.Text)
		}
		if pen != nil {
			text.WriteString(ansi.ResetStyle)
		}
	}
	return text.String()
}
