package engine

import (
	"slices"

	"github.com/action-tui/action/surface"
)

// anchor says which text around a node tells it from its twins. identity.go has the rules.
type anchor struct {
	up         int
	beside     bool
	needHandle bool
	// wider is how far above the box the wider one is, or 0 for none.
	wider int
}

func (v *View) anchorTwins(ids *identities, twins []int) {
	seen := make(map[digest]int, len(twins))
	boxes := make([]int, len(twins))
	for i, at := range twins {
		box, up := v.boxApart(twins, i)
		boxes[i] = box
		ids.anchors[at] = anchor{up: up}
		seen[ids.text[box]]++
	}
	for i, at := range twins {
		if seen[ids.text[boxes[i]]] > 1 || ids.named[boxes[i]] == ids.named[at] {
			ids.anchors[at] = anchor{up: ids.anchors[at].up, beside: true, needHandle: true}
		}
	}
	if v.Screen == nil {
		v.widenAnchors(ids, twins, boxes)
	}
}

// boxApart returns the largest box, short of the root, that holds the ith of some nodes and none of the others.
func (v *View) boxApart(nodes []int, i int) (box, up int) {
	for box = nodes[i]; ; up++ {
		parent := v.entries[box].parent
		if parent <= 0 || i > 0 && parent <= nodes[i-1] || i+1 < len(nodes) && v.contains(parent, nodes[i+1]) {
			return box, up
		}
		box = parent
	}
}

// widenAnchors gives twins whose anchors are alike the nearest box with enough other text to name each of them.
func (v *View) widenAnchors(ids *identities, twins, boxes []int) {
	texts := make([]digest, len(twins))
	seen := map[digest]int{}
	// inside[i] counts the names in the boxes before the ith.
	inside := make([]int, len(twins)+1)
	for i, at := range twins {
		inside[i+1] = inside[i] + ids.named[boxes[i]]
		if ids.anchors[at].needHandle {
			texts[i] = v.anchorText(ids, at, ids.anchors[at])
			seen[texts[i]]++
		}
	}
	namesEach := func(box int) bool {
		first, _ := slices.BinarySearch(twins, box)
		end, _ := slices.BinarySearch(twins, v.entries[box].end)
		return ids.named[box]-(inside[end]-inside[first]) >= end-first
	}
	if ids.named[0] == inside[len(twins)] {
		return
	}
	for i, at := range twins {
		a := ids.anchors[at]
		if !a.needHandle || seen[texts[i]] == 1 {
			continue
		}
		for box := boxes[i]; v.entries[box].parent >= 0 && (a.wider == 0 || !namesEach(box)); a.wider++ {
			box = v.entries[box].parent
		}
		ids.anchors[at] = a
	}
}

func (v *View) anchorOf(at int) (a anchor, hasTwins bool) {
	ids := v.identities()
	if a, ok := ids.anchors[at]; ok {
		return a, true
	}
	for box := at; v.entries[box].parent > 0 && ids.named[v.entries[box].parent] == ids.named[at]; a.up++ {
		box = v.entries[box].parent
	}
	a.beside = at > 0
	return a, false
}

func (v *View) anchorText(ids *identities, at int, a anchor) digest {
	if at == 0 {
		return emptyDigest
	}
	for ; a.up > 0 && v.entries[at].parent > 0; a.up-- {
		at = v.entries[at].parent
	}
	text := ids.text[at]
	if a.beside {
		text = text.and(v.textBeside(ids.text, at))
	}
	for i := at; a.needHandle && i < v.entries[at].end; i++ {
		if url := v.entries[i].node.URL; url != "" {
			text = text.with(url)
		}
	}
	if a.wider > 0 {
		text = text.and(v.widerText(ids, at, a.wider))
	}
	return text
}

func (v *View) widerText(ids *identities, at, up int) digest {
	for ; up > 0 && at > 0; up-- {
		at = v.entries[at].parent
	}
	return ids.text[at]
}

// textBeside digests the siblings on a node's line, or failing that the one
// before it. The node's own twins say nothing about it, and are passed over.
func (v *View) textBeside(texts []digest, at int) digest {
	rect := v.entries[at].node.Rect
	before := nearestSiblings(at, v.previousSibling)
	text := emptyDigest
	for _, side := range [][]int{before, nearestSiblings(at, v.nextSibling)} {
		for _, sibling := range side {
			if !sameLine(rect, v.entries[sibling].node.Rect) {
				break
			}
			if texts[sibling] != texts[at] {
				text = text.and(texts[sibling])
			}
		}
	}
	for _, sibling := range before {
		if text == emptyDigest && texts[sibling] != texts[at] {
			text = text.and(texts[sibling])
		}
	}
	return text
}

func nearestSiblings(at int, next func(int) int) []int {
	const most = 8
	siblings := make([]int, 0, most)
	for sibling := next(at); sibling >= 0 && len(siblings) < most; sibling = next(sibling) {
		siblings = append(siblings, sibling)
	}
	return siblings
}

func sameLine(a, b *surface.Rect) bool {
	return a != nil && b != nil && a.Y < b.Y+b.H && b.Y < a.Y+a.H
}

func (v *View) previousSibling(at int) int {
	parent := v.entries[at].parent
	for previous := at - 1; previous > parent; previous = v.entries[previous].parent {
		if v.entries[previous].parent == parent {
			return previous
		}
	}
	return -1
}

func (v *View) nextSibling(at int) int {
	if e := v.entries[at]; e.end < v.entries[e.parent].end {
		return e.end
	}
	return -1
}
