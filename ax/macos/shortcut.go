package macos

import (
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// glyphKeys names the keys that a menu draws as a symbol, by Carbon's kMenu…Glyph numbers.
var glyphKeys = map[int]string{
	0x02: "tab", 0x04: "enter", 0x09: "space", 0x0A: "delete", 0x0B: "enter", 0x17: "backspace", 0x1B: "escape",
	0x62: "pageup", 0x64: "left", 0x65: "right", 0x66: "home", 0x68: "up", 0x69: "end", 0x6A: "down", 0x6B: "pagedown",
}

// shortcut returns a menu item's key, or "" if it has none that Action can spell.
func (n *node) shortcut() string {
	const shift, option, control, noCommand = 1, 2, 4, 8
	const glyphF1, glyphF12 = 0x6F, 0x7A
	number, _ := n.values.Number("AXMenuItemCmdGlyph")
	glyph := int(number)
	name := strings.ToLower(n.values.Text("AXMenuItemCmdChar"))
	switch {
	case glyph >= glyphF1 && glyph <= glyphF12:
		name = "f" + strconv.Itoa(glyph-glyphF1+1)
	case glyph != 0:
		name = glyphKeys[glyph]
	}
	number, _ = n.values.Number("AXMenuItemCmdModifiers")
	held := int(number)
	// Higher bits stand for keys such as Fn.
	if name == "" || held >= 2*noCommand {
		return ""
	}
	key, err := surface.ParseKey(name)
	if err != nil {
		return ""
	}
	key.Shift = held&shift != 0
	key.Alt = held&option != 0
	key.Ctrl = held&control != 0
	key.Cmd = held&noCommand == 0
	return key.String()
}
