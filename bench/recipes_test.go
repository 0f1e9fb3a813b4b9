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

func BenchmarkAmong200Recipes(b *testing.B) {
	b.Run("own", func(b *testing.B) {
		p := servePages(b)
		writeRecipes(b, p, ownRecipeFolder(p))
		timeRecipe(b, p)
	})
	b.Run("imported", func(b *testing.B) {
		p, archive := servePages(b), filepath.Join(b.TempDir(), "bookings.zip")
		cli := testrig.CLI{T: b, Env: p.env}
		cli.OK(nil, append([]string{"pack", "export", "-o", archive}, writeRecipes(b, p, b.TempDir())...)...)
		var shown struct{ Pack struct{ Hash string } }
		cli.OK(&shown, "pack", "import", archive, "--dry-run")
		cli.OK(nil, "pack", "import", archive, "--accept", shown.Pack.Hash)
		timeRecipe(b, p)
	})
}

func ownRecipeFolder(p pages) string {
	home := p.env[slices.IndexFunc(p.env, func(variable string) bool { return strings.HasPrefix(variable, "ACTION_HOME=") })]
	return filepath.Join(strings.TrimPrefix(home, "ACTION_HOME="), "recipes")
}

// writeRecipes writes 200, of which the last is for the served pages.
func writeRecipes(b *testing.B, p pages, folder string) (files []string) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		b.Fatal(err)
	}
	for n := 1; n <= 200; n++ {
		pattern := fmt.Sprintf("https://site%d.test/*", n)
		if n == 200 {
			pattern = p.url + "*"
		}
		files = append(files, filepath.Join(folder, fmt.Sprint(n, ".json")))
		if err := os.WriteFile(files[n-1], fmt.Appendf(nil, bookingRecipe, n, pattern), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return files
}

// timeRecipe extracts from one page by a built-in kind, which reads no recipe, and by a recipe's kind.
func timeRecipe(b *testing.B, p pages) {
	binary := testrig.Binary(b)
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
}
