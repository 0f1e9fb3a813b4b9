package macos

import (
	"context"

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
	shown, err := n.element.Slice(ctx, "AXVisibleRows", 0, 1)
	if len(shown) == 0 {
		return err
	}
	first, err := shown[0].Read(ctx, "AXIndex")
	index, _ := first.Number("AXIndex")
	n.grid.Shown = int(index)
	return unlessGone(err)
}

func (b *backend) Rows(ctx context.Context, grid *platform.Element, rows []int) ([]*platform.Element, error) {
	return nodeOf(grid).readRows(ctx, rows, false)
}

func (b *backend) RowTexts(ctx context.Context, grid *platform.Element, count int) ([][]string, error) {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	rows, err := nodeOf(grid).readRows(ctx, all, true)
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
func (n *node) readRows(ctx context.Context, wanted []int, skim bool) ([]*platform.Element, error) {
	var rows []*platform.Element
	for len(wanted) > 0 {
		run := 1
		for run < min(len(wanted), rowsAtOnce) && wanted[run] == wanted[0]+run {
			run++
		}
		elements, err := n.element.Slice(ctx, "AXRows", wanted[0], run)
		table := *n
		table.children = nil
		if err == nil {
			err = (&walker{seen: axapi.Set{}, skim: skim}).adopt(ctx, &table, elements)
		}
		if err != nil {
			return nil, n.window.app.failure(err)
		}
		for _, row := range table.children {
			rows = append(rows, row.describe())
		}
		wanted = wanted[run:]
	}
	return rows, nil
}
