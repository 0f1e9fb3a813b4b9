// Package keys names what the person presses, and maps it to bindings.
package keys

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/surface"
)

// Input is a key press or a paste.
type Input struct {
	// Key is zero for a paste, and for a key that Action has no name for.
	Key surface.Key
	// Text is what it types, if anything.
	Text   string
	Pasted bool
	// Press is the key as Bubbles takes it.
	Press tea.KeyPressMsg
}

// Pressed is the input for a key.
func Pressed(press tea.KeyPressMsg) Input {
	in := Input{Press: press}
	name := press.Keystroke()
	if press.Text != "" && press.Mod&(tea.ModCtrl|tea.ModAlt|tea.ModMeta|tea.ModSuper) == 0 {
		in.Text = press.Text
		name = press.Text
	}
	in.Key, _ = surface.ParseKey(name)
	return in
}

// WithoutAlt is the key that followed Escape, if that is what an alt key was.
func (in Input) WithoutAlt() Input {
	in.Key.Alt = false
	in.Press.Mod &^= tea.ModAlt
	switch {
	case in.Key.Ctrl, in.Key.Cmd:
	case in.Key.Name == "space":
		in.Text = " "
	case in.Key.IsCharacter():
		in.Text = in.String()
	}
	return in
}

// String is the key's name, as bindings spell it.
func (in Input) String() string { return nameOf(in.Key) }

// Is reports whether the key has one of the names.
func (in Input) Is(names ...string) bool { return slices.Contains(names, in.String()) }

// Cancels reports the keys that close any dialog.
func (in Input) Cancels() bool { return in.Is("escape", "ctrl+c") }

// Step is how far the input moves a list that has a field above it.
func (in Input) Step() int {
	const page = 10
	switch in.String() {
	case "down", "ctrl+n", "ctrl+j", "tab":
		return 1
	case "up", "ctrl+p", "ctrl+k", "shift+tab":
		return -1
	case "pagedown":
		return page
	case "pageup":
		return -page
	}
	return 0
}

// nameOf gives one name to the spellings of a key that most terminals cannot tell apart.
func nameOf(k surface.Key) string {
	if upper := strings.ToUpper(k.Name); k.Shift && k.IsCharacter() && upper != k.Name && !k.Ctrl {
		k.Name = upper
		k.Shift = false
	}
	switch name := k.String(); name {
	case "ctrl+i":
		return "tab"
	case "ctrl+m":
		return "enter"
	case "ctrl+[":
		return "escape"
	default:
		return name
	}
}

var labels = map[string]string{
	"enter": "⏎", "escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "pgup", "pagedown": "pgdn",
}

// Label is a key's name as the screen shows it.
func Label(name string) string { return cmp.Or(labels[name], name) }
