package console

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/screen"
)

// prompt is a question that a program is waiting on.
type prompt struct {
	question string
	choices  []choice
	// marked is the choice that Enter would take, or -1.
	marked int
	// wording is the whole text of the prompt, which tells it from a later one with the same question.
	wording string
}

type choice struct {
	name string
	// key is what to type for it. It is empty in a menu that only the arrows move in.
	key              string
	line, start, end int
}

var (
	yesOrNo       = regexp.MustCompile(`(?i)[\[(] ?(y(?:es)?)(?: ?[/|,] ?| or )?(no?)(?:[/|,][^\s)]*)?[\])](?: [\[(]\w+[\])])?[ :?›>»]*$`)
	fileQuestion  = regexp.MustCompile(`^(rm|cp|mv|ln): .*\?$`)
	asksForSecret = regexp.MustCompile(`(?i)\b(password|passphrase|passcode|pin|verification code)\b[^:]*:$`)
	asksForAnyKey = regexp.MustCompile(`(?i)\b(press|hit) (\[?enter\]?|return|any key)\b`)
)

// prompt returns what the terminal is asking, or nil.
func (f *Frame) prompt() *prompt {
	lines := f.Page.Lines()
	cursor := f.Page.Cursor()
	last := len(lines) - 1
	for last >= 0 && withoutBorder(lines[last]) == "" {
		last--
	}
	switch {
	case f.Dead:
		return nil
	case f.hidesInput() && f.activity() != process.Busy && last < 0:
		return &prompt{question: "Password"}
	case last < 0 || f.atShellPrompt():
		return nil
	}
	text := withoutBorder(lines[last])
	// Answering moves the cursor off the question. With the cursor elsewhere, it is only open if the program is reading.
	onIt := cursor.Line == last && !f.CursorGuessed
	listening := onIt || f.activity() == process.ReadingTerminal || !f.readsLines() && f.activity() != process.Busy
	if f.hidesInput() && (listening || f.CursorGuessed) || listening && cursor.Line == last && asksForSecret.MatchString(text) {
		return &prompt{question: text}
	}
	if !listening && !f.CursorGuessed {
		return nil
	}
	if asked := f.menu(lines, last); asked != nil {
		return asked
	}
	if asked := confirmation(lines, last); asked != nil {
		return asked
	}
	open := onIt && f.readsLines() && f.activity() != process.Busy && strings.ContainsAny(text[len(text)-1:], "?:")
	open = open || onIt && f.activity() != process.Busy && f.editsAnswer()
	// Codex puts "Action Required" in its title.
	if open || !f.FullScreen && asksForAnyKey.MatchString(text) || strings.Contains(f.Surface.Title, "Action Required") {
		return &prompt{question: text}
	}
	return nil
}

// isSame reports whether a later prompt is this one.
func (p *prompt) isSame(later *prompt) bool {
	return later != nil && later.question == p.question && later.wording == p.wording
}

// withoutBorder returns a line without the box that is drawn around it.
func withoutBorder(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r >= 0x2500 && r <= 0x259f })
}

// confirmation finds a question that takes yes or no on the last line.
func confirmation(lines []string, last int) *prompt {
	text := withoutBorder(lines[last])
	offset := strings.Index(lines[last], text)
	at := yesOrNo.FindStringSubmatchIndex(text)
	if at == nil && !fileQuestion.MatchString(text) {
		return nil
	}
	asked := &prompt{question: text, marked: -1, wording: wording(lines, last, last)}
	if at != nil {
		asked.choices = []choice{
			{name: "Yes", key: strings.ToLower(text[at[2]:at[3]]), line: last, start: offset + at[2], end: offset + at[3]},
			{name: "No", key: strings.ToLower(text[at[4]:at[5]]), line: last, start: offset + at[4], end: offset + at[5]},
		}
		return asked
	}
	end := offset + len(text)
	asked.choices = []choice{{name: "Yes", key: "y", line: last, start: offset, end: offset + 2}, {name: "No", key: "n", line: last, start: end - 1, end: end}}
	return asked
}

// wording joins the prompt's lines and those above it, up to a rule or a gap. It leaves out symbols, which change as
// markers move and spinners turn.
func wording(lines []string, first, last int) string {
	const reach = 12
	top := first
	for top > 0 && first-top < reach && !strings.Contains(lines[top-1], "────") &&
		(top < 2 || strings.TrimSpace(lines[top-1]+lines[top-2]) != "") {
		top--
	}
	var words []string
	for _, line := range lines[top : last+1] {
		if busyHint.MatchString(line) {
			continue
		}
		words = append(words, strings.FieldsFunc(strings.TrimLeft(withoutBorder(line), "> "), func(r rune) bool {
			return unicode.IsSpace(r) || isDecoration(r)
		})...)
	}
	return strings.Join(words, " ")
}

// isDecoration covers the markers, and the blocks from which boxes, bullets and spinners are drawn.
func isDecoration(r rune) bool {
	return r >= 0x2300 && r <= 0x28ff || r >= 0x80 && strings.ContainsRune(markers+"•·", r)
}

func (p *prompt) nodes(page *screen.Page) []*surface.Node {
	var nodes []*surface.Node
	for i, c := range p.choices {
		node := page.Node(surface.RoleOption, c.name, c.line, c.start, c.end)
		node.Actions = []surface.Verb{surface.Click}
		node.Meaning = p.wording
		node.Private = i
		if i == p.marked {
			node.States = []surface.State{surface.StateSelected}
		}
		nodes = append(nodes, node)
	}
	return nodes
}
