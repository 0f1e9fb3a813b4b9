package reader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// layout makes the rows of a page.
type layout struct {
	*Page
	text       strings.Builder
	foldsNamed map[string]int
	listDepth  int
	// given is the look of all text in the block that is being laid out.
	given look
	// isInside is set within a table or an aside, where nothing folds.
	isInside bool
}

func added(text string, l look) span { return span{text: text, width: widthOf(text), look: l, at: -1} }

func (l *layout) addRow(spans ...span) { l.rows = append(l.rows, row{spans: spans, leaf: -1}) }

func (l *layout) blocks(blocks []*surface.TextBlock, width int) {
	for i, block := range blocks {
		if i > 0 && (block.Apart || (block.Kind == surface.BlockAside) != (blocks[i-1].Kind == surface.BlockAside)) {
			l.addRow()
		}
		l.block(block, width)
	}
}

func (l *layout) block(block *surface.TextBlock, width int) {
	switch block.Kind {
	case surface.BlockParagraph:
		l.flow(block, min(width, widestProse), l.given)
	case surface.BlockHeading:
		l.heading(block, min(width, widestProse))
	case surface.BlockCode:
		l.code(block, width)
	case surface.BlockRule:
		l.flow(&surface.TextBlock{Node: block.Node, Anchors: block.Anchors, Runs: []surface.Inline{{Text: strings.Repeat("─", min(width, widestProse))}}}, width, faint)
	case surface.BlockItem:
		l.item(block, width)
	case surface.BlockQuote:
		l.indented(block, width, added("│ ", faint), added("│ ", faint))
	case surface.BlockIndent:
		l.indented(block, width, added("  ", 0), added("  ", 0))
	case surface.BlockTable:
		l.table(block, width)
	case surface.BlockAside:
		l.aside(block, width)
	case surface.BlockPopup:
		l.popup(block, width)
	default:
		l.blocks(block.Children, width)
	}
}

func (l *layout) heading(block *surface.TextBlock, width int) {
	from := len(l.rows)
	style := title
	if block.Level > 3 {
		style = strong
	}
	l.flow(block, width, style)
	if block.Level > 2 {
		return
	}
	widest := 0
	for _, r := range l.rows[from:] {
		widest = max(widest, r.width())
	}
	l.addRow(added(strings.Repeat([]string{"═", "─"}[max(block.Level-1, 0)], widest), accent))
}

func (r row) width() int {
	width := 0
	for _, s := range r.spans {
		width += s.width
	}
	return width
}

func (l *layout) item(block *surface.TextBlock, width int) {
	marker := []string{"• ", "◦ ", "- "}[l.listDepth%3]
	switch {
	case block.Unmarked && l.listDepth == 0:
		marker = ""
	case block.Unmarked:
		marker = "  "
	case block.Label != "":
		marker = block.Label + ". "
	}
	l.listDepth++
	first := added(marker, 0)
	l.indented(block, width, first, padding(first.width))
	l.listDepth--
}

// indented puts one span before a block's first row, and another before the rest.
func (l *layout) indented(block *surface.TextBlock, width int, first, rest span) {
	if width-first.width < narrowestText {
		l.blocks(block.Children, width)
		return
	}
	from := len(l.rows)
	l.blocks(block.Children, width-first.width)
	prefix := first
	for y := from; y < len(l.rows); y++ {
		l.rows[y].spans = slices.Insert(l.rows[y].spans, 0, prefix)
		prefix = rest
	}
}

func (l *layout) aside(block *surface.TextBlock, width int) {
	if l.isInside {
		l.blocks(block.Children, width)
		return
	}
	l.isInside = true
	defer func() { l.isInside = false }()
	links, leaves, hasTitle := survey(block)
	if leaves < shortestFold && links < 2*shortestFold || hasTitle && !l.hasMain() {
		l.blocks(block.Children, width)
		return
	}
	from := len(l.rows)
	label := &surface.TextBlock{Node: block.Node, Runs: []surface.Inline{{Text: block.Label}}}
	if links > 0 {
		label.Runs[0].Text += " (" + strconv.Itoa(links) + ")"
	}
	// The fold's sign is drawn over the indent.
	l.indented(&surface.TextBlock{Children: []*surface.TextBlock{label}}, max(width, narrowestText+2), padding(2), padding(2))
	l.indented(block, width, padding(2), padding(2))
	l.foldsNamed[block.Label]++
	l.rows[from].fold = &fold{key: block.Label + "\n" + strconv.Itoa(l.foldsNamed[block.Label]), length: len(l.rows) - from - 1}
}

func (l *layout) hasMain() bool {
	for leaf := range surface.Leaves(l.view.Document.Blocks) {
		if leaf.StartsMain {
			return true
		}
	}
	return false
}

// survey counts what an aside holds, and reports whether that includes a title.
func survey(aside *surface.TextBlock) (targets, leaves int, hasTitle bool) {
	var last *surface.Node
	for leaf := range surface.Leaves(aside.Children) {
		leaves++
		hasTitle = hasTitle || leaf.Kind == surface.BlockHeading && leaf.Level == 1
		for _, run := range leaf.Runs {
			if run.Target != nil && run.Target != last {
				targets++
				last = run.Target
			}
		}
	}
	return targets, leaves, hasTitle
}

func (l *layout) popup(block *surface.TextBlock, width int) {
	first := len(l.leaves)
	rule := strings.Repeat("─", max(min(width, widestProse)-1, 0))
	l.addRow(added("╭"+rule, accent))
	l.indented(block, width, added("│ ", accent), added("│ ", accent))
	l.addRow(added("╰"+rule, accent))
	if len(l.leaves) > first {
		l.popups = append(l.popups, popup{TextBlock: block, first: first, end: len(l.leaves)})
	}
}
