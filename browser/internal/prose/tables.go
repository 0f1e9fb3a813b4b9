package prose

import (
	"slices"

	"github.com/action-tui/action/surface"
)

// mostColumns bounds what one cell can span.
const mostColumns = 64

// settleTable returns a table with its caption before it, or the content of one that only lays the page out.
func (b *builder) settleTable(table *surface.TextBlock) []*surface.TextBlock {
	var loose, rows []*surface.TextBlock
	for _, child := range table.Children {
		if child.Kind != surface.BlockRow {
			loose = append(loose, child)
			continue
		}
		for i, cell := range child.Children {
			if cell.Kind != surface.BlockCell {
				child.Children[i] = &surface.TextBlock{Kind: surface.BlockCell, Span: 1, Children: []*surface.TextBlock{cell}}
			}
		}
		child.Header = len(rows) == 0 && namesColumns(child)
		rows = append(rows, child)
	}
	if !holdsData(rows) {
		for _, row := range rows {
			loose = append(loose, unwrap(row)...)
		}
		return loose
	}
	b.fillSpans(rows)
	table.Children = rows
	return append(loose, table)
}

func namesColumns(row *surface.TextBlock) bool {
	isData := func(cell *surface.TextBlock) bool { return !cell.Header && len(cell.Children) > 0 }
	return !slices.ContainsFunc(row.Children, isData) && slices.ContainsFunc(row.Children, func(cell *surface.TextBlock) bool { return cell.Header })
}

func holdsData(rows []*surface.TextBlock) bool {
	if len(rows) > 0 && rows[0].Header {
		return true
	}
	full := 0
	widest := 0
	for _, row := range rows {
		if slices.ContainsFunc(row.Children, holdsStructure) {
			return false
		}
		if len(row.Children) > widest {
			widest = len(row.Children)
			full = 0
		}
		if len(row.Children) == widest {
			full++
		}
	}
	return widest > 1 && full > 1 && 2*full > len(rows)
}

// holdsStructure reports a cell with more in it than a value has.
func holdsStructure(cell *surface.TextBlock) bool {
	const mostBlocks = 6
	return len(cell.Children) > mostBlocks || slices.ContainsFunc(cell.Children, func(child *surface.TextBlock) bool {
		return child.Kind == surface.BlockTable || child.Kind == surface.BlockHeading || child.Kind == surface.BlockAside || child.Kind == surface.BlockCode
	})
}

// unwrap returns what a row's cells hold. Cells of one paragraph each make one line.
func unwrap(row *surface.TextBlock) []*surface.TextBlock {
	var blocks []*surface.TextBlock
	isLine := true
	for _, cell := range row.Children {
		blocks = append(blocks, cell.Children...)
		isLine = isLine && (len(cell.Children) == 0 || len(cell.Children) == 1 && cell.Children[0].Kind == surface.BlockParagraph)
	}
	if !isLine || len(blocks) < 2 {
		return blocks
	}
	// The last one stays, since the builder may still mark it as the end of something.
	last := blocks[len(blocks)-1]
	var runs []surface.Inline
	for _, block := range blocks[:len(blocks)-1] {
		runs = append(append(runs, block.Runs...), surface.Inline{Text: " "})
		last.Anchors = append(last.Anchors, block.Anchors...)
		last.StartsMain = last.StartsMain || block.StartsMain
	}
	last.Runs = append(runs, last.Runs...)
	last.Node = row.Node
	return []*surface.TextBlock{last}
}

// fillSpans puts an empty cell wherever one from a row above reaches down.
func (b *builder) fillSpans(rows []*surface.TextBlock) {
	if len(b.spans) == 0 {
		return
	}
	// takenUntil has, for a column, the first row in which it is free again.
	takenUntil := map[int]int{}
	for y, row := range rows {
		var cells []*surface.TextBlock
		x := 0
		for _, cell := range row.Children {
			for ; takenUntil[x] > y; x++ {
				cells = append(cells, &surface.TextBlock{Kind: surface.BlockCell, Span: 1})
			}
			cells = append(cells, cell)
			for range cell.Span {
				takenUntil[x] = y + b.spans[cell]
				x++
			}
		}
		row.Children = cells
	}
}
