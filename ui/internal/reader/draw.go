package reader

import (
	"slices"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Drawing is what a reader needs of its panel to be drawn.
type Drawing struct {
	Focused bool
	// Click and Choose return what a click on a point does, and what its label does.
	Click  func(at Point, isSelected bool) action.Action
	Choose func(at Point) action.Action
	// IsMarked is nil if nothing is.
	IsMarked func(*surface.Node) bool
}

// Width is that of the text in an area. The cursor has a column on one side, and the scrollbar on the other.
func Width(area widget.Area) int { return max(area.W-2, 1) }

// Fit lays the page out again if the area has another width, and reports whether it had.
func (r *Reader) Fit(area widget.Area) bool {
	r.height = area.H
	differs := r.page.width != Width(area)
	if differs {
		r.Show(LayOut(r.page.view, Width(area)), r.target)
	}
	r.scrollToCursor()
	return differs
}

// Percent says how much of the page lies above the end of what is in sight. It is false if all is in sight.
func (r *Reader) Percent() (int, bool) {
	if len(r.shown) <= r.height {
		return 0, false
	}
	return 100 * min(r.top+r.height, len(r.shown)) / len(r.shown), true
}

// Draw draws the rows in sight. It comes after Fit.
func (r *Reader) Draw(area widget.Area, d Drawing) {
	if len(r.shown) == 0 {
		area.Explain("This page has no text", "")
	}
	for at := r.top; at < min(r.top+area.H, len(r.shown)); at++ {
		r.drawRow(area.Row(at-r.top), at, d)
	}
	area.Scrollbar(r.top, len(r.shown))
}

func (r *Reader) drawRow(area widget.Area, at int, d Drawing) {
	y := r.shown[at]
	each := r.page.rows[y]
	isCurrent := at == r.cursor
	point := Point{page: r.page, row: y}
	if each.leaf >= 0 {
		area.OnClick(d.Click(point, false))
	}
	x := 1
	sign := 1
	for _, s := range each.spans {
		if s.at < 0 && s.look == 0 && s.text == padding(s.width).text {
			x += s.width
			sign = x - 2
			continue
		}
		r.drawSpan(area.Inset(0, 1), x, s, d.Focused)
		if s.target != nil {
			onTarget := Point{page: r.page, row: y, target: s.target}
			area.Sub(x, 0, s.width, 1).OnClick(d.Click(onTarget, s.target == r.target))
			area.Sub(x-2, 0, 2, 1).OnHint(s.target, d.Choose(onTarget))
		}
		x += s.width
	}
	if each.fold != nil {
		mark := theme.Folded
		if r.isOpen(each.fold) {
			mark = theme.Unfolded
		}
		area.Put(sign, 0, widget.Mark(mark))
		area.AddStyle(theme.Faint)
		area.Sub(sign-1, 0, 1, 1).OnHint(each.fold.key, d.Choose(point))
	}
	switch {
	case isCurrent && d.Focused:
		area.Put(0, 0, widget.Mark(theme.Cursor))
	case isCurrent:
		area.Put(0, 0, widget.Mark(theme.BlurredCursor))
	}
	if d.IsMarked != nil && slices.ContainsFunc(r.page.nodesOn(each), d.IsMarked) {
		area.MarkBar(isCurrent)
	}
}

func (p *Page) nodesOn(each row) []*surface.Node {
	nodes := each.targets()
	if each.whole != nil && each.whole.Node != nil {
		nodes = append(nodes, each.whole.Node)
	}
	if each.leaf >= 0 && p.leaves[each.leaf].Node != nil {
		nodes = append(nodes, p.leaves[each.leaf].Node)
	}
	return nodes
}

func (r *Reader) drawSpan(area widget.Area, x int, s span, focused bool) {
	style := s.look.style()
	if focused && s.target != nil && s.target == r.target {
		style = theme.Selected
	}
	area.Put(x, 0, widget.Text(style, s.text))
	if s.at < 0 {
		return
	}
	length := len(r.search.query)
	first, _ := slices.BinarySearch(r.search.matches, s.at-length+1)
	for i := first; i < len(r.search.matches) && r.search.matches[i] < s.at+len(s.text); i++ {
		start := max(r.search.matches[i]-s.at, 0)
		end := min(r.search.matches[i]+length-s.at, len(s.text))
		found := theme.Badge
		if i == r.search.current {
			found = theme.Badge.Bold(true).Underline(true)
		}
		area.Sub(x+widthOf(s.text[:start]), 0, widthOf(s.text[start:end]), 1).SetStyle(found)
	}
}
