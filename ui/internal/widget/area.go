package widget

import (
	"image"
	"strings"

	"charm.land/lipgloss/v2"
	uv "github.com/charmbracelet/ultraviolet"
)

// Area is a rectangle of a frame's canvas. Drawing outside it does nothing.
type Area struct {
	frame         *Frame
	ignoresClicks bool
	X, Y, W, H    int
}

// Bounds returns the rectangle in the screen's coordinates.
func (a Area) Bounds() image.Rectangle { return image.Rect(a.X, a.Y, a.X+a.W, a.Y+a.H) }

// Sub returns the part of a rectangle that lies inside the area.
func (a Area) Sub(x, y, width, height int) Area {
	part := uv.Rect(a.X+x, a.Y+y, max(width, 0), max(height, 0)).Intersect(a.Bounds())
	return Area{frame: a.frame, ignoresClicks: a.ignoresClicks, X: part.Min.X, Y: part.Min.Y, W: part.Dx(), H: part.Dy()}
}

// Row returns one row.
func (a Area) Row(y int) Area { return a.Sub(0, y, a.W, 1) }

// Inset leaves out columns on the left and the right.
func (a Area) Inset(left, right int) Area { return a.Sub(left, 0, a.W-left-right, a.H) }

// SplitTop returns the first rows, and the rest.
func (a Area) SplitTop(rows int) (top, rest Area) {
	rows = max(rows, 0)
	return a.Sub(0, 0, a.W, rows), a.Sub(0, rows, a.W, a.H-rows)
}

// SplitBottom returns all but the last rows, and those.
func (a Area) SplitBottom(rows int) (rest, bottom Area) { return a.SplitTop(a.H - rows) }

// SplitLeft returns the first columns, and the rest.
func (a Area) SplitLeft(columns int) (left, rest Area) {
	return a.Sub(0, 0, columns, a.H), a.Inset(columns, 0)
}

// Clear blanks the area.
func (a Area) Clear() { lipgloss.NewLayer("").Draw(a.frame.canvas, a.Bounds()) }

// Put draws a line, cut to fit, and returns the column after it.
func (a Area) Put(x, y int, line Line) int {
	if y < 0 || y >= a.H || x < 0 {
		return x
	}
	for _, cell := range line.Cut(a.W - x) {
		if cell.Width > 1 {
			// The canvas mends only the wide character under the first column.
			a.frame.canvas.SetCell(a.X+x+cell.Width-1, a.Y+y, nil)
		}
		a.frame.canvas.SetCell(a.X+x, a.Y+y, &uv.Cell{Content: cell.Text, Style: valueOf(cell.Style), Width: cell.Width})
		x += cell.Width
	}
	return x
}

// PutLines draws lines from the top.
func (a Area) PutLines(lines []Line) {
	for y, line := range lines[:min(len(lines), a.H)] {
		a.Put(0, y, line)
	}
}

// PutEnds draws one line on the left of the first row and one on the right. The right
// one gives way first, down to keep columns, and is left out where it would say nothing.
func (a Area) PutEnds(left, right Line, keep int) {
	const gap, useful = 2, 5
	room := max(a.W-left.Width()-gap, min(keep, a.W/2))
	if room < min(right.Width(), useful) || len(right) == 0 {
		a.Put(0, 0, left)
		return
	}
	right = right.Cut(room)
	a.Put(0, 0, left.Cut(a.W-right.Width()-1))
	a.Put(a.W-right.Width(), 0, right)
}

// putView draws what a Bubbles component has rendered.
func (a Area) putView(view string) {
	for y, row := range strings.Split(view, "\n") {
		a.Put(0, y, Styled(strings.TrimRight(row, " ")))
	}
}

// Layer makes a line ready for Overlay.
func (l Line) Layer(x, y int) *lipgloss.Layer { return lipgloss.NewLayer(l.render()).X(x).Y(y) }

// Overlay lays layers, placed in the screen's coordinates, over what has been drawn.
func (a Area) Overlay(layers ...*lipgloss.Layer) {
	lipgloss.NewCompositor(layers...).Draw(a.frame.canvas, a.Bounds())
}
