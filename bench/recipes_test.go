package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
)

const bookingRecipe = `{
  "id": "user.booking%d", "label": "Booking",
  "surface": { "kind": "browser-page", "urlMatches": [%q] },
  "targets": {
    "guest": { "dom": { "role": "textbox", "text": "Guest" }, "ax": { "role": "AXTextField" } },
    "book": { "selectors": ["button:Book now", "button:Book*"], "capture": { "padding": 32, "preferAspectRatio": "16:9" } },
    "title": "heading:"
  },
  "extractions": { "titles": { "each": "title" } },
  "actions": { "book": [{ "setValue": "guest" }, { "click": "book" }, { "waitFor": "book", "state": "gone" }] }
}`

// BenchmarkAmong200Recipes extracts from one page by a built-in kind, which reads no recipe, and by a recipe's kind.
func BenchmarkAmong200Recipes(b *testing.B) {
	const ceiling = 5 * time.Millisecond
	p, binary := servePages(b), testrig.Binary(b)
	home := p.env[slices.IndexFunc(p.env, func(variable string) bool { return strings.HasPrefix(variable, "ACTION_HOME=") })]
	folder := filepath.Join(strings.TrimPrefix(home, "ACTION_HOME="), "recipes")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		b.Fatal(err)
	}
	for n := 1; n <= 200; n++ {
		pattern := fmt.Sprintf("https://site%d.test/*", n)
		if n == 200 {
			pattern = p.url + "*"
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(n, ".json")), fmt.Appendf(nil, bookingRecipe, n, pattern), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	p.snapshots("", "Book now")
	without, with := p.complete("Booking", binary, "extract", "text"), p.complete("Booking", binary, "extract", "titles")
	var added []float64
	for b.Loop() {
		for range 101 {
			plain := without()
			added = append(added, float64(with()-plain))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(added)/float64(time.Millisecond), "ms-added")
	if took := time.Duration(median(added)); took >= ceiling {
		b.Errorf("the recipe adds %s; the ceiling is %s", took, ceiling)
	}
}
