package atspi

import (
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
)

// actionNames lists, best first, what toolkits call the action behind an ability.
func actionNames(ability platform.Ability) []string {
	switch ability {
	case platform.Confirm:
		return []string{"activate"}
	case platform.Locate:
		return []string{"show_location"}
	case platform.Disclose:
		return []string{"expand or contract"}
	case platform.Toggle:
		return []string{"toggle", "check", "uncheck", "click", "press", "select", "activate", "dodefault"}
	case platform.Choose:
		return []string{"select", "switch", "click", "press", "toggle", "activate", "dodefault"}
	default:
		return []string{"click", "press", "showmenu", "togglepopup", "open", "jump", "select", "switch", "toggle", "activate", "dodefault"}
	}
}

// abilities leaves out whatever a toolkit is known to accept and then ignore.
func (o *object) abilities() platform.Ability {
	var can platform.Ability
	grant := func(ability platform.Ability, holds bool) {
		if holds {
			can |= ability
		}
	}
	kit := o.tree.toolkit
	acts := o.pressTarget().hasAction() && !o.leavesMenuOpen()
	writable := o.ifaces.has(ifaceEditableText) && o.isField() && kit != gecko
	grant(platform.SetText|platform.AppendText, writable)
	// Elsewhere "activate" does nothing, or only moves the focus.
	grant(platform.Confirm, writable && o.ifaces.has(ifaceAction) && kit == gtk3)
	grant(platform.SetNumber, o.ifaces.has(ifaceValue) && (o.role.aria() == "slider" || o.role == roleSpinButton))
	grant(platform.Locate, o.role == roleFileChooser && o.ifaces.has(ifaceAction))
	grant(platform.Choose, o.isChoosable())
	// Calc's scrollbars take a value and move nothing.
	grant(platform.Scroll, o.page == o || o.isPane() && o.hasScrollbars() && (kit != gtk3 || o.find((*object).isSheet) == nil))
	switch o.role {
	case roleCheckBox, roleCheckMenuItem, roleRadioButton, roleRadioMenuItem, roleToggleButton, roleSwitch:
		grant(platform.Toggle, acts)
	case rolePushButton, roleMenuButton, roleLink, roleComboBox, roleColumnHeader:
		grant(platform.Press, acts)
	case roleMenu:
		grant(platform.Press, acts && o.name != "" && o.page == nil)
	case roleMenuItem:
		grant(platform.Press, acts && o.combobox() == nil)
	case roleIcon:
		opens := o.action == "activate"
		grant(platform.Confirm, opens && o.isChoosable())
		grant(platform.Press, o.action == "click" || opens && !o.isChoosable())
	case roleTableCell:
		// GTK 3's "toggle" on a checkbox cell opens the row instead.
		grant(platform.Press, o.action == "click")
		grant(platform.Confirm, kit == gtk3 && o.ifaces.has(ifaceAction))
		grant(platform.Disclose, kit == gtk3 && o.states.has(stateExpandable))
	default:
		grant(platform.Press, o.action == "click")
	}
	return can
}

func (o *object) hasAction() bool {
	if !o.ifaces.has(ifaceAction) {
		return false
	}
	// Disabled Qt controls hide their actions; GTK 4 lists unrelated ones.
	return !o.needsActionName() || o.isDisabled() && o.tree.toolkit != gtk4 ||
		slices.Contains(actionNames(platform.Press), strings.ToLower(o.action))
}

// pressTarget returns the object that takes a press: GTK 4 puts a button inside each menu button and dropdown.
func (o *object) pressTarget() *object {
	if o.tree.toolkit != gtk4 || o.role != roleComboBox && (o.role != rolePushButton || o.action == "click") {
		return o
	}
	if inner := o.find(func(inner *object) bool { return inner.role == rolePushButton && inner.action == "click" }); inner != nil {
		return inner
	}
	return o
}

// find returns the first descendant that fits, or nil.
func (o *object) find(fits func(*object) bool) *object {
	for _, child := range o.children {
		if fits(child) {
			return child
		}
		if found := child.find(fits); found != nil {
			return found
		}
	}
	return nil
}

func (o *object) opensMenu() bool {
	switch {
	case o.role == rolePushButton && o.pressTarget() != o && o.states.has(stateExpanded):
		// A press closes GTK 4's open menu.
		return false
	case o.role == roleComboBox, o.role == roleMenuButton, o.action == "ShowMenu", o.pressTarget() != o:
		return true
	case o.page != nil:
		// A page draws its own menus.
		return false
	}
	// In GTK 3, only its default name or the menu items below it show that a button opens a menu.
	holdsMenu := slices.ContainsFunc(o.children, func(child *object) bool { return strings.HasPrefix(string(child.role.aria()), "menu") })
	return o.role == roleMenu || o.states.has(stateHasPopup) || o.role == roleToggleButton && (o.name == "Menu" || holdsMenu)
}

// combobox returns the combobox whose list holds the object, or nil.
func (o *object) combobox() *object {
	if o.parent != nil && o.parent.parent != nil && o.parent.parent.role == roleComboBox {
		return o.parent.parent
	}
	return nil
}

func (o *object) isChoosable() bool {
	switch kit := o.tree.toolkit; {
	case o.parent == nil:
		return false
	case o.swingCombobox() != nil:
		return true
	case o.combobox() != nil:
		// Qt and Firefox only move the highlight of a closed list.
		return (o.role == roleMenuItem || o.role == roleListItem) && kit != qt && kit != gecko
	case o.role == rolePageTab:
		return o.parent.ifaces.has(ifaceSelection) || o.ifaces.has(ifaceAction)
	case o.table != nil:
		return o.states.has(stateSelectable)
	}
	item := o.role == roleListItem || o.role == roleTreeItem || o.role == roleIcon
	return item && o.states.has(stateSelectable) && (o.parent.ifaces.has(ifaceSelection) || o.action != "")
}
