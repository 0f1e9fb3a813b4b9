package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const maxSubjectText = 200

// Subject says in words what an event was aimed at, and with what.
func Subject(event surface.Event) string {
	text := ""
	if event.Text != "" {
		text = plain.Quote(plain.Cut(event.Text, maxSubjectText))
	} else if event.TextLength > 0 {
		text = "(" + plain.Count(event.TextLength, "character") + ")"
	}
	parts := []string{cmp.Or(event.Selector, event.Target), event.URL, text, event.Argument}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}
