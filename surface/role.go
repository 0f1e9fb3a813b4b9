package surface

import (
	"slices"
	"strings"
)

// Role is an ARIA role, or one of the few that Action adds for terminals and windows.
type Role string

// The roles that Action's own code treats specially. Roles lists them all.
const (
	RoleButton   Role = "button"
	RoleCell     Role = "cell"
	RoleCheckbox Role = "checkbox"
	RoleCombobox Role = "combobox"
	RoleDialog   Role = "dialog"
	RoleGeneric  Role = "generic"
	RoleGroup    Role = "group"
	RoleHash     Role = "hash"
	RoleHeading  Role = "heading"
	RoleLink     Role = "link"
	RoleOption   Role = "option"
	RolePath     Role = "path"
	RoleRadio    Role = "radio"
	RoleRow      Role = "row"
	RoleTerminal Role = "terminal"
	RoleText     Role = "text"
	RoleTextbox  Role = "textbox"
	RoleURL      Role = "url"
	RoleWindow   Role = "window"
)

var (
	targetRoles = strings.Fields(`button checkbox combobox link menuitem menuitemcheckbox menuitemradio option
		radio searchbox slider spinbutton switch tab textbox treeitem terminal url path hash ip uuid match`)
	structureRoles = strings.Fields(`alert alertdialog application article banner blockquote caption cell code
		columnheader complementary contentinfo definition deletion dialog document emphasis feed figure form generic
		grid gridcell group heading iframe img insertion list listbox listitem log main mark marquee math menu menubar
		meter navigation note paragraph progressbar radiogroup region row rowgroup rowheader scrollbar search
		separator status strong subscript superscript table tablist tabpanel term text time timer toolbar tooltip
		tree treegrid window`)
)

// isTarget holds every published role.
var isTarget = func() map[Role]bool {
	roles := make(map[Role]bool, len(targetRoles)+len(structureRoles))
	for _, role := range targetRoles {
		roles[Role(role)] = true
	}
	for _, role := range structureRoles {
		roles[Role(role)] = false
	}
	return roles
}()

// Roles returns the published list, sorted. Only these count as a prefix in a target.
func Roles() []Role {
	roles := make([]Role, 0, len(isTarget))
	for role := range isTarget {
		roles = append(roles, role)
	}
	slices.Sort(roles)
	return roles
}

// IsKnown reports whether the role is in the published list.
func (r Role) IsKnown() bool {
	_, known := isTarget[r]
	return known
}

// IsTarget reports whether nodes of this role are controls or things to pick.
func (r Role) IsTarget() bool { return isTarget[r] }
