package atspi

import (
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// keysyms are X11's names for the keys that menus use, where they differ from Action's.
var keysyms = map[string]string{
	"page_up": "pageup", "page_down": "pagedown", "prior": "pageup", "next": "pagedown", "page up": "pageup", "page down": "pagedown",
	"comma": ",", "period": ".", "slash": "/", "backslash": `\`, "question": "?", "equal": "=", "equals": "=", "semicolon": ";",
	"colon": ":", "apostrophe": "'", "grave": "`", "bracketleft": "[", "bracketright": "]", "less": "<", "greater": ">",
	"underscore": "_", "asterisk": "*", "numbersign": "#", "braceleft": "{", "braceright": "}",
}

func (r role) isMenuItem() bool {
	return r == roleMenuItem || r == roleCheckMenuItem || r == roleRadioMenuItem
}

func (w *walker) readShortcut(o *object) {
	if !o.role.isMenuItem() || !o.ifaces.has(ifaceAction) || o.page != nil || o.combobox() != nil || o.tree.toolkit == gtk4 {
		return
	}
	// Qt does not check the index, and gives a disabled item or a separator no action.
	if o.tree.toolkit == qt && (o.isDisabled() || o.name == "") {
		return
	}
	w.call(o.ref, "Action.GetKeyBinding", func(r reply) { o.shortcut = shortcutOf(at[string](r, 0), o.tree.toolkit) }, int32(0))
}

// takeShortcutLabel moves the key that GTK 4 draws after an item's name, as a second label, to the item itself.
func takeShortcutLabel(item *platform.Element) {
	last := len(item.Children) - 1
	if last < 1 || item.Children[last].Role != surface.RoleText || item.Children[last-1].Role != surface.RoleText {
		return
	}
	if key := parseShortcut(item.Children[last].Name); key.Name != "" {
		item.Shortcut = key.String()
		item.Children = item.Children[:last]
	}
}

// shortcutOf returns the shortcut in a key binding, or "". ATK's has three parts, "mnemonic;path;shortcut", and Qt's only one.
func shortcutOf(binding string, kit toolkit) string {
	if kit == qt {
		key := parseShortcut(binding)
		// An item without a shortcut gives its mnemonic, as Alt and a letter.
		if key == (surface.Key{Name: key.Name, Alt: true}) && key.IsCharacter() {
			return ""
		}
		return key.String()
	}
	if parts := strings.SplitN(binding, ";", 3); len(parts) == 3 {
		return parseShortcut(parts[2]).String()
	}
	return ""
}

// parseShortcut reads "<Primary><Shift>s" or "Ctrl+Shift+S". It returns no key for one that Action cannot spell.
func parseShortcut(text string) surface.Key {
	text = strings.NewReplacer("<primary>", "ctrl+", "<control>", "ctrl+", "<ctrl>", "ctrl+", "<shift>", "shift+", "<alt>", "alt+",
		"<mod1>", "alt+", "<super>", "cmd+", "<meta>", "cmd+", "meta+", "cmd+").Replace(strings.ToLower(text))
	start := strings.LastIndex(text, "+") + 1
	if name, known := keysyms[text[start:]]; known {
		text = text[:start] + name
	}
	key, _ := surface.ParseKey(text)
	return key
}
