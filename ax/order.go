package ax

import (
	"cmp"
	"image"
	"slices"
	"unicode"

	"github.com/action-tui/action/surface"
)

// putInScreenOrder sorts the controls of each box as a person reads them. Toolkits list them as they were created.
func putInScreenOrder(tree *surface.Node) {
	listed := 0
	for node := range tree.All() {
		listed++
		node.Listed = listed
	}
	sortInside(tree, readsFromRight(tree))
}

// sortInside returns the part of the screen that a node takes up, which is empty if that is unknown.
func sortInside(node *surface.Node, fromRight bool) image.Rectangle {
	var all image.Rectangle
	if node.Is(surface.StateHidden) {
		return all
	}
	var boxes []box
	var slots []int
	sortable := isLayout(node)
	for i, child := range node.Children {
		bounds := sortInside(child, fromRight)
		if bounds.Empty() {
			// GTK 3 has no position for what is scrolled away, and the order must not change with each scroll.
			sortable = sortable && !child.Is(surface.StateOffscreen)
			continue
		}
		all = all.Union(bounds)
		if sortable {
			boxes = append(boxes, box{child, bounds})
			slots = append(slots, i)
		}
	}
	if sortable && len(boxes) > 1 {
		for i, b := range inLines(boxes, fromRight) {
			node.Children[slots[i]] = b.node
		}
	}
	if node.Rect != nil {
		return node.Rect.Bounds()
	}
	return all
}

// isLayout reports a node that only arranges its children. In a list, a menu or a document, their order has a meaning.
func isLayout(node *surface.Node) bool {
	switch node.Role {
	case surface.RoleWindow, surface.RoleDialog, "alertdialog", "alert", surface.RoleGeneric, surface.RoleGroup, "tabpanel", "toolbar", "status":
		return !isContent(node)
	default:
		return false
	}
}

// isContent reports a part of a web page, or a grid. Its order and its names are its author's.
func isContent(node *surface.Node) bool {
	element := originOf(node).element
	return element != nil && (element.Document != "" || element.Grid != nil || element.Content != nil)
}

type box struct {
	node *surface.Node
	image.Rectangle
}

// inLines sorts boxes into lines from the top. The box that ends first starts a line, and all that begin above its middle join it.
func inLines(boxes []box, fromRight bool) []box {
	byBottom := slices.Clone(boxes)
	slices.SortStableFunc(byBottom, func(a, b box) int { return cmp.Compare(a.Max.Y, b.Max.Y) })
	slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(a.Min.Y, b.Min.Y) })
	done := 0
	for _, first := range byBottom {
		if done == len(boxes) || first.Min.Y < boxes[done].Min.Y {
			continue
		}
		end := done
		for end < len(boxes) && boxes[end].Min.Y <= first.Min.Y+first.Dy()/2 {
			end++
		}
		slices.SortStableFunc(boxes[done:end], func(a, b box) int {
			if fromRight {
				return cmp.Compare(b.Max.X, a.Max.X)
			}
			return cmp.Compare(a.Min.X, b.Min.X)
		})
		done = end
	}
	return boxes
}

// readsFromRight reports a window whose controls are mostly named in a script such as Arabic.
func readsFromRight(tree *surface.Node) bool {
	lead := 0
	for node := range tree.All() {
		if node.Role != surface.RoleButton && node.Role != roleMenu || isContent(node) {
			continue
		}
		for _, c := range node.Name {
			if c > unicode.MaxLatin1 && unicode.In(c, unicode.Arabic, unicode.Hebrew) {
				lead++
			} else if unicode.IsLetter(c) {
				lead--
			}
		}
	}
	return lead > 0
}
