package atspi

import "github.com/action-tui/action/surface"

func (o *object) ariaStates() []surface.State {
	var states []surface.State
	add := func(state surface.State, holds bool) {
		if holds {
			states = append(states, state)
		}
	}
	has := o.states.has
	button := o.ariaRole() == surface.RoleButton
	visibility := o.visibility()
	add(surface.StateDisabled, o.isDisabled())
	add(surface.StateReadOnly, o.isField() && !has(stateEditable) || has(stateReadOnly) && (o.isField() || o.hasNumber()))
	add(surface.StateChecked, !button && has(stateChecked) && !has(stateIndeterminate))
	add(surface.StatePressed, button && has(stateChecked|statePressed))
	add(surface.StateMixed, has(stateIndeterminate) && !o.hasNumber())
	add(surface.StateSelected, has(stateSelected) || o.isCurrentQtTab())
	add(surface.StateExpanded, has(stateExpanded))
	add(surface.StateCollapsed, has(stateExpandable) && !has(stateExpanded))
	add(surface.StateFocused, has(stateFocused))
	add(surface.StateModal, has(stateModal))
	add(surface.StateBusy, has(stateBusy))
	add(surface.StateRequired, has(stateRequired))
	add(surface.StateInvalid, has(stateInvalidEntry))
	add(surface.StateMultiline, o.isField() && has(stateMultiLine))
	add(surface.StateMultiselectable, has(stateMultiselectable) && o.ifaces.has(ifaceSelection|ifaceTable))
	add(surface.StateSecure, o.role == rolePassword || o.masked)
	add(visibility, visibility != "")
	return states
}

// isCurrentQtTab reads the tab bar's name, which is all that Qt 5 says about it.
func (o *object) isCurrentQtTab() bool {
	return o.tree.toolkit == qt && o.role == rolePageTab && o.name != "" && o.parent.name == o.name
}

func (o *object) isDisabled() bool {
	if o.parent == nil {
		return false
	}
	// GTK 4 does not pass the state down.
	return !o.states.has(stateSensitive|stateEnabled) || o.tree.toolkit == gtk4 && o.parent.isDisabled()
}

// visibility is hidden, offscreen, or empty for an object on screen.
func (o *object) visibility() surface.State {
	switch kit := o.tree.toolkit; {
	case o.parent == nil:
		return ""
	case kit == gtk4:
		// Nothing is marked as showing, but what is not shown has no size.
		if !o.states.has(stateVisible) || o.ifaces.has(ifaceComponent) && o.extents.W <= 0 && o.extents.H <= 0 {
			return surface.StateHidden
		}
		return ""
	case o.parent.role == roleComboBox && !o.isField() && !o.parent.states.has(stateExpanded) && kit != gtk3:
		return surface.StateHidden
	case o.states.has(stateShowing) && (o.table == nil || o.rect() != nil):
		// GTK 3 calls every cell showing, and gives a position to those that are.
		return ""
	case o.textDocument() != nil:
		return surface.StateOffscreen
	case o.role == roleViewport && o.states.has(stateVisible):
		// GTK 3 takes a scrolled viewport to have scrolled itself away.
		return o.parent.visibility()
	case o.table != nil && (kit == qt || o.states.has(stateVisible)):
		return surface.StateOffscreen
	case !o.states.has(stateVisible), o.page == o && o.parent.page == nil:
		return surface.StateHidden
	case o.page != nil, o.mayBeScrolledAway():
		return surface.StateOffscreen
	}
	return surface.StateHidden
}

// mayBeScrolledAway tells a widget outside its viewport from one in a closed
// menu, tab or section. GTK 3 gives both the same states and no position.
func (o *object) mayBeScrolledAway() bool {
	parent := o.parent
	closed := parent.role == roleMenu || parent.role == rolePageTab && !parent.states.has(stateSelected) ||
		parent.states.has(stateExpandable) && !parent.states.has(stateExpanded)
	pane := o.pane()
	switch {
	case closed || pane == nil:
		return false
	case !parent.states.has(stateShowing):
		return parent.visibility() == surface.StateOffscreen
	}
	inner := parent.extents
	outer := pane.extents
	return inner.X < outer.X || inner.Y < outer.Y || inner.X+inner.W > outer.X+outer.W || inner.Y+inner.H > outer.Y+outer.H
}
