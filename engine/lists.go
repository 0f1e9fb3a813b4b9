package engine

import (
	"slices"

	"github.com/action-tui/action/surface"
)

// lists knows the items of a view, by their roles or by the controls that each of them repeats.
type lists struct {
	*View
	// boxes are the items that have no role to say so.
	boxes map[int]bool
	// starts has, for a control that every item repeats, the position at which its list begins.
	starts map[int]int
}

func (v *View) findLists() *lists {
	type kind struct {
		role surface.Role
		name string
	}
	repeats := map[kind][]int{}
	for at, e := range v.entries {
		if at > 0 && e.node.IsTarget() && !e.node.Is(surface.StateHidden) {
			key := kind{e.node.Role, e.folded}
			repeats[key] = append(repeats[key], at)
		}
	}
	l := &lists{View: v, boxes: map[int]bool{}, starts: map[int]int{}}
	for _, controls := range repeats {
		if len(controls) > 1 {
			l.addRepeated(controls)
		}
	}
	return l
}

func (l *lists) isItem(at int) bool {
	switch l.entries[at].node.Role {
	case surface.RoleRow, "listitem", "treeitem", surface.RoleOption, "article", "tab":
		return true
	default:
		return l.boxes[at]
	}
}

// itemAround returns the innermost item of a list that holds a node.
func (l *lists) itemAround(at, list int) int {
	for !l.isItem(at) && l.entries[at].parent != list {
		at = l.entries[at].parent
	}
	return at
}

// addRepeated finds the lists among controls of one name. A toolbar that is shown above and below a record is none.
func (l *lists) addRepeated(controls []int) {
	boxes := make([]int, len(controls))
	for i := range controls {
		boxes[i], _ = l.boxApart(controls, i)
	}
	for first := 0; first < len(boxes); {
		end := first + 1
		for end < len(boxes) && l.entries[boxes[end]].parent == l.entries[boxes[first]].parent {
			end++
		}
		if start, isList := l.listStart(boxes[first:end]); isList {
			for i := first; i < end; i++ {
				l.starts[controls[i]] = start
				l.boxes[boxes[i]] = l.boxes[boxes[i]] || l.hasCaption(boxes[i])
			}
		}
		first = end
	}
}

func (l *lists) listStart(boxes []int) (start int, isList bool) {
	if len(boxes) < 2 {
		return 0, false
	}
	first := boxes[0]
	if l.hasCaption(first) && l.hasCaption(boxes[1]) {
		return first, l.isRow(first) || len(boxes) > 2 || l.nextSibling(first) == boxes[1]
	}
	// In a flat list, the labels between two controls come once more before the first or after the last.
	var labels []surface.Role
	for at := l.nextSibling(first); at != boxes[1]; at = l.nextSibling(at) {
		labels = append(labels, l.entries[at].node.Role)
	}
	if len(labels) == 0 {
		return 0, false
	}
	if _, repeated := l.run(boxes[len(boxes)-1], l.nextSibling, labels); repeated {
		start = first
		isList = true
	}
	slices.Reverse(labels)
	if before, repeated := l.run(first, l.previousSibling, labels); repeated {
		return before, true
	}
	return start, isList
}

// run follows siblings while they have these roles, and returns the last.
func (l *lists) run(from int, next func(int) int, roles []surface.Role) (last int, complete bool) {
	for _, role := range roles {
		from = next(from)
		if from < 0 || l.entries[from].node.Role != role {
			return 0, false
		}
	}
	return from, true
}

// hasCaption reports a box that says something besides the names of its buttons.
func (l *lists) hasCaption(box int) bool {
	if l.entries[box].end == box+1 {
		return false
	}
	return slices.ContainsFunc(l.entries[box:l.entries[box].end], func(e entry) bool {
		return e.node.Role != surface.RoleButton && (e.folded != "" || e.node.Value != "")
	})
}
