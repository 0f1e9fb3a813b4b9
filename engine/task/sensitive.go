package task

import (
	"cmp"

	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

func isField(node *surface.Node) bool { return node.Takes(surface.Fill) || takesOptions(node) }

// isSensitive reports a credential or payment field, or a part of a form that is named for such.
// A field with no name goes by the text before it.
func isSensitive(node *surface.Node, before string) bool {
	if node.Is(surface.StateSecure) || node.Is(surface.StateSensitive) {
		return true
	}
	name := node.Name
	switch node.Role {
	case surface.RoleGroup, surface.RoleDialog, "form", "region", "iframe":
	default:
		if !isField(node) {
			return false
		}
		name = cmp.Or(name, before)
	}
	return sensitive.Label(name)
}
