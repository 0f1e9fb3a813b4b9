package atspi

import (
	"context"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

const maxColumns = 256

// readGrid reads the size and headers of a table that keeps its cells in one flat list.
func (w *walker) readGrid(o *object) {
	grid := &platform.Grid{}
	o.grid = grid
	w.get(o.ref, "Table.NRows", func(rows reply) {
		w.get(o.ref, "Table.NColumns", func(columns reply) {
			grid.Rows = max(0, int(at[int32](rows, 0)))
			grid.Columns = max(0, int(at[int32](columns, 0)))
			if platform.IsSheet(grid.Rows, grid.Columns) {
				grid.View = &platform.View{}
				w.sheets = append(w.sheets, o)
			} else {
				w.readHeaders(o)
			}
		})
	})
}

func (w *walker) readHeaders(o *object) {
	const fewRows = 20
	o.grid.Clipped = o.grid.Columns > maxColumns
	o.grid.Columns = min(o.grid.Columns, maxColumns)
	if o.grid.Rows > fewRows {
		w.findShownRow(o)
	}
	if o.role == roleList {
		return
	}
	for column := range o.grid.Columns {
		w.call(o.ref, "Table.GetColumnHeader", func(r reply) { w.addChild(o, refAt(r, 0), column) }, int32(column))
	}
}

func (o *object) headingOf(column int) string {
	if i := slices.IndexFunc(o.children, func(header *object) bool { return header.index == column }); i >= 0 {
		return o.children[i].name
	}
	return ""
}

func (w *walker) findShownRow(o *object) {
	if !o.states.has(stateShowing) {
		return
	}
	r := o.extents
	w.call(o.ref, "Component.GetAccessibleAtPoint", func(hit reply) {
		if cell := refAt(hit, 0); !cell.isNull() {
			w.call(cell, "Accessible.GetIndexInParent", func(index reply) {
				w.call(o.ref, "Table.GetRowAtIndex", func(row reply) { o.grid.Shown = int(at[int32](row, 0)) }, at[int32](index, 0))
			})
		}
	}, int32(r.X+min(r.W/2, 40)), int32(r.Y+r.H/2), screenCoordinates)
}

// eachCell finds every cell of the rows.
func (w *walker) eachCell(table *object, rows []int, then func(at, column int, cell ref)) {
	grid := table.grid
	lookUp := func(i, column int, found func(ref)) {
		w.call(table.ref, "Table.GetAccessibleAt", func(r reply) { found(refAt(r, 0)) }, int32(rows[i]), int32(column))
	}
	if table.tree.toolkit != gtk3 || len(rows) < grid.Rows || grid.Clipped {
		w.lookUpRows(len(rows), platform.Indexes(0, grid.Columns), lookUp, then)
		return
	}
	// GTK 3 hands out all cells in one reply, after a row of headers.
	w.call(table.ref, "Accessible.GetChildren", func(r reply) {
		cells := refsAt(r, 0)
		if len(cells) != (grid.Rows+1)*grid.Columns {
			w.lookUpRows(len(rows), platform.Indexes(0, grid.Columns), lookUp, then)
			return
		}
		for i, row := range rows {
			for column, cell := range cells[(row+1)*grid.Columns:][:grid.Columns] {
				then(i, column, cell)
			}
		}
	})
}

// lookUpRows looks cells up a few rows at a time, so that the queue stays short.
func (w *walker) lookUpRows(count int, columns []int, lookUp func(int, int, func(ref)), then func(int, int, ref)) {
	next := 0
	var feed func()
	feed = func() {
		if next == count {
			return
		}
		i := next
		next++
		for _, column := range columns {
			lookUp(i, column, func(cell ref) {
				if !cell.isNull() {
					then(i, column, cell)
				}
				if column == columns[0] {
					feed()
				}
			})
		}
	}
	for range inFlight {
		feed()
	}
}

// visitGTK3Cell is visit for the cells of a tree view, which are all of one
// kind and so cost half the calls. Only a cell without text has parts.
func (w *walker) visitGTK3Cell(cell *object) {
	const rowsOnAScreen = 150
	w.seen[cell.ref] = true
	cell.role = roleTableCell
	cell.ifaces = ifaceAction | ifaceComponent
	whole := cell.parent == cell.table
	if distance := cell.index - cell.table.grid.Shown; whole && max(distance, -distance) < rowsOnAScreen {
		w.readExtents(cell)
	}
	w.call(cell.ref, "Accessible.GetState", func(r reply) { cell.states = statesAt(r, 0) })
	w.get(cell.ref, "Accessible.Name", func(r reply) {
		cell.name = at[string](r, 0)
		if cell.name != "" {
			return
		}
		w.readAction(cell)
		if whole {
			w.call(cell.ref, "Accessible.GetChildren", func(r reply) {
				for i, part := range refsAt(r, 0) {
					cell.children = append(cell.children, cell.child(part, i))
					w.visitGTK3Cell(cell.children[i])
				}
			})
		}
	})
}

func (b *backend) Rows(ctx context.Context, grid *platform.Element, rows []int) ([]*platform.Element, error) {
	table := objectOf(grid)
	walk := table.tree.walker()
	cells := make([][]*object, len(rows))
	visit := walk.visit
	if table.tree.toolkit == gtk3 && table.states.has(stateManagesDescendants) {
		visit = walk.visitGTK3Cell
	}
	adopt := func(i, column int, target ref) {
		if !walk.seen[target] {
			cell := table.child(target, rows[i])
			cell.table = table
			cell.heading = table.headingOf(column)
			cell.column = column
			cells[i] = append(cells[i], cell)
			visit(cell)
		}
	}
	walk.eachCell(table, rows, adopt)
	if err := walk.run(ctx); err != nil {
		return nil, table.tree.app.failure(err)
	}
	return rowElements(cells), nil
}

func rowElements(cells [][]*object) []*platform.Element {
	elements := make([]*platform.Element, 0, len(cells))
	for _, row := range cells {
		slices.SortFunc(row, func(a, b *object) int { return a.column - b.column })
		row = slices.DeleteFunc(row, func(cell *object) bool { return cell.states.has(stateDefunct) })
		switch {
		case len(row) == 1 && row[0].role != roleTableCell:
			elements = append(elements, row[0].element())
		case len(row) > 0:
			elements = append(elements, rowElement(row, nil))
		}
	}
	return elements
}

// rowElement makes a row for a table that has only cells. Actions on it go to its first cell.
// If only that cell was read again, width is the row's earlier rectangle.
func rowElement(cells []*object, width *surface.Rect) *platform.Element {
	first := cells[0].element()
	row := &platform.Element{
		Handle: first.Handle + "#row", Role: surface.RoleRow, Native: cells[0], KeepsCursor: first.KeepsCursor,
		Can: cells[0].abilities() & (platform.Choose | platform.Confirm | platform.Disclose),
	}
	for _, cell := range cells {
		element := cell.element()
		row.Rect = union(row.Rect, element.Rect)
		element.States = slices.DeleteFunc(element.States, belongsToRow)
		row.Children = append(row.Children, element)
	}
	if row.Rect != nil && width != nil {
		row.Rect.X = width.X
		row.Rect.W = width.W
	}
	row.States = slices.DeleteFunc(first.States, func(state surface.State) bool {
		return !belongsToRow(state) && state != surface.StateSelected && state != surface.StateDisabled &&
			(state != surface.StateOffscreen || row.Rect != nil)
	})
	return row
}

func belongsToRow(state surface.State) bool {
	return state == surface.StateExpanded || state == surface.StateCollapsed
}

// union widens a row to take in a cell.
func union(row, cell *surface.Rect) *surface.Rect {
	switch {
	case cell == nil:
		return row
	case row == nil:
		return new(*cell)
	}
	left := min(row.X, cell.X)
	return &surface.Rect{X: left, Y: row.Y, W: max(row.X+row.W, cell.X+cell.W) - left, H: row.H}
}
