package panel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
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

func (t *tree) folded(v *Viewer, at int) bool {
	it := &t.items[at]
	if it.key == "" || v.filtered() {
		return false
	}
	if closed, chosen := v.folds[it.key]; chosen {
		return closed
	}
	return it.closed
}

func (t *tree) arrange(v *Viewer) (best *surface.Node) {
	t.rows = t.rows[:0]
	if !v.filtered() {
		for at := 0; at < len(t.items); at++ {
			t.rows = append(t.rows, at)
			if t.folded(v, at) {
				at = t.items[at].end - 1
			}
		}
		return nil
	}
	match := fuzzy.Filter(v.query.String())
	kept := make([]bool, len(t.items))
	bestScore := 0
	for at := range t.items {
		score := 2 * match(t.items[at].search)
		if score == 0 {
			continue
		}
		node := t.items[at].node
		// Between equals, a control that works beats the text that mentions it.
		if node.Role.IsTarget() && usable(node) {
			score++
		}
		if score > bestScore {
			best = node
			bestScore = score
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

// field returns what typing on a row edits.
func (t *tree) field(node *surface.Node) *surface.Node {
	return target.Target{View: t.view, Node: node}.Field().Node
}

func (t *tree) isOpenField(node *surface.Node) bool {
	field := t.field(node)
	return field.Takes(surface.Fill) && usable(field) && !field.Is(surface.StateHidden)
}

// nextControl returns the next one-line field beside the selection, or else the next control. It goes back if by is -1.
func (t *tree) nextControl(v *Viewer, by int) *surface.Node {
	from, found := t.row(v)
	var control *surface.Node
	for row := from + by; found && row >= 0 && row < len(t.rows); row += by {
		it := t.items[t.rows[row]]
		field := t.field(it.node)
		if it.parent != t.items[t.rows[from]].parent || len(field.Actions) == 0 || !usable(field) || field.Is(surface.StateHidden) {
			continue
		}
		if field.Takes(surface.Fill) && !field.Is(surface.StateMultiline) && !field.Is(surface.StateReadOnly) {
			return it.node
		}
		control = cmp.Or(control, it.node)
	}
	return cmp.Or(control, v.Selected)
}

// start prefers a file dialog itself, which takes a path. Next come the focused field, the first field and the first control.
func (t *tree) start() *surface.Node {
	for _, wanted := range []func(*surface.Node) bool{
		func(n *surface.Node) bool { return n.Takes(surface.Choose) && t.view.Surface.Is(surface.FileDialog) },
		func(n *surface.Node) bool {
			return t.field(n).Is(surface.StateFocused) && t.field(n).Takes(surface.Fill)
		},
		func(n *surface.Node) bool { return t.isOpenField(n) && !n.Is(surface.StateOffscreen) },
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
func (t *tree) row(v *Viewer) (int, bool) {
	at, ok := t.index[v.Selected]
	if !ok {
		return 0, false
	}
	return slices.BinarySearch(t.rows, at)
}

func (t *tree) step(v *Viewer, by int) *surface.Node {
	if len(t.rows) == 0 {
		return nil
	}
	row, ok := t.row(v)
	if !ok {
		// A lost cursor stands just above the row that took its place.
		row = v.list.At
		if by > 0 {
			by--
		}
	}
	return t.items[t.rows[widget.Clamp(row+by, 0, len(t.rows)-1)]].node
}

func (t *tree) side(v *Viewer, by int) (*surface.Node, bool) {
	row, ok := t.row(v)
	if !ok {
		return nil, false
	}
	at := t.rows[row]
	switch it := t.items[at]; {
	case it.key != "" && !v.filtered() && t.folded(v, at) == (by > 0):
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

func (t *tree) reveal(v *Viewer, node *surface.Node) *surface.Node {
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

// beforeChoices is how many rows are left without the choices at the end, which the card has.
func (t *tree) beforeChoices() int {
	choices := target.Choices(t.view)
	count := len(t.rows)
	for count > 0 && slices.Contains(choices, t.items[t.rows[count-1]].node) {
		count--
	}
	return count
}

func (t *tree) draw(v *Viewer, s scene.Scene, area widget.Area, focused bool) {
	switch {
	case len(t.items) == 0 && v.View.Partial != "":
		// The reason stands above.
	case len(t.items) == 0:
		area.Explain("This window shows nothing to accessibility tools", "It may still be starting. `action-tui doctor` says what an app needs.")
	case len(t.rows) == 0:
		area.Explain("Nothing here matches", "")
	}
	cursor, found := t.row(v)
	if found {
		if t.fresh && v.list.Top > 0 {
			v.list.Top += cursor - v.list.At
		}
		v.list.At = cursor
	}
	t.fresh = false
	count := len(t.rows)
	if s.ShowsCard() {
		count = t.beforeChoices()
		found = found && cursor < count
	}
	v.list.Move(0, count)
	first, end := v.list.Window(count, area.H)
	// Rows that nothing else needs go to text that would be cut.
	spare := area.H - (end - first)
	rest := area
	for row := first; row < end; row++ {
		var block widget.Area
		block, rest = rest.SplitTop(t.drawItem(v, rest, t.rows[row], 1+min(spare, 3), focused))
		spare -= block.H - 1
		switch {
		case row != v.list.At:
		case found:
			for y := range block.H {
				block.Row(y).CursorBar(focused)
			}
		case v.Pin != nil && count == len(t.rows):
			block.Put(0, 0, widget.Text(theme.Faint, "╎"))
		}
		if s.Marks.Shows(t.view, t.items[t.rows[row]].node) {
			block.MarkBar(found && row == v.list.At)
		}
	}
	area.Scrollbar(first, count)
}

// drawItem draws at the top of the area, and returns how many rows it took.
func (t *tree) drawItem(v *Viewer, area widget.Area, at, mostRows int, focused bool) int {
	it := &t.items[at]
	indent := 3 + min(2*it.depth, area.W/3)
	lines := []widget.Line{Describe(it.node, it.label, v.query.String())}
	if names := v.Recipes.Names[it.node]; len(names) > 0 {
		lines[0] = widget.Spaced(lines[0], widget.Text(theme.Good, RecipeMark+" "+strings.Join(names, ", ")))
	}
	if mostRows > 1 {
		lines = lines[0].WrapWithin(area.W-indent-1, mostRows)
	}
	block, _ := area.SplitTop(len(lines))
	block.Inset(indent, 1).PutLines(lines)
	if t.folded(v, at) {
		block.Put(indent-2, 0, widget.Plain("▸"))
	} else if it.key != "" {
		block.Put(indent-2, 0, widget.Text(theme.Faint, "▾"))
	}
	v.offer(it.node, block, block.Sub(0, 0, indent-1, 1), focused)
	return len(lines)
}
