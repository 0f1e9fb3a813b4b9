package reader

import (
	"slices"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/widget"
)

// wheelRows is how far one notch scrolls.
const wheelRows = 3

func (r row) targets() []*surface.Node {
	var targets []*surface.Node
	for _, s := range r.spans {
		if s.target != nil && !slices.Contains(targets, s.target) {
			targets = append(targets, s.target)
		}
	}
	return targets
}

// land puts the cursor on a shown row, and selects its first target.
func (r *Reader) land(at int) {
	r.cursor = at
	r.isLost = false
	targets := r.current().targets()
	switch {
	case len(targets) == 0:
		r.target = nil
	case !slices.Contains(targets, r.target):
		r.target = targets[0]
	}
}

// reveal opens the fold over a row of the page, and returns its index among those shown.
func (r *Reader) reveal(y int) int {
	peeked := ""
	if over := r.page.foldOver(y); over >= 0 {
		peeked = r.page.rows[over].fold.key
	}
	if peeked != r.peeked {
		r.peeked = peeked
		r.arrange()
	}
	at, _ := slices.BinarySearch(r.shown, y)
	return at
}

// jump goes to a row of the page, with some rows above it in sight.
func (r *Reader) jump(y, above int) {
	r.target = nil
	r.land(r.reveal(y))
	r.top = r.cursor - above
}

// goTo goes to a row of the page, and scrolls only if that is out of sight.
func (r *Reader) goTo(y int) {
	r.land(r.reveal(y))
	if r.cursor < r.top || r.cursor >= r.top+r.height {
		r.top = r.cursor - r.height/3
	}
}

// selectAt selects a target that starts on a row. The cursor stays if the target reaches its row too.
func (r *Reader) selectAt(y int, target *surface.Node) {
	if !slices.Contains(r.current().targets(), target) {
		r.goTo(y)
	}
	r.target = target
	r.isLost = false
}

func (r *Reader) scrollToCursor() {
	if r.height > 0 {
		r.top = widget.Clamp(r.top, r.cursor-r.height+1, r.cursor)
	}
	r.top = widget.Clamp(r.top, 0, r.lastTop())
}

func (r *Reader) lastTop() int { return max(len(r.shown)-r.height, 0) }

// settle returns the first row from one on, in a direction, on which the cursor can rest. Failing that, it looks the other way.
func (r *Reader) settle(from, direction int) int {
	from = widget.Clamp(from, 0, len(r.shown)-1)
	for _, step := range []int{direction, -direction} {
		for at := from; at >= 0 && at < len(r.shown); at += step {
			if each := r.page.rows[r.shown[at]]; each.leaf >= 0 && each.width() > 0 {
				return at
			}
		}
	}
	return from
}

// Move moves the cursor by rows. Over more than one, the text moves with it.
func (r *Reader) Move(by int) {
	if len(r.shown) == 0 {
		return
	}
	direction := widget.Clamp(by, -1, 1)
	if by != direction {
		r.top += by
	}
	r.land(r.settle(r.cursor+by, direction|1))
	margin := min(2, (r.height-1)/2)
	r.top = widget.Clamp(r.top, r.cursor+margin-r.height+1, r.cursor-margin)
	r.moved()
}

// Wheel scrolls, and moves the cursor only to keep it in sight.
func (r *Reader) Wheel(by int) {
	if len(r.shown) == 0 {
		return
	}
	r.top = widget.Clamp(r.top+by*wheelRows, 0, r.lastTop())
	switch {
	case r.cursor < r.top:
		r.land(r.settle(r.top, 1))
	case r.cursor >= r.top+r.height:
		r.land(r.settle(r.top+r.height-1, -1))
	}
	r.moved()
}

// Side opens or closes a fold, or else goes to the next or the previous target in sight. It reports whether it did anything.
func (r *Reader) Side(by int) bool {
	if f := r.current().fold; f != nil && r.isOpen(f) != (by > 0) {
		return r.Toggle()
	}
	return r.NextTarget(by, func(*surface.Node) bool { return true })
}

// NextTarget selects the next target that passes a test, or the previous one if by is -1.
func (r *Reader) NextTarget(by int, test func(*surface.Node) bool) bool {
	for at := r.cursor; at >= 0 && at < len(r.shown); at += by {
		each := r.page.rows[r.shown[at]]
		if each.fold != nil && at != r.cursor && by < 0 && r.isOpen(each.fold) {
			r.land(at)
			r.moved()
			return true
		}
		targets := each.targets()
		if by < 0 {
			slices.Reverse(targets)
		}
		targets = targets[slices.Index(targets, r.target)+1:]
		if next := slices.IndexFunc(targets, test); next >= 0 {
			r.goTo(r.shown[at])
			r.target = targets[next]
			r.moved()
			return true
		}
	}
	return false
}

// Fold reports whether the cursor is on a fold, and whether that is open.
func (r *Reader) Fold() (isFold, isOpen bool) {
	f := r.current().fold
	return f != nil, f != nil && r.isOpen(f)
}

// Toggle opens or closes the fold under the cursor, and reports whether there is one.
func (r *Reader) Toggle() bool {
	f := r.current().fold
	if f == nil {
		return false
	}
	y := r.shown[r.cursor]
	above := r.cursor - r.top
	r.opened[f.key] = !r.isOpen(f)
	r.peeked = ""
	r.arrange()
	if r.opened[f.key] {
		above = min(above, max(r.height-f.length-1, 0))
	}
	r.jump(y, above)
	r.moved()
	return true
}

// NextHeading puts the next heading at the top, or the previous one if by is -1. It reports whether there is one.
func (r *Reader) NextHeading(by int) bool {
	if len(r.shown) == 0 {
		return false
	}
	headings := r.page.headings
	at, isOn := slices.BinarySearch(headings, r.shown[r.cursor])
	if isOn || by < 0 {
		at += by
	}
	for ; at >= 0 && at < len(headings); at += by {
		if _, isShown := slices.BinarySearch(r.shown, headings[at]); isShown {
			r.jump(headings[at], 0)
			r.moved()
			return true
		}
	}
	return false
}

// Select goes to a node, or to the nearest one around it that is shown. It reports whether that is the node itself.
func (r *Reader) Select(node *surface.Node) bool {
	for around := node; around != nil; around = r.page.view.Parent(around) {
		y, isShown := r.page.firstRowIn(around)
		if !isShown {
			continue
		}
		if slices.Contains(r.page.rows[y].targets(), around) {
			r.selectAt(y, around)
		} else {
			r.goTo(y)
		}
		r.moved()
		return r.Selected() == node
	}
	return false
}

func (p *Page) firstRowIn(node *surface.Node) (y int, found bool) {
	if node == p.view.Tree {
		return 0, false
	}
	for inner := range node.All() {
		if y, found := p.rowOf[inner]; found {
			return y, true
		}
	}
	return 0, false
}

// Point is a row or a target that has been drawn.
type Point struct {
	page   *Page
	row    int
	target *surface.Node
}

// Choose goes to a point, and opens or closes it if it is a fold.
func (r *Reader) Choose(p Point) {
	if p.page != r.page {
		return
	}
	r.goTo(p.row)
	if p.target != nil {
		r.target = p.target
	}
	if !r.Toggle() {
		r.moved()
	}
}
