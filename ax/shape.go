package ax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// shaper simplifies a platform's tree to what a person sees: no wrappers, no repeated captions, and named fields.
type shaper struct {
	rows map[*platform.Element][]*platform.Element
}

func shapeWindow(window platform.Window, root *platform.Element, rows map[*platform.Element][]*platform.Element) *surface.Node {
	around := inherited{covered: window.BlockedBy != nil}
	tree := describe(root, around)
	tree.Name = cmp.Or(window.Title, tree.Name)
	tree.Rect = cmp.Or(window.Rect, tree.Rect)
	tree.Children = shaper{rows}.children(root, around)
	for _, child := range tree.Children {
		nameAsDrawn(child, window.Toolkit)
	}
	mergeMenuBars(tree)
	preferCaptions(tree.Children)
	putInScreenOrder(tree)
	placeTwins(tree)
	markRepeatedMenus(tree)
	return tree
}

func (s shaper) children(element *platform.Element, inner inherited) []*surface.Node {
	var children []*surface.Node
	for _, child := range slices.Concat(element.Children, s.rows[element]) {
		if node := s.shape(child, inner); node != nil {
			children = append(children, node)
		}
	}
	// A page's order and names are its author's, and a grid's rows are in order.
	if element.Document == "" && element.Grid == nil && element.Content == nil {
		fixReversedOrder(children)
		nameFromCaptions(children)
	}
	return children
}

// shape returns nil for an element that says nothing, and the only child of a mere wrapper.
func (s shaper) shape(element *platform.Element, around inherited) *surface.Node {
	if element.Role == roleScrollbar {
		return nil
	}
	node := describe(element, around)
	if node.Is(surface.StateSecure) {
		return node
	}
	node.Children = s.children(element, inheritedByChildren(node, element, around))
	foldMenu(node)
	nameFromContent(node)
	dropBullets(node)
	dropRepeats(node)
	offerSelect(node)
	switch silent := node.Name == "" && node.Value == "" && len(node.Actions) == 0; {
	case len(node.Children) == 0 && (silent && isDecoration(node.Role) || node.Role == "tabpanel"):
		return nil
	case silent && len(node.Children) == 1 && node.Role == surface.RoleGeneric:
		return node.Children[0]
	case node.Role == surface.RoleGeneric && node.Takes(surface.Scroll) && len(node.Children) == 1:
		return foldPane(node, node.Children[0])
	}
	return node
}

func isDecoration(role surface.Role) bool {
	return role == surface.RoleGeneric || role == surface.RoleText || role == roleImage || role == "alert" || role == "separator"
}

// foldPane makes one node of a nameless scroll pane and its content, which
// people think of as the thing that scrolls.
func foldPane(pane, content *surface.Node) *surface.Node {
	switch {
	case content.Takes(surface.Scroll):
		return pane
	case len(content.Actions) == 0 && (content.Role == surface.RoleGeneric || content.Role == surface.RoleGroup):
		pane.Role = content.Role
		pane.Name = content.Name
		pane.Children = content.Children
		return pane
	}
	content.Actions = append(content.Actions, surface.Scroll)
	return content
}

// foldMenu puts items straight under the menu or combobox that people know them by.
func foldMenu(node *surface.Node) {
	if node.Role != roleMenuItem && node.Role != surface.RoleCombobox {
		return
	}
	i := slices.IndexFunc(node.Children, func(child *surface.Node) bool {
		return child.Role == roleMenu || child.Role == "list" || child.Role == "listbox"
	})
	if i < 0 {
		return
	}
	node.Children = slices.Replace(node.Children, i, i+1, node.Children[i].Children...)
	if node.Role == roleMenuItem {
		node.Role = roleMenu
	}
}

func nameFromContent(node *surface.Node) {
	if node.Name != "" {
		return
	}
	var texts []string
	for inner := range node.All() {
		if inner != node && inner.Name != "" && inner.Is(surface.StateHidden) == node.Is(surface.StateHidden) {
			texts = append(texts, inner.Name)
		}
	}
	switch node.Role {
	case surface.RoleButton, surface.RoleLink, surface.RoleCheckbox, surface.RoleRadio, roleTab, roleMenuItem:
		node.Name = strings.Join(texts, " ")
	case surface.RoleOption, roleListItem, surface.RoleCell:
		// Anything richer is a row, which is matched by its text.
		if len(texts) == 1 && !slices.ContainsFunc(node.Children, holdsControl) {
			node.Name = texts[0]
		}
	default:
	}
}

func holdsControl(node *surface.Node) bool {
	return node.Role.IsTarget() || slices.ContainsFunc(node.Children, holdsControl)
}

func holdsPassword(node *surface.Node) bool {
	return node.Is(surface.StateSecure) || slices.ContainsFunc(node.Children, holdsPassword)
}

// dropBullets removes a password's bullets, and so its length, from a name that
// a browser has computed from the content.
func dropBullets(node *surface.Node) {
	if strings.ContainsAny(node.Name, "•●") && holdsPassword(node) {
		node.Name = strings.Join(strings.FieldsFunc(node.Name, func(r rune) bool { return r == '•' || r == '●' || r == ' ' }), " ")
	}
}

// dropRepeats removes the captions and icons that only repeat their owner, so
// that one thing on screen is one match.
func dropRepeats(node *surface.Node) {
	if node.Role == surface.RoleCell && len(node.Children) == 1 && node.Children[0].Name == node.Name && holdsControl(node) {
		node.Name = ""
	}
	if node.Name == "" && !node.Role.IsTarget() {
		return
	}
	var prune func(children []*surface.Node) []*surface.Node
	prune = func(children []*surface.Node) []*surface.Node {
		return slices.DeleteFunc(children, func(child *surface.Node) bool {
			if child.Role == surface.RoleGeneric && node.Role.IsTarget() {
				child.Children = prune(child.Children)
			}
			return isDecoration(child.Role) && len(child.Children) == 0 && len(child.Actions) == 0 &&
				(child.Name == "" || child.Name == node.Name || child.Name == node.Value)
		})
	}
	node.Children = prune(node.Children)
}

// offerSelect lets a container take select when one of its items can be chosen.
func offerSelect(node *surface.Node) {
	switch node.Role {
	case surface.RoleCombobox, "listbox", "list", "tablist", "table", "grid", "tree", "treegrid":
	default:
		return
	}
	var chosen []string
	choosable := false
	for _, item := range node.Children {
		choosable = choosable || originOf(item).element.Can.Has(platform.Choose)
		if item.Is(surface.StateSelected) {
			chosen = append(chosen, firstName(item))
		}
	}
	if choosable {
		node.Actions = slices.Insert(node.Actions, 0, surface.Select)
	}
	// A value on a table would stand in for its rows when it is read.
	if node.Value == "" && len(chosen) == 1 && (node.Role == "tablist" || node.Role == "listbox") {
		node.Value = chosen[0]
	}
}

func firstName(node *surface.Node) string {
	for inner := range node.All() {
		if inner.Name != "" {
			return inner.Name
		}
	}
	return ""
}
