package macos

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf16"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/surface"
)

func (b *backend) Cells(ctx context.Context, sheet *platform.Element, query platform.CellQuery) ([]*platform.Element, error) {
	table := *nodeOf(sheet)
	table.grid = new(*table.grid)
	table.grid.View = &query.View
	rows, err := table.readRows(ctx, query.Rows, false)
	if err != nil {
		return nil, err
	}
	changed := surface.Refusef(surface.StableCheck, "the sheet changed while it was read").Suggest("Try again.")
	if len(rows) != len(query.Rows) {
		return nil, changed
	}
	for i, row := range rows {
		// Where merged cells leave a row short, positions say nothing about columns.
		if len(row.Children) != len(query.Columns) {
			continue
		}
		for j, cell := range row.Children {
			describeCell(cell, surface.Cell{Row: query.Rows[i], Column: query.Columns[j]})
		}
	}
	return rows, nil
}

func (n *node) isSheetCell() bool { return n.parent != nil && n.parent.isSheetRow() }

func describeCell(cell *platform.Element, place surface.Cell) {
	n := nodeOf(cell)
	cell.Cell = &platform.Cell{Cell: place}
	cell.Value = cmp.Or(n.values.Text("AXValue"), strings.Join(namesIn(&platform.Element{Children: cell.Children}), " "))
	if number, isNumber := n.values.Number("AXValue"); isNumber {
		cell.Value = platform.FormatNumber(number)
	}
	if cell.Value == "" && cell.Name != place.String() {
		cell.Value = cell.Name
	}
	cell.Children = nil
	if n.writable {
		cell.Can |= platform.SetText
	}
}

// Splice replaces a selection, which takes the style of the text that was there.
func (b *backend) Splice(ctx context.Context, element *platform.Element, splice platform.Splice) error {
	if _, err := b.ready(); err != nil {
		return err
	}
	n := nodeOf(element)
	a := n.window.app
	values, err := n.element.Read(ctx, "AXValue")
	if err != nil {
		return a.failure(err)
	}
	rest, fits := strings.CutPrefix(values.Text("AXValue"), splice.Before+splice.Old)
	if !fits {
		return platform.TextChanged()
	}
	if inserts, _ := n.element.Settable(ctx, "AXSelectedText"); !inserts {
		return notOffered("edit a part of")
	}
	length := func(text string) int64 { return int64(len(utf16.Encode([]rune(text)))) }
	part := mac.Range{Location: length(splice.Before), Length: length(splice.Old)}
	// The error code proves nothing, so the selection is read back.
	_ = n.element.Set(ctx, "AXSelectedTextRange", part)
	selection, err := n.element.Read(ctx, "AXSelectedTextRange")
	if err != nil {
		return a.failure(err)
	}
	if selection["AXSelectedTextRange"] != part {
		return notOffered("select a part of")
	}
	return a.resultOf(ctx, n.element.Set(ctx, "AXSelectedText", splice.New), func(ctx context.Context) bool {
		now, _ := n.element.Read(ctx, "AXValue")
		return now.Text("AXValue") == splice.Before+splice.New+rest
	})
}
