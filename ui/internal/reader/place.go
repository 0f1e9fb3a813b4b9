package reader

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/widget"
)

// mostPlaces bounds a Memory.
const mostPlaces = 2000

// Memory outlasts readers: it has where the person left each address of each tab. It is never stored.
type Memory struct{ places map[string]*place }

// NewMemory returns an empty one.
func NewMemory() *Memory { return &Memory{places: map[string]*place{}} }

// place is a position that can be found in another reading, at another width, or after a reload. It never changes.
type place struct {
	// text, handle and index are those of a leaf, and offset is within its text.
	text, handle  string
	index, offset int
	// isInFold is set for a leaf that a fold can hide.
	isInFold bool
	// above counts the rows between the top and the cursor.
	above int
	// target is the name of the selected one.
	target string
}

func (p *Page) placeOf(index int) *place {
	l := p.leaves[index]
	return &place{text: strings.Clone(p.textOf(index)), handle: handleOf(l.Node), index: index, isInFold: p.foldOver(l.row) >= 0}
}

// here returns the cursor's place, or nil.
func (r *Reader) here() *place {
	current := r.current()
	if current.leaf < 0 {
		return nil
	}
	l := r.page.leaves[current.leaf]
	p := r.page.placeOf(current.leaf)
	p.above = r.cursor - r.top
	if at := slices.IndexFunc(current.spans, func(s span) bool { return s.at >= l.start }); at >= 0 {
		p.offset = current.spans[at].at - l.start
	}
	if r.target != nil {
		p.target = r.target.Name
	}
	return p
}

// moved makes the cursor's place the one to keep.
func (r *Reader) moved() {
	r.expects = false
	r.more.edge = nil
	r.scrollToCursor()
	r.place = r.here()
	if len(r.memory.places) >= mostPlaces {
		clear(r.memory.places)
	}
	if r.popup == "" {
		r.memory.places[r.key(r.address)] = r.place
	}
}

// find returns the leaf of a place: the same element with the same text, or the nearest with that text, or the same element.
func (p *Page) find(at *place) (index int, found bool) {
	byText := -1
	byHandle := -1
	isNearer := func(i, other int) bool {
		return other < 0 || max(i-at.index, at.index-i) < max(other-at.index, at.index-other)
	}
	for i, l := range p.leaves {
		isSameElement := at.handle != "" && handleOf(l.Node) == at.handle
		isSameText := p.textOf(i) == at.text && (p.foldOver(l.row) >= 0) == at.isInFold
		switch {
		case isSameElement && isSameText:
			return i, true
		case isSameText && isNearer(i, byText):
			byText = i
		case isSameElement && isNearer(i, byHandle):
			byHandle = i
		}
	}
	// A short text, such as a number in a table, is likely to be another's too.
	const telling = 20
	if byHandle >= 0 && (byText < 0 || len(at.text) < telling) {
		return byHandle, true
	}
	return byText, byText >= 0
}

// returnTo puts the cursor back on a place. In the same document, a place that is gone leaves it on what has come there.
func (r *Reader) returnTo(at *place, isSameDocument bool) bool {
	index, found := r.page.find(at)
	if !found && (!isSameDocument || len(r.page.leaves) == 0) {
		return false
	}
	if !found {
		index = min(at.index, len(r.page.leaves)-1)
	}
	l := r.page.leaves[index]
	y := r.page.rowAt(widget.Clamp(l.start+at.offset, l.start, l.end-1))
	if over := r.page.foldOver(y); over >= 0 && !at.isInFold {
		y = over
	}
	r.jump(y, at.above)
	targets := r.current().targets()
	if same := slices.IndexFunc(targets, func(node *surface.Node) bool { return node.Name == at.target }); same >= 0 {
		r.target = targets[same]
	}
	return true
}
