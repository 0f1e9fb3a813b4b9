package driver

import (
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// Stroke is a key press in the terms of a page's KeyboardEvent.
type Stroke struct {
	Key     string `json:"key"`
	Code    string `json:"code"`
	KeyCode int    `json:"keyCode"`
	// Text is what the key types, if anything.
	Text  string `json:"text"`
	Ctrl  bool   `json:"ctrlKey"`
	Alt   bool   `json:"altKey"`
	Shift bool   `json:"shiftKey"`
	Meta  bool   `json:"metaKey"`
}

// StrokeOf spells a key as a US keyboard would make it.
func StrokeOf(key surface.Key) Stroke {
	s, named := map[string]Stroke{
		"enter": {Key: "Enter", KeyCode: 13, Text: "\r"}, "tab": {Key: "Tab", KeyCode: 9}, "escape": {Key: "Escape", KeyCode: 27},
		"space": {Key: " ", Code: "Space", KeyCode: 32, Text: " "}, "backspace": {Key: "Backspace", KeyCode: 8},
		"delete": {Key: "Delete", KeyCode: 46}, "insert": {Key: "Insert", KeyCode: 45}, "home": {Key: "Home", KeyCode: 36},
		"end": {Key: "End", KeyCode: 35}, "pageup": {Key: "PageUp", KeyCode: 33}, "pagedown": {Key: "PageDown", KeyCode: 34},
		"left": {Key: "ArrowLeft", KeyCode: 37}, "up": {Key: "ArrowUp", KeyCode: 38}, "right": {Key: "ArrowRight", KeyCode: 39},
		"down": {Key: "ArrowDown", KeyCode: 40},
	}[key.Name]
	upper := strings.ToUpper(key.Name)
	switch {
	case named && s.Code == "":
		s.Code = s.Key
	case named:
	case !key.IsCharacter():
		number, _ := strconv.Atoi(key.Name[1:])
		s = Stroke{Key: upper, Code: upper, KeyCode: 111 + number}
	case len(upper) == 1 && upper >= "A" && upper <= "Z":
		key.Shift = key.Shift || key.Name == upper
		if key.Shift {
			key.Name = upper
		}
		s = Stroke{Key: key.Name, Text: key.Name, Code: "Key" + upper, KeyCode: int(upper[0])}
	case len(upper) == 1 && upper >= "0" && upper <= "9":
		s = Stroke{Key: upper, Text: upper, Code: "Digit" + upper, KeyCode: int(upper[0])}
	default:
		s = markStroke(key.Name)
	}
	s.Ctrl = key.Ctrl
	s.Alt = key.Alt
	s.Shift = key.Shift
	s.Meta = key.Cmd
	if key.Ctrl || key.Alt || key.Cmd {
		s.Text = ""
	}
	return s
}

// markStroke gives a mark its key, by which older pages know it: a field of tags waits for the code of the comma.
func markStroke(mark string) Stroke {
	s := map[string]Stroke{
		";": {Code: "Semicolon", KeyCode: 186}, "=": {Code: "Equal", KeyCode: 187}, ",": {Code: "Comma", KeyCode: 188},
		"-": {Code: "Minus", KeyCode: 189}, ".": {Code: "Period", KeyCode: 190}, "/": {Code: "Slash", KeyCode: 191},
		"`": {Code: "Backquote", KeyCode: 192}, "[": {Code: "BracketLeft", KeyCode: 219}, `\`: {Code: "Backslash", KeyCode: 220},
		"]": {Code: "BracketRight", KeyCode: 221}, "'": {Code: "Quote", KeyCode: 222},
	}[mark]
	s.Key = mark
	s.Text = mark
	return s
}
