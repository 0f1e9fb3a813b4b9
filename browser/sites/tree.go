package sites

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// shown returns the nodes that are not hidden, in reading order: those of the given roles, or else all.
func shown(top *surface.Node, roles ...surface.Role) (nodes []*surface.Node) {
	if top == nil {
		return nil
	}
	for node := range top.All() {
		if !node.Is(surface.StateHidden) && (len(roles) == 0 || slices.Contains(roles, node.Role)) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// first returns the first shown node of a role whose name starts with the prefix, in any letter case, or nil.
func first(top *surface.Node, role surface.Role, prefix string) *surface.Node {
	prefix = surface.FoldText(prefix)
	for _, node := range shown(top, role) {
		if strings.HasPrefix(surface.FoldText(node.Name), prefix) {
			return node
		}
	}
	return nil
}

// textOutside joins the text under a node, but for that inside another.
func textOutside(top, without *surface.Node) string {
	var pieces []string
	left := shown(without)
	for _, node := range shown(top, surface.RoleText) {
		if !slices.Contains(left, node) {
			pieces = append(pieces, node.Name)
		}
	}
	return strings.Join(pieces, " ")
}
