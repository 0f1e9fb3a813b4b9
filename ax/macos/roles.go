package macos

import (
	"strings"

	"github.com/action-tui/action/surface"
)

// ariaRoles is keyed by both roles and subroles.
var ariaRoles = parseRoles()

func parseRoles() map[string]surface.Role {
	// Each entry is an ARIA role, and then its native names without their "AX".
	const table = `window:Window dialog:Sheet,Drawer,Popover,Dialog,SystemDialog,ApplicationDialog alertdialog:ApplicationAlertDialog
		button:Button,MenuButton,DisclosureTriangle,ColorWell,DockItem,Toggle,ToggleButton link:Link checkbox:CheckBox switch:Switch
		radio:RadioButton radiogroup:RadioGroup tab:TabButton tablist:TabGroup tabpanel:TabPanel combobox:ComboBox,PopUpButton
		textbox:TextField,TextArea,SecureTextField,DateField,TimeField searchbox:SearchField slider:Slider spinbutton:Incrementor
		menubar:MenuBar menu:Menu menuitem:MenuItem,MenuBarItem toolbar:Toolbar scrollbar:ScrollBar separator:Splitter
		table:Table tree:Outline grid:Grid row:Row cell:Cell columnheader:SortButton list:List
		text:StaticText,ListMarker heading:Heading img:Image document:WebArea,Document tooltip:HelpTag,UserInterfaceTooltip
		progressbar:ProgressIndicator,BusyIndicator meter:LevelIndicator,RelevanceIndicator,Meter group:ApplicationGroup,Fieldset
		alert:ApplicationAlert log:ApplicationLog marquee:ApplicationMarquee status:ApplicationStatus timer:ApplicationTimer
		article:DocumentArticle math:DocumentMath note:DocumentNote region:DocumentRegion,LandmarkRegion banner:LandmarkBanner
		complementary:LandmarkComplementary contentinfo:LandmarkContentInfo form:LandmarkForm main:LandmarkMain
		navigation:LandmarkNavigation search:LandmarkSearch definition:Definition term:Term code:CodeStyleGroup`
	roles := map[string]surface.Role{}
	for entry := range strings.FieldsSeq(table) {
		aria, natives, _ := strings.Cut(entry, ":")
		for native := range strings.SplitSeq(natives, ",") {
			roles["AX"+native] = surface.Role(aria)
		}
	}
	return roles
}

func (n *node) ariaRole() surface.Role {
	switch {
	case n.isTerminal():
		return surface.RoleTerminal
	case n.isTab():
		return "tab"
	case n.isCaptionInRow() && n.parent == n.row:
		// An older table has no cells, only their text.
		return surface.RoleCell
	case n.isCaptionInRow():
		return surface.RoleText
	case n.role == "AXList" && n.selects:
		return "listbox"
	case n.isListItem():
		return surface.RoleOption
	}
	for _, native := range []string{n.subrole, n.role} {
		if role, known := ariaRoles[native]; known {
			return role
		}
	}
	return surface.RoleGeneric
}

func (n *node) is(roles ...string) bool {
	for _, role := range roles {
		if n != nil && n.role == role {
			return true
		}
	}
	return false
}

func (n *node) isSecure() bool {
	return n.subrole == "AXSecureTextField" || n.role == "AXSecureTextField"
}

func (n *node) isField() bool {
	return n.is("AXTextField", "AXTextArea", "AXComboBox", "AXSecureTextField") && !n.isTerminal() && !n.isCaptionInRow()
}

func (n *node) isTab() bool {
	return n.subrole == "AXTabButton" || n.is("AXRadioButton") && n.parent.is("AXTabGroup")
}

// isCaptionInRow is true for a row's text. Lists such as Finder's draw it with fields, which take input only while being edited.
func (n *node) isCaptionInRow() bool {
	return n.row != nil && n.page == nil && n.is("AXStaticText", "AXTextField") && !n.isSecure() && !n.values.True("AXFocused")
}

func (n *node) isListItem() bool { return n.parent.is("AXList") && n.parent.selects && !n.is("AXList") }

func (n *node) isMenuPart() bool { return n.is("AXMenuBar", "AXMenuBarItem", "AXMenu", "AXMenuItem") }

// isTerminal is true for a text area that accepts writes and throws them away.
func (n *node) isTerminal() bool {
	if !n.is("AXTextArea") {
		return false
	}
	switch bundle := n.window.BundleID; bundle {
	case "com.googlecode.iterm2", "com.apple.Terminal", "com.mitchellh.ghostty", "net.kovidgoyal.kitty", "org.alacritty", "com.github.wez.wezterm":
		return true
	default:
		return strings.HasPrefix(bundle, "dev.warp.")
	}
}
