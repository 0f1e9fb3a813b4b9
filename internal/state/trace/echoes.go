package trace

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

// What is typed comes back in names: "Search for hunter2", or a new row in a list. A later
// command, in another process, would store that name. So a tracing session remembers marks of what it has typed.

// A long word of a text is marked too, since a name may repeat only that.
const (
	minMarkedWord   = 8
	maxMarksPerText = 8
)

func marksOf(text string) []session.Mark {
	words := strings.Fields(text)
	var marks []session.Mark
	for i, part := range slices.Concat([]string{strings.Join(words, " ")}, words) {
		runes := []rune(strings.ToLower(part))
		isLongEnough := len(runes) >= minMarkedWord || i == 0 && len(runes) >= minSecretLength
		if isLongEnough && len(runes) <= maxFieldLength && len(marks) < maxMarksPerText {
			marks = append(marks, markOf(runes))
		}
	}
	return marks
}

func markOf(lowered []rune) session.Mark {
	sum := sha256.Sum256([]byte(string(lowered)))
	return session.Mark{Length: len(lowered), Sum: binary.BigEndian.Uint16(sum[:])}
}

// markTyped skips text that the person chose to keep in the trace.
func (s *Span) markTyped(event surface.Event) {
	if !s.stored || event.Text != "" || event.Delivery == surface.NotDelivered {
		return
	}
	if marks := marksOf(s.Typed); len(marks) > 0 {
		_ = s.log.Store.AddMarks(event.Session, marks)
	}
}

// withoutEchoes returns the event as it may be stored.
func (s *Span) withoutEchoes(event surface.Event) surface.Event {
	marks := slices.Clone(s.marks)
	if event.Text == "" {
		marks = append(marks, marksOf(s.Typed)...)
	}
	if !s.KeepsText() {
		for _, text := range s.concealed {
			marks = append(marks, marksOf(text)...)
		}
	}
	if event.Code != "" {
		// An error quotes the screen: a title, a question, or what has replaced a target.
		event.Detail = Unquoted(event.Detail)
	}
	// A name or a row may show a key that nobody typed.
	event.Selector = sensitive.Masked(event.Selector)
	if !strings.HasPrefix(event.Target, "@") && !strings.Contains(event.Target, "css=") {
		event.Target = sensitive.Masked(event.Target)
	}
	for _, field := range []*string{&event.Target, &event.Selector, &event.Argument, &event.URL} {
		*field = withoutMarked(*field, marks)
	}
	return event
}

// withoutMarked replaces each run of whole words that has a mark.
func withoutMarked(text string, marks []session.Mark) string {
	if len(marks) == 0 {
		return text
	}
	runes := []rune(text)
	lowered := []rune(strings.Map(unicode.ToLower, text))
	var out strings.Builder
	for at := 0; at < len(runes); at++ {
		if length := markedAt(lowered, at, marks); length > 0 {
			out.WriteString("…")
			at += length - 1
		} else {
			out.WriteRune(runes[at])
		}
	}
	return out.String()
}

// markedAt returns the length of the longest marked text that starts here, or 0.
func markedAt(text []rune, at int, marks []session.Mark) (longest int) {
	if !isEdge(text, at) {
		return 0
	}
	for _, mark := range marks {
		end := at + mark.Length
		if mark.Length > longest && end <= len(text) && isEdge(text, end) && markOf(text[at:end]) == mark {
			longest = mark.Length
		}
	}
	return longest
}

// isEdge reports a place that is not inside a word. Scripts without spaces have an edge at every letter.
func isEdge(text []rune, at int) bool {
	inWord := func(c rune) bool { return c < 0x2e80 && (unicode.IsLetter(c) || unicode.IsDigit(c)) }
	return at == 0 || at == len(text) || !inWord(text[at-1]) || !inWord(text[at])
}
