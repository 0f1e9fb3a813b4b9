package atspi

import (
	"context"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// choose makes the items the only selected ones of their container.
func (d *delivery) choose(ctx context.Context, items []*object) error {
	first := items[0]
	if first.isSheetCell() && first.ifaces.has(ifaceText) && len(items) == 1 {
		return d.moveCursor(ctx, first)
	}
	if first.table != nil {
		return d.chooseRows(ctx, items)
	}
	if box := first.swingCombobox(); box != nil {
		return d.chooseInSwing(ctx, box, first)
	}
	list := first.parent
	byAction := first.combobox() != nil || !list.ifaces.has(ifaceSelection) || first.page != nil && !list.states.has(stateMultiselectable)
	switch {
	case len(items) > 1 && (byAction || slices.ContainsFunc(items, func(item *object) bool { return item.parent != list })):
		return surface.Errorf(surface.ActionNotSupported, "the app offers no way to select these together").With("check", "supported")
	case byAction:
		return d.doAction(ctx, first, platform.Choose)
	}
	// Selection goes by position, so make sure that each position is still its item's.
	inPlace := true
	for _, item := range items {
		d.call(list.ref, "Accessible.GetChildAtIndex", func(r reply) { inPlace = inPlace && refAt(r, 0) == item.ref }, int32(item.index))
	}
	if err := d.run(ctx); err != nil {
		return err
	}
	switch {
	case !inPlace:
		return gone()
	case first.page != nil && first.tree.toolkit == chromium:
		return d.toggleOptions(ctx, list, items)
	case list.states.has(stateMultiselectable):
		return d.replaceSelection(ctx, list, items)
	}
	// GTK does not say whether a list takes several, and an app may react to an empty
	// selection. So it is cleared only once that has proved necessary.
	if err := d.selectChildren(ctx, list, items); err != nil {
		return err
	}
	var selected int32
	d.get(list.ref, "Selection.NSelectedChildren", into(&selected))
	if err := d.run(ctx); err != nil || int(selected) <= len(items) {
		return err
	}
	return d.replaceSelection(ctx, list, items)
}

func (d *delivery) replaceSelection(ctx context.Context, list *object, items []*object) error {
	if err := d.send(ctx, list.ref, "Selection.ClearSelection"); err != nil {
		return err
	}
	return d.selectChildren(ctx, list, items)
}

func (d *delivery) selectChildren(ctx context.Context, list *object, items []*object) error {
	for _, item := range items {
		if err := d.send(ctx, list.ref, "Selection.SelectChild", int32(item.index)); err != nil {
			return err
		}
	}
	return nil
}

// toggleOptions changes only what differs. Chromium toggles, and learns of the effect later.
func (d *delivery) toggleOptions(ctx context.Context, list *object, items []*object) error {
	methods := make([]string, len(list.children))
	for i, option := range list.children {
		d.call(option.ref, "Accessible.GetState", func(r reply) {
			switch wanted := slices.Contains(items, option); {
			case wanted == statesAt(r, 0).has(stateSelected):
			case wanted:
				methods[i] = "Selection.SelectChild"
			default:
				methods[i] = "Selection.DeselectChild"
			}
		})
	}
	err := d.run(ctx)
	for i, method := range methods {
		if method != "" && err == nil {
			err = d.send(ctx, list.ref, method, int32(list.children[i].index))
		}
	}
	return err
}

func (d *delivery) chooseRows(ctx context.Context, cells []*object) error {
	table := cells[0].table
	rows := make([]int32, len(cells))
	inPlace := make([]bool, len(cells))
	for i, cell := range cells {
		for cell.parent != cell.table {
			cell = cell.parent
		}
		rows[i] = int32(cell.index)
		d.call(table.ref, "Table.GetAccessibleAt", func(r reply) {
			cell.compare(d.batch, refAt(r, 0), &inPlace[i])
		}, rows[i], int32(cell.column))
	}
	before, err := d.ask(ctx, table.ref, "Table.GetSelectedRows")
	if err != nil {
		return err
	}
	if slices.Contains(inPlace, false) {
		return gone()
	}
	if table.isQtTree() {
		return d.chooseInQtTree(ctx, table, rows)
	}
	if err := d.sendRows(ctx, table, "Table.AddRowSelection", rows, at[[]int32](before, 0)); err != nil {
		return err
	}
	now, err := d.ask(ctx, table.ref, "Table.GetSelectedRows")
	if err != nil {
		return err
	}
	return d.sendRows(ctx, table, "Table.RemoveRowSelection", at[[]int32](now, 0), rows)
}

func (d *delivery) sendRows(ctx context.Context, table *object, method string, rows, except []int32) error {
	for _, row := range rows {
		if slices.Contains(except, row) {
			continue
		}
		if err := d.send(ctx, table.ref, method, row); err != nil {
			return err
		}
	}
	return nil
}
