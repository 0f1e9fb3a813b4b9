package surface

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Key is one key press with its modifiers.
type Key struct {
	// Name is a single character, or a lowercase entry of KeyNames.
	Name                  string
	Ctrl, Alt, Shift, Cmd bool
}

var keyNames = strings.Fields(`enter tab escape space backspace delete insert up down left right home end
	pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12`)

var keyAliases = map[string]string{
	"return": "enter", "esc": "escape", "bspace": "backspace", "del": "delete", "dc": "delete", "ins": "insert",
	"ic": "insert", "pgup": "pageup", "ppage": "pageup", "pgdn": "pagedown", "pgdown": "pagedown",
	"npage": "pagedown", "arrowup": "up", "arrowdown": "down", "arrowleft": "left", "arrowright": "right",
	"plus": "+", "minus": "-", " ": "space",
}

// KeyNames lists the keys that are not a single character.
func KeyNames() []string { return slices.Clone(keyNames) }

// ParseKey reads "Enter", "ctrl+c", "C-c", "^c" or "cmd+s", in any letter case.
// A character on its own keeps its case.
func ParseKey(text string) (Key, error) {
	var key Key
	rest := text
	if len(rest) == 2 && rest[0] == '^' {
		key.Ctrl = true
		rest = rest[1:]
	}
	for {
		end := strings.IndexAny(rest, "+-")
		if end <= 0 || end == len(rest)-1 || !key.addModifier(strings.ToLower(rest[:end])) {
			break
		}
		rest = rest[end+1:]
	}
	name := strings.ToLower(rest)
	if alias, ok := keyAliases[name]; ok {
		name = alias
	}
	switch {
	case name == "btab":
		key.Name = "tab"
		key.Shift = true
	case slices.Contains(keyNames, name):
		key.Name = name
	case !isCharacter(name) || !utf8.ValidString(rest):
		return Key{}, Errorf(InvalidArgs, "%q is not a key", text).
			Suggest("Use one character or one of %s, with ctrl+, alt+, shift+ or cmd+ in front. For text, use type.",
				strings.Join(keyNames, ", "))
	case key == Key{} && isCharacter(rest):
		key.Name = rest
	default:
		key.Name = name
	}
	return key, nil
}

func isCharacter(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size > 0 && size == len(text) && unicode.IsGraphic(r)
}

func (k *Key) addModifier(word string) bool {
	switch word {
	case "ctrl", "control", "c":
		k.Ctrl = true
	case "alt", "option", "opt", "meta", "m":
		k.Alt = true
	case "shift", "s":
		k.Shift = true
	case "cmd", "command", "super":
		k.Cmd = true
	default:
		return false
	}
	return true
}

// IsCharacter reports whether Name is a character rather than a named key.
func (k Key) IsCharacter() bool { return isCharacter(k.Name) }

// String returns the spelling that ParseKey reads back as the same key.
func (k Key) String() string {
	var text strings.Builder
	for _, modifier := range []struct {
		held bool
		word string
	}{{k.Ctrl, "ctrl+"}, {k.Alt, "alt+"}, {k.Shift, "shift+"}, {k.Cmd, "cmd+"}} {
		if modifier.held {
			text.WriteString(modifier.word)
		}
	}
	return text.String() + k.Name
}
