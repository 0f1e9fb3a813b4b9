package ax

import (
	"context"
	"fmt"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

const (
	// A cell beyond the view is read in a block of this size, so that its row is the same at every read.
	blockRows, blockColumns = 60, 16
	// Calc takes longer over a cell the further it lies from the view, so past farRows the block is smaller.
	farRows, farBlockRows, farBlockColumns = 5000, 8, 3
)

func (p *pager) loadSheet(ctx context.Context, sheet *platform.Element, name string) (err error) {
	grid := sheet.Grid
	query := platform.CellQuery{View: *grid.View, Repeated: p.options.Followed}
	place, named := soughtCell(p.options.Seek)
	switch {
	case !named:
		p.cannotRead(fmt.Sprintf("%s shows only the cells in view (%s); a target such as cell:C999 reaches any other", name, corners(query.View)))
	case place.Row >= grid.Rows || place.Column >= grid.Columns:
		p.cannotRead(fmt.Sprintf("%s ends at %s", name, surface.Cell{Row: grid.Rows - 1, Column: grid.Columns - 1}))
	default:
		p.cannotRead(fmt.Sprintf("%s shows only the cells around %s", name, place))
		query = around(place, grid, query)
	}
	p.rows[sheet], err = p.backend.Cells(ctx, sheet, query)
	return err
}

func corners(view platform.View) string {
	if len(view.Rows) == 0 || len(view.Columns) == 0 {
		return "none"
	}
	first := surface.Cell{Row: view.Rows[0], Column: view.Columns[0]}
	return fmt.Sprintf("%s to %s", first, surface.Cell{Row: slices.Max(view.Rows), Column: slices.Max(view.Columns)})
}

// readingFor spares a read for one cell the menus, which are most of an office app's tree.
func readingFor(ctx context.Context, options surface.ObserveOptions) context.Context {
	if _, named := soughtCell(options.Seek); named && !options.Followed {
		return platform.WithoutMenus(ctx)
	}
	return ctx
}

// soughtCell needs the role, because words such as Tab1 name a cell too.
func soughtCell(seek *surface.Seek) (surface.Cell, bool) {
	if seek == nil || seek.Role != surface.RoleCell {
		return surface.Cell{}, false
	}
	return surface.ParseCell(seek.Exact)
}

// around turns a query for the view into one for a cell's row, or for a screenful if somebody is watching.
func around(place surface.Cell, grid *platform.Grid, query platform.CellQuery) platform.CellQuery {
	height := blockRows
	width := blockColumns
	isFar := len(query.Rows) > 0 && max(place.Row-query.Rows[0], query.Rows[0]-place.Row) > farRows
	query.Far = isFar
	if isFar {
		height = farBlockRows
		width = farBlockColumns
	}
	if isFar || !slices.Contains(query.Columns, place.Column) {
		first := place.Column - place.Column%width
		query.Columns = platform.Indexes(first, min(first+width, grid.Columns))
	}
	if query.Repeated {
		first := max(min(place.Row-height/2, grid.Rows-height), 0)
		query.Rows = platform.Indexes(first, min(first+height, grid.Rows))
		return query
	}
	query.Rows = []int{place.Row}
	query.Exact = &place
	return query
}

// nameCell names a cell of a sheet by its place. A name that the app gave it still matches.
func nameCell(node *surface.Node, cell *platform.Cell) {
	if cell == nil {
		return
	}
	node.Cell = &cell.Cell
	node.Formula = cell.Formula
	if node.Name != "" && node.Name != cell.String() {
		node.Spoken = new(node.Name)
	}
	node.Name = cell.String()
}

// sheetOf returns the sheet that holds a step's target.
func sheetOf(step surface.Step) *platform.Element {
	if sheet := viewOf(step.Observation.Tree, step.Target); sheet != nil {
		return originOf(sheet).element
	}
	return nil
}
