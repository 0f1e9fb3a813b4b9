package atspi

import (
	"strings"
	"unicode"

	"github.com/action-tui/action/surface"
)

// details are the fields that cost a call each, so only objects that need them have them.
type details struct {
	extents surface.Rect
	text    string
	// masked marks a field that hides its text without having the password role.
	masked             bool
	number, low, high  float64
	label, placeholder string
	// declaredRole is a page's own ARIA role.
	declaredRole surface.Role
	// action is the name of the first action.
	action string
	// shortcut is a menu item's key.
	shortcut string
	// formula is a cell's, and level a heading's.
	formula string
	level   int
	// choice is a combobox's current item.
	choice    string
	hasChoice bool
}

func (w *walker) readDetails(o *object) {
	if o.ifaces.has(ifaceComponent) && o.needsExtents() {
		w.readExtents(o)
	}
	if o.ifaces.has(ifaceValue) && o.hasNumber() {
		w.get(o.ref, "Value.CurrentValue", into(&o.number))
		w.get(o.ref, "Value.MinimumValue", into(&o.low))
		w.get(o.ref, "Value.MaximumValue", into(&o.high))
	}
	if o.ifaces.has(ifaceText) && o.role != rolePassword {
		w.readText(o)
	}
	if o.canBeProbe() && (w.probe == nil || w.probe.name == "") {
		w.probe = o
	}
	if o.ifaces.has(ifaceAction) && o.needsActionName() || o == w.probe {
		w.readAction(o)
	}
	w.readShortcut(o)
	w.readCellValue(o)
	w.readHeadingLevel(o)
	if o.role == roleComboBox && o.ifaces.has(ifaceSelection) {
		w.call(o.ref, "Selection.GetSelectedChild", func(r reply) {
			if item := refAt(r, 0); !item.isNull() {
				o.hasChoice = true
				w.get(item, "Accessible.Name", into(&o.choice))
			}
		}, int32(0))
	}
	unnamed := o.ownName() == ""
	if o.role == roleComboBox || unnamed && o.takesLabel() {
		w.readLabel(o)
	}
	if unnamed && o.isField() || o.page != nil && (o.role == roleLandmark || o.role == roleToggleButton) {
		w.call(o.ref, "Accessible.GetAttributes", func(r reply) {
			attributes := at[map[string]string](r, 0)
			o.placeholder = attributes["placeholder-text"] + attributes["placeholder"]
			o.declaredRole = surface.Role(attributes["xml-roles"])
		})
	}
	if unnamed && w.cache[o.ref] == nil && o.role.aria().IsTarget() && o.table == nil {
		w.get(o.ref, "Accessible.Description", into(&o.description))
	}
}

// canBeProbe reports a control that is sure to have an action once Firefox has loaded its page.
func (o *object) canBeProbe() bool {
	pressable := o.role == rolePushButton || o.role == roleLink || o.role == roleCheckBox || o.role == roleRadioButton
	return o.tree.toolkit == gecko && o.page != nil && pressable && o.ifaces.has(ifaceAction) && !o.isDisabled()
}

func (o *object) needsExtents() bool {
	if o.tree.toolkit != gtk3 {
		return o.states.has(stateShowing | stateVisible)
	}
	// GTK 3 has no position for what is not showing. Nobody aims at a nameless
	// box, but in a scroll pane its size tells what is merely out of view.
	box := o.name == "" && (o.role == roleFiller || o.role == rolePanel) && o.pane() == nil
	return o.states.has(stateShowing) && !box && o.role != roleScrollBar
}

func (w *walker) readExtents(o *object) {
	w.call(o.ref, "Component.GetExtents", func(r reply) { o.extents = rectAt(r, 0) }, screenCoordinates)
}

func (w *walker) readAction(o *object) {
	read := func() { w.call(o.ref, "Action.GetName", into(&o.action), int32(0)) }
	if o.tree.toolkit != qt {
		read()
		return
	}
	// Qt does not check the index.
	w.get(o.ref, "Action.NActions", func(r reply) {
		if at[int32](r, 0) > 0 {
			read()
		}
	})
}

func (w *walker) readText(o *object) {
	switch {
	case o.isField() && o.tree.toolkit == gtk4:
		w.readGTK4Field(o)
	case o.isField(), o.role == roleTerminal, o.hasInlineText(), o.name == "" && o.role == roleLabel && o.page == nil:
		w.call(o.ref, "Text.GetText", into(&o.text), int32(0), int32(-1))
	}
}

// readGTK4Field reads a field unless it hides its text. GTK 4 gives such a field the plain text role and hands out
// the secret. Only GetStringAtOffset returns what is drawn, so the first character is compared both ways.
func (w *walker) readGTK4Field(o *object) {
	const character = uint32(0)
	w.get(o.ref, "Text.CharacterCount", func(r reply) {
		count := at[int32](r, 0)
		if count == 0 {
			return
		}
		w.call(o.ref, "Text.GetStringAtOffset", func(drawn reply) {
			w.call(o.ref, "Text.GetText", func(held reply) {
				first := at[string](held, 0)
				// Line breaks and combining marks are drawn as something else.
				o.masked = !o.states.has(stateMultiLine) && !strings.HasPrefix(at[string](drawn, 0), first) &&
					!strings.ContainsFunc(first, unicode.IsControl)
				if !o.masked {
					w.call(o.ref, "Text.GetText", into(&o.text), int32(0), count)
				}
			}, int32(0), int32(1))
		}, int32(0), character)
	})
}

func (w *walker) readLabel(o *object) {
	const labelledBy = 2
	w.call(o.ref, "Accessible.GetRelationSet", func(r reply) {
		for _, relation := range at[[][]any](r, 0) {
			labels := refsAt(relation, 1)
			if at[uint32](relation, 0) != labelledBy || len(labels) == 0 || o.page != nil {
				continue
			}
			if entry := w.cache[labels[0]]; entry != nil {
				o.label = entry.name
			} else {
				w.get(labels[0], "Accessible.Name", into(&o.label))
			}
		}
	})
}

// ownName leaves out the class names that GTK 4 gives to unlabelled widgets,
// and the fixed name of a notebook's tabs and pages.
func (o *object) ownName() string {
	if o.tree.toolkit == gtk4 && o.role != roleLabel {
		if isClassName(o.name) || o.name == "Tab" && (o.role == rolePageTab || o.role == rolePanel) || o.name == "Tab list" {
			return ""
		}
	}
	return o.name
}

func isClassName(name string) bool {
	for _, library := range []string{"Gtk", "Adw", "Gd", "Vte", "WebKit"} {
		rest, found := strings.CutPrefix(name, library)
		if found && rest != "" && unicode.IsUpper(rune(rest[0])) && !strings.ContainsAny(rest, " .") {
			return true
		}
	}
	return false
}

func (o *object) isField() bool {
	return o.role.aria() == surface.RoleTextbox || o.role == roleComboBox && o.states.has(stateEditable)
}

func (o *object) takesLabel() bool {
	switch aria := o.role.aria(); aria {
	case "table", "treegrid", "tree", "list", "listbox", "progressbar", "meter":
		return o.page == nil
	case "tab", "menuitem", surface.RoleOption, "treeitem":
		return false
	default:
		return aria.IsTarget() && o.page == nil
	}
}

func (o *object) hasNumber() bool {
	switch o.role.aria() {
	case "slider", "spinbutton", "progressbar", "meter":
		return true
	default:
		return false
	}
}

// hasInlineText reports a block whose words are not children of their own, as they are in Chromium.
func (o *object) hasInlineText() bool {
	if o.page == nil {
		return o.role.aria() == "paragraph" || o.role.aria() == surface.RoleHeading && o.name == ""
	}
	return o.tree.toolkit != chromium && !o.role.aria().IsTarget()
}

// needsActionName reports whether the action's name is needed, because the role does not say what the object can do.
func (o *object) needsActionName() bool {
	switch o.role {
	case roleTableCell:
		// In a grid it only tells a checkbox, which has no text, from other cells.
		return o.table == nil || o.name == ""
	case roleToggleButton, roleIcon, roleTreeItem, roleListItem:
		return true
	case roleCheckBox, roleRadioButton, roleMenuItem, rolePushButton, roleCheckMenuItem, roleRadioMenuItem, roleLink:
		return o.tree.toolkit == gtk4 || o.tree.toolkit == qt
	default:
		// Any element of a page may have a click handler.
		return o.page != nil && o.role != roleStatic && o.role != roleLabel && !o.role.aria().IsTarget()
	}
}
