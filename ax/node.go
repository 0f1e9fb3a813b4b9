package ax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

const (
	roleMenu      surface.Role = "menu"
	roleMenuItem  surface.Role = "menuitem"
	roleMenuRadio surface.Role = "menuitemradio"
	roleListItem  surface.Role = "listitem"
	roleTreeItem  surface.Role = "treeitem"
	roleTab       surface.Role = "tab"
	roleImage     surface.Role = "img"
	roleScrollbar surface.Role = "scrollbar"
)

// inherited is what an element inherits from its ancestors.
type inherited struct {
	hidden, disabled, covered bool
	// inMenu is set below a menu or combobox that can be reached, whose items work while it is closed.
	inMenu     bool
	inCombobox bool
	// scroller is the nearest element around that scrolls, and view the part of the screen that shows.
	scroller *platform.Element
	view     *surface.Rect
}

// origin is a node's Private: the element that it was made from.
type origin struct {
	element   *platform.Element
	inherited inherited
	// clicked, if set, is another element for the same command, which takes the clicks.
	clicked *platform.Element
	// undrawnMenu, if set, is the menu that a click on the element leaves with its window's focus.
	undrawnMenu *platform.Element
}

func originOf(node *surface.Node) origin {
	from, _ := node.Private.(origin)
	return from
}

func quirksOf(step surface.Step) platform.Quirks {
	if root := originOf(step.Observation.Tree).element; root != nil {
		return root.Quirks
	}
	return platform.Quirks{}
}

func nameOf(element *platform.Element) string {
	name := cmp.Or(strings.TrimSpace(element.Name), strings.TrimSpace(element.Label), element.Placeholder)
	if name == "" && element.Role.IsTarget() {
		name = element.Description
	}
	return strings.TrimSpace(name)
}

// describe returns an element's node, without children.
func describe(element *platform.Element, around inherited) *surface.Node {
	node := &surface.Node{
		Role: element.Role, Name: nameOf(element), Value: element.Value, Range: element.Range,
		States: slices.Clone(element.States), Rect: element.Rect, NativeRole: element.NativeRole,
		Shortcut: element.Shortcut, Handle: element.Handle, Meaning: element.Document, Private: origin{element: element, inherited: around},
	}
	mark := func(state surface.State, holds bool) {
		if holds && !node.Is(state) {
			node.States = append(node.States, state)
		}
	}
	mark(surface.StateHidden, around.hidden)
	mark(surface.StateDisabled, around.disabled)
	mark(surface.StateCovered, around.covered)
	if node.Is(surface.StateHidden) {
		node.Rect = nil
		node.WorksHidden = around.inMenu
		node.States = slices.DeleteFunc(node.States, func(s surface.State) bool { return s == surface.StateOffscreen })
	}
	mark(surface.StateOffscreen, node.Rect != nil && around.view != nil && !overlaps(node.Rect, around.view))
	if node.Is(surface.StateSecure) {
		node.Value = ""
	}
	switch {
	case around.inCombobox && (node.Role == roleMenuItem || node.Role == roleListItem):
		node.Role = surface.RoleOption
	case node.Role == surface.RoleGeneric && node.Name != "":
		node.Role = surface.RoleGroup
	}
	node.OpensMenu = element.PressGrabs && node.Role != surface.RoleCombobox
	nameCell(node, element.Cell)
	node.Content = element.Content
	node.Actions = verbsOf(element)
	return node
}

func verbsOf(element *platform.Element) []surface.Verb {
	var verbs []surface.Verb
	offer := func(verb surface.Verb, possible bool) {
		if possible {
			verbs = append(verbs, verb)
		}
	}
	can := element.Can
	offer(surface.Fill, can.Has(platform.SetText|platform.SetNumber))
	offer(surface.Type, can.Has(platform.AppendText))
	offer(surface.Click, can.Has(platform.Press|platform.Toggle|platform.Choose))
	offer(surface.Check, can.Has(platform.Toggle))
	offer(surface.Uncheck, can.Has(platform.Toggle) && element.Role != surface.RoleRadio && element.Role != roleMenuRadio)
	offer(surface.Press, can.Has(platform.Confirm|platform.Disclose))
	offer(surface.Scroll, can.Has(platform.Scroll))
	return verbs
}

// inheritedByChildren returns what a node's children inherit.
func inheritedByChildren(node *surface.Node, element *platform.Element, around inherited) inherited {
	inner := around
	inner.hidden = node.Is(surface.StateHidden)
	if node.Role == roleMenu || node.Role == roleMenuItem || node.Role == surface.RoleCombobox {
		inner.inMenu = around.inMenu || !inner.hidden
		inner.disabled = node.Is(surface.StateDisabled)
		inner.inCombobox = around.inCombobox || node.Role == surface.RoleCombobox
		// Menus open outside whatever clips their owner.
		inner.scroller = nil
		inner.view = nil
	}
	if element.Can.Has(platform.Scroll) {
		inner.scroller = element
		inner.view = element.Rect
	}
	return inner
}

func overlaps(a, b *surface.Rect) bool {
	return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H
}
