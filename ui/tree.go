package ui

import (
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// tree shows a view as an outline that folds.
type tree struct {
	view  *engine.View
	items []item
	index map[*surface.Node]int
	// rows are the items that the filter and the folds leave, in order.
	rows []int
	// fresh is set until the first drawing, which keeps the cursor at its height on the screen.
	fresh bool
}

func newTree(view *engine.View) *tree {
	t := &tree{view: view, items: newOutline(view), fresh: true}
	t.index = make(map[*surface.Node]int, len(t.items))
	for at, it := range t.items {
		t.index[it.node] = at
	}
	return t
}

func (t *tree) folded(v *viewer, at int) bool {
	it := &t.items[at]
	if it.key == "" || len(v.query.runes) > 0 {
		return false
	}
	if closed, chosen := v.folds[it.key]; chosen {
		return closed
	}
	return it.closed
}

func (t *tree) arrange(v *viewer) (best *surface.Node) {
	t.rows = t.rows[:0]
	if len(v.query.runes) == 0 {
		for at := 0; at < len(t.items); at++ {
			if t.rows = append(t.rows, at); t.folded(v, at) {
				at = t.items[at].end - 1
			}
		}
		return nil
	}
	match, kept, bestScore := fuzzy.Filter(v.query.String()), make([]bool, len(t.items)), 0
	for at := range t.items {
		score := match(t.items[at].search)
		if score == 0 {
			continue
		}
		// Between equals, a control that works beats the text that mentions it.
		if score *= 2; t.items[at].node.Role.IsTarget() && usable(t.items[at].node) {
			score++
		}
		if score > bestScore {
			best, bestScore = t.items[at].node, score
		}
		for up := at; up >= 0 && !kept[up]; up = t.items[up].parent {
			kept[up] = true
		}
	}
	for at, keep := range kept {
		if keep {
			t.rows = append(t.rows, at)
		}
	}
	return best
}

func usable(node *surface.Node) bool {
	return !node.Is(surface.StateDisabled) && !node.Is(surface.StateCovered)
}

// start prefers the field that has the window's focus, then the first field, then the first control.
func (t *tree) start() *surface.Node {
	for _, wanted := range []func(*surface.Node) bool{
		func(n *surface.Node) bool { return n.Is(surface.StateFocused) && n.Takes(surface.Fill) },
		func(n *surface.Node) bool { return n.Takes(surface.Fill) && usable(n) && !n.Is(surface.StateOffscreen) },
		func(n *surface.Node) bool { return n.Role.IsTarget() && usable(n) },
		func(*surface.Node) bool { return true },
	} {
		for _, at := range t.rows {
			if wanted(t.items[at].node) {
				return t.items[at].node
			}
		}
	}
	return nil
}

// row returns where the selection is, if it has a row.
func (t *tree) row(v *viewer) (int, bool) {
	at, ok := t.index[v.selected]
	if !ok {
		return 0, false
	}
	return slices.BinarySearch(t.rows, at)
}

func (t *tree) step(v *viewer, by int) *surface.Node {
	if len(t.rows) == 0 {
		return nil
	}
	row, ok := t.row(v)
	if !ok {
		// A lost cursor stands just above the row that took its place.
		if row = v.at; by > 0 {
			by--
		}
	}
	return t.items[t.rows[clamp(row+by, 0, len(t.rows)-1)]].node
}

func (t *tree) side(v *viewer, by int) (*surface.Node, bool) {
	row, ok := t.row(v)
	if !ok {
		return nil, false
	}
	at := t.rows[row]
	switch it := t.items[at]; {
	case it.key != "" && len(v.query.runes) == 0 && t.folded(v, at) == (by > 0):
		v.folds[it.key] = by < 0
		t.arrange(v)
		return it.node, true
	case by > 0 && row+1 < len(t.rows) && t.rows[row+1] < it.end:
		return t.items[t.rows[row+1]].node, true
	case by < 0 && it.parent >= 0:
		return t.items[it.parent].node, true
	default:
		return nil, false
	}
}

func (t *tree) reveal(v *viewer, node *surface.Node) *surface.Node {
	for ; node != nil; node = t.view.Parent(node) {
		if at, ok := t.index[node]; ok {
			for up := t.items[at].parent; up >= 0; up = t.items[up].parent {
				v.folds[t.items[up].key] = false
			}
			t.arrange(v)
			return node
		}
	}
	return t.start()
}

func (t *tree) draw(v *viewer, f *frame, area canvas.Canvas, focused bool) {
	switch {
	case len(t.items) == 0 && v.view.Partial != "":
		// The reason stands above.
	case len(t.items) == 0:
		explain(area, "This window shows nothing to accessibility tools", "It may still be starting. `action-tui doctor` says what an app needs.")
	case len(t.rows) == 0:
		explain(area, "Nothing here matches", "")
	}
	row, found := t.row(v)
	if found && t.fresh && v.top > 0 {
		v.top += row - v.at
	}
	if t.fresh = false; found {
		v.at = row
	}
	v.scroller.move(0, len(t.rows))
	first, end := v.window(len(t.rows), area.H)
	// Rows that nothing else needs go to text that would be cut.
	spare, y := area.H-(end-first), 0
	for row := first; row < end; row++ {
		it := &t.items[t.rows[row]]
		indent := 3 + min(2*it.depth, area.W/3)
		lines := []line{canvas.Spaced(describe(it.node, it.label, v.query.String()), v.taught.tag(it.node))}
		if spare > 0 {
			lines = wrapWithin(lines[0], area.W-indent-1, 1+min(spare, 3))
			spare -= len(lines) - 1
		}
		block := area.Sub(0, y, area.W, len(lines))
		block.Inset(indent, 1).PutLines(lines)
		if t.folded(v, t.rows[row]) {
			block.Put(indent-2, 0, text(nil, "▸"))
		} else if it.key != "" {
			block.Put(indent-2, 0, text(faint, "▾"))
		}
		for i := range lines {
			if found && row == v.at {
				cursorBar(block.Row(i), focused)
			}
		}
		if !found && row == v.at && v.pin != nil {
			block.Put(0, 0, text(faint, "╎"))
		}
		v.spot(f, block, block.Sub(0, 0, indent-1, 1), it.node)
		y += len(lines)
	}
	scrollbar(area, first, len(t.rows))
}

// wrapWithin wraps to at most the given number of rows, and cuts the last.
func wrapWithin(l line, width, rows int) []line {
	lines := l.Wrap(width)
	if len(lines) > rows {
		lines = append(lines[:rows-1], canvas.Spaced(lines[rows-1:]...).Cut(width))
	}
	return lines
}

// describe is a node on one line: role, name, value and states.
func describe(node *surface.Node, label, query string) line {
	const longest = 400
	parts := []line{text(faint, shownRole(node)), tick(node), marked(text(nil, plain.Cut(label, longest)), query)}
	switch {
	case node.Is(surface.StateSecure):
		parts = append(parts, text(faint, "· password"))
	case node.Value != "" && node.Value != label:
		parts = append(parts, text(faint, "="), marked(text(accent, plain.Cut(node.Value, longest)), query))
	}
	var states []string
	for _, state := range []surface.State{
		surface.StateSelected, surface.StatePressed, surface.StateDisabled, surface.StateReadOnly, surface.StateInvalid,
		surface.StateBusy, surface.StateCovered,
	} {
		if node.Is(state) && (state != surface.StateReadOnly || node.Takes(surface.Fill)) {
			states = append(states, string(state))
		}
	}
	described := canvas.Spaced(parts...)
	if len(states) > 0 {
		described = canvas.Spaced(described, text(faint, "· "+strings.Join(states, ", ")))
	}
	if !usable(node) {
		described.Restyle(fade)
	}
	return described
}

func tick(node *surface.Node) line {
	on, off := "[x]", "[ ]"
	if strings.HasSuffix(string(node.Role), "radio") {
		on, off = "(•)", "( )"
	}
	switch {
	case node.Is(surface.StateMixed):
		return text(accent, "[-]")
	case node.Is(surface.StateChecked):
		return text(accent, on)
	case node.Takes(surface.Check) && !node.Is(surface.StatePressed):
		return text(nil, off)
	default:
		return nil
	}
}
