package engine

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// unreadMenus describes the first few controls whose menus have items only while they are open.
func (v *View) unreadMenus() []string {
	const most = 3
	var names []string
	for node := range v.Tree.All() {
		if len(names) < most && node.Name != "" && HidesItems(node) && !slices.Contains(names, describe(node)) {
			names = append(names, describe(node))
		}
	}
	return names
}

// HidesItems reports a control that can be clicked to open a menu, whose items are not in the tree until then.
func HidesItems(node *surface.Node) bool {
	return node.OpensMenu && !node.Is(surface.StateHidden) && !node.Is(surface.StateDisabled) && !slices.ContainsFunc(node.Children, (*surface.Node).IsTarget)
}

// CommandKey returns a menu item's shortcut, which may work while the item is disabled: some apps enable
// their editing commands only in the focused window. A plain key, such as Delete, could do something else.
func CommandKey(item *surface.Node) (surface.Key, bool) {
	key, err := surface.ParseKey(item.Shortcut)
	return key, err == nil && (key.Ctrl || key.Cmd)
}

// MenuCommand is an item of an app's menus, or a control that HidesItems.
type MenuCommand struct {
	Node *surface.Node
	// Path names the menus around it, the outermost first.
	Path []string
}

// MenuCommands lists what can be clicked in the view's menus, open or closed, in their own order.
func (v *View) MenuCommands() []MenuCommand {
	// A menu that has no name goes by the button that it came from.
	opener := "Context menu"
	for node := range v.Tree.All() {
		if node.Role == surface.RoleButton && node.Name != "" && (node.Is(surface.StateExpanded) || node.OpensMenu && node.Is(surface.StatePressed)) {
			opener = node.Name
		}
	}
	var commands []MenuCommand
	var visit func(node *surface.Node, path []string)
	visit = func(node *surface.Node, path []string) {
		isItem := strings.HasPrefix(string(node.Role), "menuitem") && (node.WorksHidden || !node.Is(surface.StateHidden))
		// A popover's items are plain controls.
		isControl := node.Role == surface.RoleButton || node.Role == surface.RoleCheckbox || node.Role == surface.RoleRadio
		isItem = isItem || isControl && len(path) > 0 && !node.Is(surface.StateHidden)
		switch {
		case node.Role == surface.RoleCombobox, node.Repeats:
			return
		case node.Name != "" && node.Takes(surface.Click) && (isItem || HidesItems(node)):
			commands = append(commands, MenuCommand{node, path})
		case node.Name != "" && (node.Role == "menu" || node.OpensMenu):
			path = append(slices.Clip(path), node.Name)
		case node.Role == "menu" && len(path) == 0:
			path = []string{opener}
		}
		for _, child := range node.Children {
			visit(child, path)
		}
	}
	visit(v.Tree, nil)
	all := make([]int, len(commands))
	for i, command := range commands {
		all[i] = v.positions()[command.Node]
	}
	kept := v.withoutCopiedItems(all)
	return slices.DeleteFunc(commands, func(command MenuCommand) bool { return !slices.Contains(kept, v.positions()[command.Node]) })
}

// withoutCopiedItems keeps one of each item that two menu bars have under the same menus.
// A bar may update its items only as it opens, so an enabled copy wins.
func (v *View) withoutCopiedItems(found []int) []int {
	type item struct{ at, bar int }
	first := map[string]item{}
	copies := map[int]bool{}
	for _, at := range found {
		bar, path := v.pathInMenuBar(at)
		if bar < 0 || v.entries[at].node.Role != "menuitem" {
			continue
		}
		earlier, seen := first[path]
		switch {
		case !seen:
			first[path] = item{at, bar}
		case earlier.bar == bar:
		case v.entries[earlier.at].node.Is(surface.StateDisabled) && !v.entries[at].node.Is(surface.StateDisabled):
			copies[earlier.at] = true
		default:
			copies[at] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(found), func(at int) bool { return copies[at] })
}

// pathInMenuBar returns the menu bar that holds a node, or -1, and the names that lead from the node up to it.
func (v *View) pathInMenuBar(at int) (bar int, path string) {
	for bar = at; bar >= 0 && v.entries[bar].node.Role != "menubar"; bar = v.entries[bar].parent {
		path += v.entries[bar].node.Name + "\n"
	}
	return bar, path
}
