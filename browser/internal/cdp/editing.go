package cdp

import (
	"strings"

	"github.com/action-tui/action/browser/internal/driver"
)

// On a Mac, the menu bar and the text system turn keys into editing commands before a page gets them. The protocol's keys
// reach neither, so they have to bring their command along.
var (
	// commandKeys mean the same wherever there is a Command key.
	commandKeys = map[string]string{
		"cmd+a": "selectAll", "cmd+z": "undo", "cmd+backspace": "deleteToBeginningOfLine",
		"cmd+arrowleft": "moveToLeftEndOfLine", "cmd+arrowright": "moveToRightEndOfLine",
		"cmd+arrowup": "moveToBeginningOfDocument", "cmd+arrowdown": "moveToEndOfDocument",
	}
	// macKeys have other meanings elsewhere.
	macKeys = map[string]string{
		"cmd+c": "copy", "cmd+x": "cut", "cmd+v": "paste",
		"alt+arrowleft": "moveWordLeft", "alt+arrowright": "moveWordRight", "alt+backspace": "deleteWordBackward", "alt+delete": "deleteWordForward",
		"alt+arrowup": "moveToBeginningOfParagraph", "alt+arrowdown": "moveToEndOfParagraph",
		"ctrl+a": "moveToBeginningOfParagraph", "ctrl+e": "moveToEndOfParagraph", "ctrl+b": "moveBackward", "ctrl+f": "moveForward",
		"ctrl+p": "moveUp", "ctrl+n": "moveDown", "ctrl+h": "deleteBackward", "ctrl+d": "deleteForward",
		"ctrl+k": "deleteToEndOfParagraph", "ctrl+y": "yank", "ctrl+t": "transpose",
	}
)

// editingCommand returns "" for a key that needs none.
func editingCommand(s driver.Stroke, isMac bool) string {
	name := strings.ToLower(s.Key)
	if s.Meta {
		name = "cmd+" + name
	}
	if s.Alt {
		name = "alt+" + name
	}
	if s.Ctrl {
		name = "ctrl+" + name
	}
	command := commandKeys[name]
	if command == "" && isMac {
		command = macKeys[name]
	}
	switch {
	case !s.Shift, strings.HasPrefix(command, "delete"):
		return command
	case command == "undo":
		return "redo"
	case strings.HasPrefix(command, "move"):
		return command + "AndModifySelection"
	}
	return ""
}
