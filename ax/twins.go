package ax

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// placeTwins says where each of several shown nodes with one role and name is. The tree is in screen order.
func placeTwins(tree *surface.Node) {
	type look struct {
		role surface.Role
		name string
	}
	twins := map[look][]*surface.Node{}
	var collect func(parent *surface.Node)
	collect = func(parent *surface.Node) {
		for _, node := range parent.Children {
			// What is in a row or a document is told apart by the text around it.
			if node.Is(surface.StateHidden) || node.Meaning != "" || isRowOrText(node.Role) {
				continue
			}
			if node.Name != "" || node.Role != surface.RoleGeneric || node.IsTarget() {
				key := look{node.Role, surface.FoldName(node.Name)}
				twins[key] = append(twins[key], node)
			}
			collect(node)
		}
	}
	collect(tree)
	for _, nodes := range twins {
		if len(nodes) > 1 {
			place(nodes)
		}
	}
}

func isRowOrText(role surface.Role) bool {
	switch role {
	case surface.RoleRow, surface.RoleCell, roleListItem, roleTreeItem, surface.RoleOption, "paragraph":
		return true
	default:
		return false
	}
}

func place(twins []*surface.Node) {
	switch {
	case placeAlong(twins, isAbove, "top", "bottom"), placeAlong(twins, isLeftOf, "left", "right"):
	default:
		for i, node := range twins {
			node.Place = surface.Ordinal(i + 1)
		}
	}
}

// placeAlong names two or three twins that lie one after the other in a direction, and reports whether they do.
func placeAlong(twins []*surface.Node, precedes func(a, b *surface.Rect) bool, first, last string) bool {
	words := []string{first, "middle", last}
	if len(twins) > len(words) || slices.ContainsFunc(twins, func(node *surface.Node) bool { return node.Rect == nil }) {
		return false
	}
	if len(twins) == 2 {
		words = []string{first, last}
	}
	inOrder := make([]*surface.Node, len(twins))
	for _, node := range twins {
		rank := 0
		for _, other := range twins {
			if precedes(other.Rect, node.Rect) {
				rank++
			}
		}
		if rank == len(twins) || inOrder[rank] != nil {
			return false
		}
		inOrder[rank] = node
	}
	for i, node := range inOrder {
		node.Place = words[i]
	}
	return true
}

// markRepeatedMenus finds the closed menus outside the menu bar, such as a toolbar's, that hold just what one of its menus does.
func markRepeatedMenus(tree *surface.Node) {
	inBar := map[string]bool{}
	var others []*surface.Node
	var collect func(node *surface.Node, isInBar bool)
	collect = func(node *surface.Node, isInBar bool) {
		switch holdsItems := slices.ContainsFunc(node.Children, isClosedItem); {
		case holdsItems && isInBar:
			inBar[itemsOf(node)] = true
		case holdsItems:
			others = append(others, node)
		}
		for _, child := range node.Children {
			collect(child, isInBar || node.Role == "menubar")
		}
	}
	collect(tree, false)
	for _, owner := range others {
		if items := itemsOf(owner); items != "" && inBar[items] {
			for _, item := range owner.Children {
				item.Repeats = isClosedItem(item)
			}
		}
	}
}

func isClosedItem(node *surface.Node) bool {
	return node.Is(surface.StateHidden) && node.Role != "menubar" && strings.HasPrefix(string(node.Role), string(roleMenu))
}

func itemsOf(owner *surface.Node) string {
	var items strings.Builder
	for node := range owner.All() {
		if node != owner && node.Name != "" && isClosedItem(node) {
			items.WriteString(string(node.Role) + ":" + node.Name + "\n")
		}
	}
	return items.String()
}
