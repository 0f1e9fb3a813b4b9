package macos

import (
	"cmp"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// windowButtons have no text of their own.
var windowButtons = map[string]string{
	"AXCloseButton": "Close window", "AXMinimizeButton": "Minimize window", "AXZoomButton": "Zoom window", "AXFullScreenButton": "Full screen",
}

func (n *node) describe() *platform.Element {
	v := n.values
	e := &platform.Element{
		Handle: n.element.Token(), Role: n.ariaRole(), NativeRole: n.role,
		Identifier: cmp.Or(v.Text("AXIdentifier"), v.Text("AXDOMIdentifier")), URL: cmp.Or(v.Text("AXURL"), v.Text("AXDocument")),
		// AXDescription is what VoiceOver calls a control, and AXHelp its tooltip.
		Name: cmp.Or(v.Text("AXTitle"), v.Text("AXDescription"), windowButtons[n.subrole]), Label: n.label,
		Placeholder: v.Text("AXPlaceholderValue"), Description: v.Text("AXHelp"), Shortcut: n.shortcut(),
		Rect: n.rect(), States: n.states(), Can: n.abilities(), Grid: n.grid, Cut: n.cut, EchoesWrites: n.page != nil, Native: n,
		PressGrabs: n.is("AXPopUpButton", "AXMenuButton", "AXMenuBarItem", "AXComboBox") || n.is("AXMenuItem") && len(n.children) > 0,
	}
	if n.page != nil {
		e.Document = n.page.document()
	}
	n.addValue(e)
	for _, child := range n.children {
		if !child.isMenuSeparator() && !child.isTriangleOfRow() {
			e.Children = append(e.Children, child.describeWithPage()...)
		}
	}
	if n.parent == nil {
		e.Role = n.windowRole()
	}
	return e
}

// describeWithPage moves the shown page of a tab group out from among its tabs.
func (n *node) describeWithPage() []*platform.Element {
	e := n.describe()
	both := []*platform.Element{e}
	if n.is("AXTabGroup") && n.page == nil {
		e.Children = slices.DeleteFunc(e.Children, func(child *platform.Element) bool {
			if child.Role != "tab" {
				both = append(both, child)
			}
			return child.Role != "tab"
		})
	}
	return both
}

// find returns the node or its first descendant that fits, or nil.
func (n *node) find(fits func(*node) bool) *node {
	if fits(n) {
		return n
	}
	for _, child := range n.children {
		if found := child.find(fits); found != nil {
			return found
		}
	}
	return nil
}

func (n *node) isMenuSeparator() bool {
	return n.is("AXMenuItem") && n.values.Text("AXTitle") == "" && n.values.False("AXEnabled") && len(n.children) == 0
}

// isTriangleOfRow reports a row's disclosure triangle. It gets no node, since the row itself is collapsed or expanded.
func (n *node) isTriangleOfRow() bool {
	return n.is("AXDisclosureTriangle") && n.row != nil && n.page == nil
}

func (n *node) addValue(e *platform.Element) {
	text := n.values.Text("AXValue")
	number, isNumber := n.values.Number("AXValue")
	switch {
	case n.isSecure():
	case n.is("AXStaticText"), n.isCaptionInRow():
		e.Name = cmp.Or(text, e.Name)
	case n.is("AXSlider", "AXIncrementor", "AXProgressIndicator", "AXLevelIndicator") && isNumber:
		e.Value = platform.FormatNumber(number)
		low, _ := n.values.Number("AXMinValue")
		if high, _ := n.values.Number("AXMaxValue"); high > low {
			e.Range = &surface.Range{Min: low, Max: high}
		}
	case n.is("AXPopUpButton"):
		// The title is often the choice, which would rename the control with each change.
		e.Value = text
		if e.Name == text {
			e.Name = n.values.Text("AXDescription")
		}
	case n.isField(), n.isTerminal(), n.is("AXDateField", "AXTimeField", "AXColorWell"):
		e.Value = text
	}
}

func (n *node) rect() *surface.Rect {
	frame, ok := n.values.Frame()
	if !ok {
		return nil
	}
	rect := frame.Rounded()
	// A terminal's text area spans its scrollback.
	if n.isTerminal() && n.scroller != nil && n.scroller.rect() != nil {
		rect = surface.RectOf(rect.Bounds().Intersect(n.scroller.rect().Bounds()))
	}
	return &rect
}

func (n *node) states() (states []surface.State) {
	mark := func(state surface.State, holds bool) {
		if holds {
			states = append(states, state)
		}
	}
	v := n.values
	role := n.ariaRole()
	level, _ := v.Number("AXValue")
	tick := v.Text("AXMenuItemMarkChar")
	checks := n.is("AXCheckBox", "AXRadioButton") && !n.isTab()
	isChoice := n.is("AXMenuItem") && n.popUp() != nil
	// AppKit calls containers disabled while they work.
	mark(surface.StateDisabled, v.False("AXEnabled") && role.IsTarget() && !n.isTerminal())
	mark(surface.StateReadOnly, n.isField() && !n.writable && !v.False("AXEnabled"))
	mark(surface.StateChecked, checks && level == 1 && role != surface.RoleButton || tick != "" && tick != "-" && !isChoice)
	mark(surface.StatePressed, checks && level == 1 && role == surface.RoleButton)
	mark(surface.StateMixed, checks && level == 2 || tick == "-")
	mark(surface.StateSelected, v.True("AXSelected") && !n.isMenuPart() || n.isTab() && level == 1 || isChoice && tick != "" ||
		role == surface.RoleCell && n.row != nil && n.row.values.True("AXSelected"))
	open, folds := n.disclosure()
	mark(surface.StateExpanded, open)
	mark(surface.StateCollapsed, folds && !open)
	mark(surface.StateFocused, v.True("AXFocused"))
	mark(surface.StateModal, n.parent == nil && n.window.Modal)
	mark(surface.StateBusy, v.True("AXElementBusy"))
	mark(surface.StateRequired, v.True("AXRequired"))
	mark(surface.StateInvalid, v.Text("AXInvalid") != "" && v.Text("AXInvalid") != "false")
	mark(surface.StateMultiline, n.is("AXTextArea") && !n.isTerminal())
	mark(surface.StateMultiselectable, v.True("AXIsMultiSelectable"))
	mark(surface.StateSecure, n.isSecure())
	mark(surface.StateHidden, n.is("AXMenu") && n.page == nil && (n.rect() == nil || n.parent.isMenuPart() && !n.parent.values.True("AXSelected")) ||
		n.is("AXMenu") && n.parent.is("AXPopUpButton") && n.rect() == nil || n.parent != nil && v.True("AXHidden"))
	return states
}

// disclosure says whether the node is open, and whether it opens at all. Every row has AXDisclosing, leaves too.
func (n *node) disclosure() (open, folds bool) {
	switch role := n.ariaRole(); {
	case n.is("AXDisclosureTriangle"):
		return n.values.True("AXValue"), true
	case n.row != nil && (n.row == n || role == surface.RoleCell):
		return n.row.values.True("AXDisclosing"), n.row.triangle() != nil
	}
	return n.values.True("AXExpanded") && !n.isMenuPart(), false
}

func (n *node) triangle() *node {
	return n.find(func(inner *node) bool { return inner.is("AXDisclosureTriangle") })
}

// popUp returns the pop-up button whose menu holds the item, or nil.
func (n *node) popUp() *node {
	if n.parent.is("AXMenu") && n.parent.parent.is("AXPopUpButton") {
		return n.parent.parent
	}
	return nil
}

func (n *node) hasAction(action string) bool { return slices.Contains(n.actions, action) }

// item returns the row or list item that choosing the node selects, or nil.
func (n *node) item() *node {
	switch {
	case n.isListItem():
		return n
	case n.row != nil && n.row.parent.selects && (n.row == n || n.ariaRole() == surface.RoleCell):
		return n.row
	}
	return nil
}

// confirmTarget returns what Enter acts on. A row's AXOpen is often on something inside it, and its own AXConfirm inert.
func (n *node) confirmTarget() (*node, string) {
	opens := func(inner *node) bool { return inner.hasAction("AXOpen") }
	switch item := n.item(); {
	case n.is("AXTextArea"):
		// Only the key does what Enter does there.
	case n.isField() && n.page == nil && n.hasAction("AXConfirm"):
		return n, "AXConfirm"
	case opens(n) && !n.isCaptionInRow():
		return n, "AXOpen"
	case item != nil && item.find(opens) != nil:
		return item.find(opens), "AXOpen"
	case item != nil && item.hasAction("AXConfirm"):
		return item, "AXConfirm"
	}
	return nil, ""
}

// abilities leaves out whatever apps are known to accept and then ignore.
func (n *node) abilities() (can platform.Ability) {
	grant := func(ability platform.Ability, holds bool) {
		if holds {
			can |= ability
		}
	}
	role := n.ariaRole()
	// A disabled control may list no action, and should be refused as disabled.
	presses := n.hasAction("AXPress") || n.values.False("AXEnabled") && role.IsTarget() && !n.isField() && !n.isTerminal()
	takesText := n.isField() && (n.writable || n.page == nil || n.values.False("AXEnabled"))
	confirmTarget, _ := n.confirmTarget()
	_, folds := n.disclosure()
	grant(platform.SetText, takesText)
	grant(platform.AppendText, takesText && !n.isSecure())
	grant(platform.SetNumber, n.is("AXSlider", "AXIncrementor") && n.writable)
	grant(platform.Confirm, confirmTarget != nil)
	grant(platform.Disclose, folds)
	grant(platform.Choose, n.item() != nil)
	grant(platform.Scroll, n.is("AXScrollArea") && (n.hasAction("AXScrollDownByPage") ||
		n.values.Element("AXVerticalScrollBar") != nil || n.values.Element("AXHorizontalScrollBar") != nil))
	switch {
	case n.isTab(), n.is("AXMenuItem") && n.popUp() != nil:
		grant(platform.Choose, presses)
	case n.is("AXCheckBox", "AXRadioButton"), n.values.Text("AXMenuItemMarkChar") != "":
		grant(platform.Toggle, presses)
	case n.is("AXMenu", "AXMenuBar"), n.isField() && !n.is("AXComboBox"), n.isTerminal(), n.item() != nil:
	default:
		// A page lists AXPress on everything inside whatever handles clicks.
		grant(platform.Press, presses && (n.page == nil || role.IsTarget() || !n.parent.hasAction("AXPress")))
	}
	return can
}
