package atspi

import (
	"context"
	"image"
	"slices"

	"github.com/action-tui/action/surface"
)

func (o *object) isQtTree() bool { return o.tree.toolkit == qt && o.role.aria() == "tree" }

// keepsCursor reports an item of a Qt view. Selecting one through accessibility leaves the view's current item as it is.
func (o *object) keepsCursor() bool {
	return o.tree.toolkit == qt && o.table != nil && !o.table.isSheet() && o.combobox() == nil
}

// compare stores whether a ref stands for this cell. A Qt tree makes a new object
// whenever it is asked for a cell, and each follows its item as the rows move.
func (o *object) compare(calls *batch, other ref, same *bool) {
	*same = other == o.ref
	if !*same && !other.isNull() && o.table.isQtTree() {
		o.compareByPlace(calls, other, same)
	}
}

// compareByPlace is for a table that has several objects for one cell.
func (o *object) compareByPlace(calls *batch, other ref, same *bool) {
	calls.get(other, "Accessible.Parent", func(parent reply) {
		calls.call(other, "Accessible.GetIndexInParent", func(its reply) {
			calls.call(o.ref, "Accessible.GetIndexInParent", func(own reply) {
				*same = refAt(parent, 0) == o.table.ref && len(own) > 0 && len(its) > 0 && at[int32](own, 0) == at[int32](its, 0)
			})
		})
	})
}

// isUnderHeader reports a point of a cell that has scrolled behind the column headers. Qt still finds the cell there.
func (o *object) isUnderHeader(point image.Point) bool {
	return o.keepsCursor() && slices.ContainsFunc(o.table.children, func(header *object) bool {
		return header.states.has(stateShowing) && point.In(header.extents.Bounds())
	})
}

// chooseInQtTree allows for two ways of counting. Rows are selected by their place
// on screen, but listed and unselected by their place under their parent.
func (d *delivery) chooseInQtTree(ctx context.Context, tree *object, rows []int32) error {
	for _, clears := range []bool{true, false} {
		selected := make([]int32, 0, len(rows))
		for _, row := range rows {
			d.call(tree.ref, "Table.IsRowSelected", func(r reply) {
				if at[bool](r, 0) {
					selected = append(selected, row)
				}
			}, row)
		}
		if err := d.run(ctx); err != nil {
			return err
		}
		if err := d.sendRows(ctx, tree, "Table.AddRowSelection", rows, selected); err != nil {
			return err
		}
		r, err := d.ask(ctx, tree.ref, "Table.GetSelectedRows")
		listed := at[[]int32](r, 0)
		if err != nil || len(listed) <= len(rows) {
			return err
		}
		if clears {
			for _, row := range listed {
				d.call(tree.ref, "Table.RemoveRowSelection", func(reply) {}, row)
			}
			d.sent = true
			if err := d.run(ctx); err != nil {
				return err
			}
		}
	}
	return surface.Errorf(surface.VerifyFailed, "the row is selected, but Qt offers no way to unselect the nested rows that were").
		After(surface.Delivered).Suggest("Click a row that is in view first.")
}
