package atspi

import "github.com/action-tui/action/surface"

// role is AT-SPI's number for a role. Toolkits disagree on the names.
type role uint32

// The roles that the backend treats specially.
const (
	roleAlert         role = 2
	roleCheckBox      role = 7
	roleCheckMenuItem role = 8
	roleComboBox      role = 11
	roleDialog        role = 16
	roleDirectoryPane role = 17
	roleFileChooser   role = 19
	roleFiller        role = 20
	roleFrame         role = 23
	roleIcon          role = 26
	roleLabel         role = 29
	roleList          role = 31
	roleListItem      role = 32
	roleMenu          role = 33
	roleMenuItem      role = 35
	rolePageTab       role = 37
	rolePageTabList   role = 38
	rolePanel         role = 39
	rolePassword      role = 40
	rolePopupMenu     role = 41
	rolePushButton    role = 43
	roleRadioButton   role = 44
	roleRadioMenuItem role = 45
	roleRootPane      role = 46
	roleScrollBar     role = 48
	roleScrollPane    role = 49
	roleSpinButton    role = 52
	roleTableCell     role = 56
	roleColumnHeader  role = 57
	roleTerminal      role = 60
	roleToggleButton  role = 62
	roleToolTip       role = 64
	roleViewport      role = 68
	roleLink          role = 88
	roleTreeItem      role = 91
	roleDocumentWeb   role = 95
	roleLandmark      role = 110
	roleStatic        role = 116
	roleMenuButton    role = 129
	roleSwitch        role = 130
)

// roleTable gives AT-SPI's name and the ARIA role, which is empty for a generic one.
var roleTable = [...]struct {
	native string
	aria   surface.Role
}{
	1: {"accelerator label", "text"}, 2: {"alert", "alert"}, 3: {"animation", "img"}, 4: {"arrow", "img"},
	5: {"calendar", "group"}, 6: {"canvas", ""}, 7: {"check box", "checkbox"}, 8: {"check menu item", "menuitemcheckbox"},
	9: {"color chooser", ""}, 10: {"column header", "columnheader"}, 11: {"combo box", "combobox"}, 12: {"date editor", ""},
	13: {"desktop icon", "option"}, 14: {"desktop frame", ""}, 15: {"dial", "slider"}, 16: {"dialog", "dialog"},
	17: {"directory pane", ""}, 18: {"drawing area", ""}, 19: {"file chooser", ""}, 20: {"filler", ""},
	22: {"font chooser", ""}, 23: {"frame", "window"}, 24: {"glass pane", ""}, 25: {"html container", ""},
	26: {"icon", "img"}, 27: {"image", "img"}, 28: {"internal frame", ""}, 29: {"label", "text"},
	30: {"layered pane", ""}, 31: {"list", "list"}, 32: {"list item", "listitem"}, 33: {"menu", "menu"},
	34: {"menu bar", "menubar"}, 35: {"menu item", "menuitem"}, 36: {"option pane", ""}, 37: {"page tab", "tab"},
	38: {"page tab list", "tablist"}, 39: {"panel", ""}, 40: {"password text", "textbox"}, 41: {"popup menu", "menu"},
	42: {"progress bar", "progressbar"}, 43: {"push button", "button"}, 44: {"radio button", "radio"},
	45: {"radio menu item", "menuitemradio"}, 46: {"root pane", ""}, 47: {"row header", "rowheader"},
	48: {"scroll bar", "scrollbar"}, 49: {"scroll pane", ""}, 50: {"separator", "separator"}, 51: {"slider", "slider"},
	52: {"spin button", "spinbutton"}, 53: {"split pane", ""}, 54: {"status bar", "status"}, 55: {"table", "table"},
	56: {"table cell", "cell"}, 57: {"table column header", "columnheader"}, 58: {"table row header", "rowheader"},
	59: {"tearoff menu item", "menuitem"}, 60: {"terminal", "terminal"}, 61: {"text", "textbox"},
	62: {"toggle button", "button"}, 63: {"tool bar", "toolbar"}, 64: {"tool tip", "tooltip"}, 65: {"tree", "tree"},
	66: {"tree table", "treegrid"}, 67: {"unknown", ""}, 68: {"viewport", ""}, 69: {"window", "window"},
	71: {"header", "banner"}, 72: {"footer", "contentinfo"}, 73: {"paragraph", "paragraph"}, 74: {"ruler", ""},
	75: {"application", "application"}, 76: {"autocomplete", ""}, 77: {"editbar", "textbox"}, 78: {"embedded", ""},
	79: {"entry", "textbox"}, 80: {"chart", "figure"}, 81: {"caption", "caption"}, 82: {"document frame", "document"},
	83: {"heading", "heading"}, 84: {"page", ""}, 85: {"section", ""}, 86: {"redundant object", ""}, 87: {"form", "form"},
	88: {"link", "link"}, 90: {"table row", "row"}, 91: {"tree item", "treeitem"}, 92: {"document spreadsheet", "document"},
	93: {"document presentation", "document"}, 94: {"document text", "document"}, 95: {"document web", "document"},
	96: {"document email", "document"}, 97: {"comment", "note"}, 98: {"list box", "listbox"}, 99: {"grouping", ""},
	100: {"image map", "img"}, 101: {"notification", "alert"}, 102: {"info bar", "status"}, 103: {"level bar", "meter"},
	104: {"title bar", ""}, 105: {"block quote", "blockquote"}, 106: {"audio", ""}, 107: {"video", ""},
	108: {"definition", "definition"}, 109: {"article", "article"}, 110: {"landmark", "region"}, 111: {"log", "log"},
	112: {"marquee", "marquee"}, 113: {"math", "math"}, 114: {"rating", "meter"}, 115: {"timer", "timer"},
	116: {"static", "text"}, 119: {"subscript", "subscript"}, 120: {"superscript", "superscript"},
	121: {"description list", "list"}, 122: {"description term", "term"}, 123: {"description value", "definition"},
	124: {"footnote", "note"}, 125: {"content deletion", "deletion"}, 126: {"content insertion", "insertion"},
	127: {"mark", "mark"}, 129: {"push button menu", "button"}, 130: {"switch", "switch"},
}

func (r role) native() string {
	if int(r) < len(roleTable) {
		return roleTable[r].native
	}
	return ""
}

func (r role) aria() surface.Role {
	if int(r) < len(roleTable) && roleTable[r].aria != "" {
		return roleTable[r].aria
	}
	return surface.RoleGeneric
}

// stateSet is AT-SPI's state bits.
type stateSet uint64

const (
	stateActive             stateSet = 1 << 1
	stateBusy               stateSet = 1 << 3
	stateChecked            stateSet = 1 << 4
	stateDefunct            stateSet = 1 << 6
	stateEditable           stateSet = 1 << 7
	stateEnabled            stateSet = 1 << 8
	stateExpandable         stateSet = 1 << 9
	stateExpanded           stateSet = 1 << 10
	stateFocused            stateSet = 1 << 12
	stateIconified          stateSet = 1 << 15
	stateModal              stateSet = 1 << 16
	stateMultiLine          stateSet = 1 << 17
	stateMultiselectable    stateSet = 1 << 18
	statePressed            stateSet = 1 << 20
	stateSelectable         stateSet = 1 << 22
	stateSelected           stateSet = 1 << 23
	stateSensitive          stateSet = 1 << 24
	stateShowing            stateSet = 1 << 25
	stateVertical           stateSet = 1 << 29
	stateVisible            stateSet = 1 << 30
	stateManagesDescendants stateSet = 1 << 31
	stateIndeterminate      stateSet = 1 << 32
	stateRequired           stateSet = 1 << 33
	stateInvalidEntry       stateSet = 1 << 36
	stateIsDefault          stateSet = 1 << 39
	stateHasPopup           stateSet = 1 << 42
	stateReadOnly           stateSet = 1 << 43
)

// has reports whether any of the states is set.
func (s stateSet) has(states stateSet) bool { return s&states != 0 }

func statesAt(r reply, index int) stateSet {
	if words := at[[]uint32](r, index); len(words) == 2 {
		return stateSet(words[0]) | stateSet(words[1])<<32
	}
	return stateDefunct
}

// ifaceSet is the interfaces that an object implements.
type ifaceSet uint8

const (
	ifaceAction ifaceSet = 1 << iota
	ifaceComponent
	ifaceEditableText
	ifaceSelection
	ifaceTable
	ifaceText
	ifaceValue
)

func (s ifaceSet) has(iface ifaceSet) bool { return s&iface != 0 }

func ifacesAt(r reply, index int) ifaceSet {
	var ifaces ifaceSet
	for _, name := range at[[]string](r, index) {
		switch name {
		case "org.a11y.atspi.Action":
			ifaces |= ifaceAction
		case "org.a11y.atspi.Component":
			ifaces |= ifaceComponent
		case "org.a11y.atspi.EditableText":
			ifaces |= ifaceEditableText
		case "org.a11y.atspi.Selection":
			ifaces |= ifaceSelection
		case "org.a11y.atspi.Table":
			ifaces |= ifaceTable
		case "org.a11y.atspi.Text":
			ifaces |= ifaceText
		case "org.a11y.atspi.Value":
			ifaces |= ifaceValue
		}
	}
	return ifaces
}

const screenCoordinates uint32 = 0

func rectAt(r reply, index int) surface.Rect {
	box := at[[]any](r, index)
	side := func(i int) int { return int(at[int32](box, i)) }
	return surface.Rect{X: side(0), Y: side(1), W: side(2), H: side(3)}
}
