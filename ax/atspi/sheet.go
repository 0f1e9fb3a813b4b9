package atspi

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/action-tui/action/surface"
)

// viewFinder asks a sheet which of its cells are at points on the screen.
type viewFinder struct {
	calls         *batch
	sheet         *object
	rows, columns int
	err           error
}

func (o *object) isSheet() bool { return o.grid != nil && o.grid.View != nil }

// findView learns which rows and columns of a sheet are on screen.
func (o *object) findView(ctx context.Context) error {
	// More lines than fit at these sizes may have hidden ones among them.
	const lowRow, narrowColumn = 12, 40
	r := o.extents
	if r.W <= 2 || r.H <= 2 || !o.states.has(stateShowing) {
		return nil
	}
	f := &viewFinder{calls: o.tree.app.batch(readTimeout), sheet: o, rows: o.grid.Rows, columns: o.grid.Columns}
	cross, found := f.someCell(ctx)
	if !found {
		return f.err
	}
	o.grid.View.Rows = linesBetween(r.Y+1, r.Y+r.H-2, lowRow, func(y int) int {
		row, _ := f.cellAt(ctx, cross.X, y)
		return row
	})
	o.grid.View.Columns = linesBetween(r.X+1, r.X+r.W-2, narrowColumn, func(x int) int {
		_, column := f.cellAt(ctx, x, cross.Y)
		return column
	})
	return f.err
}

// linesBetween returns, in order, the rows or columns from one coordinate to another. lineAt is -1 where there is none.
// It asks for few points, and takes the lines between two of them as shown if they could fit there at the given size.
func linesBetween(from, to, size int, lineAt func(int) int) []int {
	var lines []int
	var search func(from, first, to, last int)
	search = func(from, first, to, last int) {
		low := min(first, last)
		high := max(first, last)
		switch {
		case high < 0:
		case low >= 0 && high-low <= max(1, (to-from)/size):
			for line := low; line <= high; line++ {
				lines = append(lines, line)
			}
		case to-from <= 1:
			lines = append(lines, low, high)
		default:
			middle := (from + to) / 2
			line := lineAt(middle)
			search(from, first, middle, line)
			search(middle, line, to, last)
		}
	}
	search(from, lineAt(from), to, lineAt(to))
	lines = slices.DeleteFunc(lines, func(line int) bool { return line < 0 })
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (f *viewFinder) ask(ctx context.Context, to ref, method string, args ...any) (r reply) {
	if f.err == nil {
		r, f.err = f.calls.ask(ctx, to, method, args...)
	}
	return r
}

// someCell returns a point on a cell. The sheet's rectangle may begin with headers, and end after its last cell.
func (f *viewFinder) someCell(ctx context.Context) (image.Point, bool) {
	const steps = 16
	whole := f.sheet.extents.Bounds().Inset(1)
	for step := range steps {
		point := whole.Min.Add(whole.Size().Mul(step).Div(steps))
		if row, _ := f.cellAt(ctx, point.X, point.Y); row >= 0 {
			return point, true
		}
	}
	return image.Point{}, false
}

func (f *viewFinder) cellAt(ctx context.Context, x, y int) (row, column int) {
	cell := refAt(f.ask(ctx, f.sheet.ref, "Component.GetAccessibleAtPoint", int32(x), int32(y), screenCoordinates), 0)
	if cell.isNull() {
		return -1, -1
	}
	index := at[int32](f.ask(ctx, cell, "Accessible.GetIndexInParent"), 0)
	if f.rows*f.columns <= math.MaxInt32 {
		row = int(at[int32](f.ask(ctx, f.sheet.ref, "Table.GetRowAtIndex", index), 0))
		column = int(at[int32](f.ask(ctx, f.sheet.ref, "Table.GetColumnAtIndex", index), 0))
		return row, column
	}
	// Calc has more cells than an index can count, so several share each. A name that fits the index settles which.
	name := at[string](f.ask(ctx, cell, "org.freedesktop.DBus.Properties.Get", "org.a11y.atspi.Accessible", "Name"), 0)
	if named, ok := surface.ParseCell(name); ok && int32(named.Row*f.columns+named.Column) == index {
		return named.Row, named.Column
	}
	extentsOf := func(cell ref) surface.Rect {
		return rectAt(f.ask(ctx, cell, "Component.GetExtents", screenCoordinates), 0)
	}
	place := extentsOf(cell)
	for whole := int(uint32(index)); whole < f.rows*f.columns && f.err == nil; whole += 1 << 32 {
		row = whole / f.columns
		column = whole % f.columns
		if extentsOf(refAt(f.ask(ctx, f.sheet.ref, "Table.GetAccessibleAt", int32(row), int32(column)), 0)) == place {
			return row, column
		}
	}
	return -1, -1
}
