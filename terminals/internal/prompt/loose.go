package prompt

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/terminals/internal/screen"
)

// unmarkedList reads a menu that has no default, and so draws its pointer only after the first arrow.
// It is a question, plain lines with room for a pointer, and the hidden cursor right below them.
func (r *reading) unmarkedList() *Prompt {
	const room = "  "
	if r.FullScreen || r.IsShell || !r.hidesCursor() || r.cursor.Line != r.last+1 || r.MessageBoxEnd >= 0 || r.isBusy() {
		return nil
	}
	var items []item
	line := r.last
	for ; line >= 0 && strings.HasPrefix(r.lines[line], room); line-- {
		it := r.itemOn(line)
		if it.label == "" || it.labelStart != len(room) || r.Page.StyleAt(line, it.labelStart) != (screen.Style{}) {
			return nil
		}
		items = append(items, it)
	}
	if len(items) < 2 || line < 0 || !introduces(r.text(line)) {
		return nil
	}
	slices.Reverse(items)
	question, _ := r.questionAbove(line + 1)
	return r.menuOf(Column, items, -1, question)
}

// rightAligned reads a menu below an open question, whose first words end in one column instead of starting in one.
func (r *reading) rightAligned() *Prompt {
	if r.FullScreen || !r.hidesCursor() {
		return nil
	}
	wordEnd := func(it item) int {
		word, _, _ := strings.Cut(it.label, " ")
		return it.column + ansi.StringWidth(word)
	}
	var items []item
	line := r.last
	for ; line >= 0 && !hasQuestionSign(r.text(line)); line-- {
		it := r.itemOn(line)
		if it.label == "" || it.labelStart != it.start || len(items) > 0 && wordEnd(it) != wordEnd(items[0]) {
			return nil
		}
		items = append(items, it)
	}
	slices.Reverse(items)
	marked := theOnly(items, func(it item) bool { return it.hasPointer })
	if line < 0 || marked < 0 || !slices.ContainsFunc(items, func(it item) bool { return it.column != items[0].column }) || r.isBusy() {
		return nil
	}
	question, _ := r.questionAbove(line + 1)
	return r.menuOf(Column, items, marked, question)
}
