package atspi

import (
	"context"

	"github.com/action-tui/action/ax/internal/platform"
)

func (b *backend) RowTexts(ctx context.Context, grid *platform.Element, count int) ([][]string, error) {
	table := objectOf(grid)
	rows := make([]int, count)
	texts := make([][]string, count)
	for row := range rows {
		rows[row] = row
		texts[row] = make([]string, table.grid.Columns)
	}
	walk := table.scene.walker()
	wordless := walk.findWordlessParts(table)
	if err := walk.run(ctx); err != nil {
		return nil, table.scene.app.failure(err)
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
					if len(parts) != len(wordless[column]) || !wordless[column][i] {
						walk.get(part, "Accessible.Name", func(r reply) {
							names[i] = at[string](r, 0)
							*text = joinParts(names)
						})
					}
				}
			})
		}
		if len(wordless[column]) > 0 {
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
		return nil, table.scene.app.failure(err)
	}
	return texts, nil
}

// findWordlessParts learns, for each column that GTK 3 draws in parts, which of them
// are icons and the like. A column has the same parts in every row.
func (w *walker) findWordlessParts(table *object) [][]bool {
	wordless := make([][]bool, table.grid.Columns)
	if table.scene.toolkit != gtk3 || !table.states.has(stateManagesDescendants) {
		return wordless
	}
	w.eachCell(table, []int{0}, func(_, column int, cell ref) {
		w.call(cell, "Accessible.GetChildren", func(r reply) {
			parts := refsAt(r, 0)
			wordless[column] = make([]bool, len(parts))
			for i, part := range parts {
				w.call(part, "Accessible.GetInterfaces", func(faces reply) {
					w.get(part, "Accessible.Name", func(name reply) {
						wordless[column][i] = len(faces) > 0 && !facesAt(faces, 0).has(faceText) && at[string](name, 0) == ""
					})
				})
			}
		})
	})
	return wordless
}
