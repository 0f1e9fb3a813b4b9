package ui

import (
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// input is a key press or a paste.
type input struct {
	// key is the zero Key for a paste, and for a key that Action has no name for.
	key surface.Key
	// text is what it types, if anything.
	text   string
	pasted bool
}

func keyInput(msg tea.KeyPressMsg) input {
	var in input
	name := msg.Keystroke()
	if msg.Text != "" && msg.Mod&(tea.ModCtrl|tea.ModAlt|tea.ModMeta|tea.ModSuper) == 0 {
		in.text, name = msg.Text, msg.Text
	}
	in.key, _ = surface.ParseKey(name)
	return in
}

// withoutAlt is the key that followed Escape, if that is what an alt key was.
func (in input) withoutAlt() input {
	in.key.Alt = false
	switch {
	case in.key.Ctrl, in.key.Cmd:
	case in.key.Name == "space":
		in.text = " "
	case in.key.IsCharacter():
		in.text = in.name()
	}
	return in
}

func (in input) name() string { return keyName(in.key) }

func (in input) cancels() bool { return in.name() == "escape" || in.name() == "ctrl+c" }

// step is how far the input moves a list that has a field above it.
func (in input) step() int {
	const page = 10
	switch in.name() {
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

// field is text being edited, with the usual readline keys.
type field struct {
	runes []rune
	at    int
	// multiline keeps line breaks, and masked shows only the length.
	multiline, masked bool
}

// takesAlt reports whether a key with alt would do something here.
func (f *field) takesAlt(in input) bool {
	switch in.name() {
	case "alt+b", "alt+left", "alt+backspace":
		return true
	case "alt+f", "alt+right", "alt+d":
		return f.at < len(f.runes)
	}
	return in.name() == "alt+enter" && f.multiline
}

func (f *field) String() string { return string(f.runes) }

func (f *field) set(value string) {
	f.runes = []rune(value)
	f.at = len(f.runes)
}

// edit reports whether the text changed.
func (f *field) edit(in input) bool {
	from, to, insert := f.at, f.at, in.text
	switch in.name() {
	case "left", "ctrl+b":
		f.at = max(f.at-1, 0)
	case "right", "ctrl+f":
		f.at = min(f.at+1, len(f.runes))
	case "alt+b", "alt+left", "ctrl+left":
		f.at = f.wordStart()
	case "alt+f", "alt+right", "ctrl+right":
		f.at = f.wordEnd()
	case "home", "ctrl+a":
		f.at = 0
	case "end", "ctrl+e":
		f.at = len(f.runes)
	case "backspace", "ctrl+h":
		from = max(f.at-1, 0)
	case "delete", "ctrl+d":
		to = min(f.at+1, len(f.runes))
	case "ctrl+w", "alt+backspace":
		from = f.wordStart()
	case "alt+d":
		to = f.wordEnd()
	case "ctrl+u":
		from = 0
	case "ctrl+k":
		to = len(f.runes)
	case "alt+enter", "shift+enter", "ctrl+j":
		insert = "\n"
	}
	insert = plain.Text(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(insert))
	if !f.multiline {
		insert = strings.ReplaceAll(strings.TrimRight(insert, "\n"), "\n", " ")
	}
	if from == to && insert == "" {
		return false
	}
	added := []rune(insert)
	f.runes, f.at = slices.Replace(f.runes, from, to, added...), from+len(added)
	return true
}

func (f *field) wordStart() int {
	at := f.at
	for at > 0 && (unicode.IsSpace(f.runes[at-1]) && (at == f.at || unicode.IsSpace(f.runes[at])) || !unicode.IsSpace(f.runes[at-1])) {
		at--
	}
	return at
}

func (f *field) wordEnd() int {
	at := f.at
	for at < len(f.runes) && (!unicode.IsSpace(f.runes[at]) || at == f.at || unicode.IsSpace(f.runes[at-1])) {
		at++
	}
	return at
}

func (f *field) shown(runes []rune) line {
	if f.masked {
		return text(nil, strings.Repeat("•", len(runes)))
	}
	return text(nil, strings.ReplaceAll(string(runes), "\n", "⏎"))
}

// draw shows the text around the caret after a prompt, on one row.
func (f *field) draw(fr *frame, row canvas.Canvas, prompt, placeholder string, focused bool) {
	x := row.Put(0, 0, text(heading, prompt+" "))
	room := max(row.W-x-1, 1)
	before := f.shown(f.runes[max(f.at-2*room, 0):f.at])
	for cut, whole := 2, before; before.Width() > room && cut < len(whole); cut++ {
		before = whole.From(cut)
	}
	caret := row.Put(x, 0, before)
	row.Put(caret, 0, f.shown(f.runes[f.at:min(f.at+2*room, len(f.runes))]))
	if len(f.runes) == 0 {
		row.Put(x, 0, text(faint, placeholder))
	}
	if focused {
		fr.placeCursor(row, caret, 0)
		fr.field = f
	}
}
