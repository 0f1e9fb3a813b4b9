package engine

import (
	"slices"

	"github.com/action-tui/action/surface"
)

// sheetValues returns the values of a sheet's rows, without the empty rows and columns at its ends.
func sheetValues(sheet *surface.Node) [][]string {
	height := 0
	width := 0
	rows := make([][]string, len(sheet.Children))
	for y, row := range sheet.Children {
		for x, cell := range row.Children {
			rows[y] = append(rows[y], cell.Value)
			if cell.Value != "" {
				height = y + 1
				width = max(width, x+1)
			}
		}
	}
	for y, row := range rows {
		rows[y] = slices.Clip(row[:min(width, len(row))])
	}
	return rows[:height]
}
