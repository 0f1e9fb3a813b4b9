// Package keys turns named keys into the bytes that a terminal sends for them.
package keys

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

// Modes are what the program in the terminal has asked for.
type Modes struct {
	// ApplicationCursor changes the arrow keys.
	ApplicationCursor bool
	// Extended allows the combinations that have no classic encoding.
	Extended bool
	// CSIu encodes extended keys as CSI u, instead of as xterm does.
	CSIu bool
}

// Encode returns the bytes for one key.
func Encode(key surface.Key, modes Modes) (string, error) {
	if key.Cmd {
		return "", surface.Errorf(surface.ActionNotSupported, "programs in a terminal never receive %s", key).
			Suggest("Use a ctrl+ or alt+ key.")
	}
	if sequence, ok := functionKey(key, modes); ok {
		return sequence, nil
	}
	code := codeOf(key)
	text, ok := classic(key, code)
	switch {
	case ok && key.Alt:
		return "\x1b" + text, nil
	case ok:
		return text, nil
	case !modes.Extended:
		return "", surface.Errorf(surface.ActionNotSupported, "the program has not asked for extended keys, so it cannot receive %s", key)
	case modes.CSIu:
		return fmt.Sprintf("\x1b[%d;%du", code, modifiers(key)), nil
	default:
		return fmt.Sprintf("\x1b[27;%d;%d~", modifiers(key), code), nil
	}
}

func modifiers(key surface.Key) int {
	sum := 1
	for bit, held := range []bool{key.Shift, key.Alt, key.Ctrl} {
		if held {
			sum += 1 << bit
		}
	}
	return sum
}

func functionKey(key surface.Key, modes Modes) (string, bool) {
	plain := modifiers(key) == 1
	final := map[string]string{
		"up": "A", "down": "B", "right": "C", "left": "D", "end": "F", "home": "H", "f1": "P", "f2": "Q", "f3": "R", "f4": "S",
	}[key.Name]
	number := map[string]int{
		"home": 1, "insert": 2, "delete": 3, "end": 4, "pageup": 5, "pagedown": 6,
		"f5": 15, "f6": 17, "f7": 18, "f8": 19, "f9": 20, "f10": 21, "f11": 23, "f12": 24,
	}[key.Name]
	switch {
	case number > 0 && plain:
		return fmt.Sprintf("\x1b[%d~", number), true
	case final != "" && !plain:
		return fmt.Sprintf("\x1b[1;%d%s", modifiers(key), final), true
	case final >= "P", final != "" && modes.ApplicationCursor:
		return "\x1bO" + final, true
	case final != "":
		return "\x1b[" + final, true
	case number > 0:
		return fmt.Sprintf("\x1b[%d;%d~", number, modifiers(key)), true
	default:
		return "", false
	}
}

func codeOf(key surface.Key) rune {
	if code, ok := map[string]rune{"enter": '\r', "tab": '\t', "escape": 0x1b, "space": ' ', "backspace": 0x7f}[key.Name]; ok {
		return code
	}
	code, _ := utf8.DecodeRuneInString(key.Name)
	return code
}

// classic encodes a key as terminals did before extended keys, leaving Alt to the caller.
func classic(key surface.Key, code rune) (string, bool) {
	text := string(code)
	switch {
	case key.Ctrl && key.Shift:
		return "", false
	case key.Shift && code == '\t':
		return "\x1b[Z", true
	case key.Shift:
		// Only letters can be shifted: which symbol shift gives depends on the keyboard.
		return strings.ToUpper(text), strings.ToUpper(text) != text
	case !key.Ctrl:
		return text, true
	case code >= 'a' && code <= 'z', strings.ContainsRune(`@[\]^_`, code):
		return string(code & 0x1f), true
	}
	text, ok := map[rune]string{' ': "\x00", '/': "\x1f", '-': "\x1f", '?': "\x7f", 0x7f: "\b"}[code]
	return text, ok
}
