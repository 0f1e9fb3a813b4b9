package atspi

import (
	"context"

	"github.com/action-tui/action/ax/internal/platform"
)

func (b *backend) RowTexts(ctx context.Context, grid *platform.Element, count int) ([][]string, error) {
	table := objectOf(grid)
	rows := platform.Indexes(0, count)
	texts := make([][]string, count)
	for row := range rows {
		texts[row] = make([]string, table.grid.Columns)
	}
	walk := table.tree.walker()
	textless := walk.findTextlessParts(table)
	if err := walk.run(ctx); err != nil {
		return nil, table.tree.app.failure(err)
	}
	walk.eachCell(table, rows, func(row, column int, cell ref) {
		text := &texts[row][column]
		readParts := func() {
			walk.call(cell, "Accessible.GetChildren", func(r reply) {
				parts := refsAt(r, 0)
				if len(parts) == 0 {
					// It may be a checkbox, which is named after its column.
					*text = table.headingOf(column)
				}
				names := make([]string, len(parts))
				for i, part := range parts {
					if len(parts) != len(textless[column]) || !textless[column][i] {
						walk.get(part, "Accessible.Name", func(r reply) {
							names[i] = at[string](r, 0)
							*text = joinParts(names)
						})
					}
				}
			})
		}
		if len(textless[column]) > 0 {
			readParts()
			return
		}
		walk.get(cell, "Accessible.Name", func(r reply) {
			*text = at[string](r, 0)
			if *text == "" {
				readParts()
			}
		})
	})
	if err := walk.run(ctx); err != nil {
		return nil, table.tree.app.failure(err)
	}
	return texts, nil
}

// findTextlessParts finds the parts of each GTK 3 column that have no text, such as icons.
// A column has the same parts in every row, so the first row is enough.
func (w *walker) findTextlessParts(table *object) [][]bool {
	textless := make([][]bool, table.grid.Columns)
	if table.tree.toolkit != gtk3 || !table.states.has(stateManagesDescendants) {
		return textless
	}
	w.eachCell(table, []int{0}, func(_, column int, cell ref) {
		w.call(cell, "Accessible.GetChildren", func(r reply) {
			parts := refsAt(r, 0)
			textless[column] = make([]bool, len(parts))
			for i, part := range parts {
				w.call(part, "Accessible.GetInterfaces", func(ifaces reply) {
					w.get(part, "Accessible.Name", func(name reply) {
						textless[column][i] = len(ifaces) > 0 && !ifacesAt(ifaces, 0).has(ifaceText) && at[string](name, 0) == ""
					})
				})
			}
		})
	})
	return textless
}
