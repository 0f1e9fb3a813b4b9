package macos

import (
	"context"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/macos/internal/axapi"
)

// rowsAtOnce bounds one message.
const rowsAtOnce = 500

// countRows makes a grid of a table that says how long it is. A page's table can hold any control, so it is read whole.
func (n *node) countRows(ctx context.Context) error {
	if !n.is("AXTable", "AXOutline") || n.page != nil {
		return nil
	}
	rows, err := n.element.Count(ctx, "AXRows")
	if rows < 0 {
		return err
	}
	columns, err := n.element.Count(ctx, "AXColumns")
	if err != nil {
		return err
	}
	n.grid = &platform.Grid{Rows: rows, Columns: max(columns, 1)}
	if platform.IsSheet(rows, columns) {
		return n.findView(ctx)
	}
	shown, err := n.element.Slice(ctx, "AXVisibleRows", 0, 1)
	if len(shown) == 0 {
		return err
	}
	first, err := shown[0].Read(ctx, "AXIndex")
	index, _ := first.Number("AXIndex")
	n.grid.Shown = int(index)
	return unlessGone(err)
}

// findView learns which rows and columns of a sheet are on screen.
func (n *node) findView(ctx context.Context) (err error) {
	n.grid.View = &platform.View{}
	n.grid.View.Rows, err = n.indexesOf(ctx, "AXVisibleRows")
	if err != nil {
		return err
	}
	n.grid.View.Columns, err = n.indexesOf(ctx, "AXVisibleColumns")
	return err
}

func (n *node) indexesOf(ctx context.Context, attribute string) ([]int, error) {
	// No screen shows more, though an app may call every line visible.
	const maxLines = 200
	lines, err := n.element.Slice(ctx, attribute, 0, maxLines)
	if err != nil {
		return nil, err
	}
	var indexes []int
	for _, line := range lines {
		values, err := line.Read(ctx, "AXIndex")
		if unlessGone(err) != nil {
			return nil, err
		}
		if index, told := values.Number("AXIndex"); told {
			indexes = append(indexes, int(index))
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes), nil
}

func (n *node) isSheetRow() bool {
	return n.is("AXRow") && n.parent != nil && n.parent.grid != nil && n.parent.grid.View != nil
}

func (n *node) cellsInView(ctx context.Context) ([]*axapi.Element, error) {
	return n.pick(ctx, "AXChildren", n.parent.grid.View.Columns)
}

// pick returns the elements of a list at the given positions, which are in order.
func (n *node) pick(ctx context.Context, attribute string, wanted []int) ([]*axapi.Element, error) {
	var picked []*axapi.Element
	for len(wanted) > 0 {
		run := 1
		for run < min(len(wanted), rowsAtOnce) && wanted[run] == wanted[0]+run {
			run++
		}
		elements, err := n.element.Slice(ctx, attribute, wanted[0], run)
		if err != nil {
			return nil, err
		}
		picked = append(picked, elements...)
		wanted = wanted[run:]
	}
	return picked, nil
}

func (b *backend) Rows(ctx context.Context, grid *platform.Element, rows []int) ([]*platform.Element, error) {
	return nodeOf(grid).readRows(ctx, rows, false)
}

func (b *backend) RowTexts(ctx context.Context, grid *platform.Element, count int) ([][]string, error) {
	rows, err := nodeOf(grid).readRows(ctx, platform.Indexes(0, count), true)
	texts := make([][]string, len(rows))
	for i, row := range rows {
		texts[i] = namesIn(row)
	}
	return texts, err
}

func namesIn(element *platform.Element) (names []string) {
	if element.Name != "" {
		names = append(names, element.Name)
	}
	for _, child := range element.Children {
		names = append(names, namesIn(child)...)
	}
	return names
}

// readRows leaves out the rows that have gone meanwhile.
func (n *node) readRows(ctx context.Context, wanted []int, namesOnly bool) ([]*platform.Element, error) {
	elements, err := n.pick(ctx, "AXRows", wanted)
	table := *n
	table.children = nil
	if err == nil {
		err = (&walker{seen: axapi.Set{}, namesOnly: namesOnly}).addChildren(ctx, &table, elements)
	}
	if err != nil {
		return nil, n.window.app.failure(err)
	}
	var rows []*platform.Element
	for _, row := range table.children {
		rows = append(rows, row.describe())
	}
	return rows, nil
}
