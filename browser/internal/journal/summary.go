package journal

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

const longestSummary = 200

// Summary is one short line that may be stored or shown in an alert: it has no query, and nothing that looks like a credential.
func Summary(e surface.Entry) string {
	line, _, _ := strings.Cut(strings.TrimSpace(e.Text), "\n")
	if e.Kind == surface.EntryRequest {
		line = e.Result() + " " + e.Method + " " + pathOf(e.URL)
	}
	return plain.Cut(sensitive.MaskedLine(plain.Line(Cut(line, 4*longestSummary))), longestSummary)
}

func pathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return cmp.Or(parsed.EscapedPath(), "/")
}
