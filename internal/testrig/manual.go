package testrig

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Block is a fenced block of the manual.
type Block struct {
	// Place is the page and the line, such as "docs/capture.md:5".
	Place string
	Text  string

	t testing.TB
}

var fenced = regexp.MustCompile("(?ms)^ *```[^\n]*\n(.*?)^ *```$")

// Blocks returns every fenced block of a page, whose path starts at Root.
func Blocks(t testing.TB, page string) (blocks []Block) {
	text := strings.ReplaceAll(Contents(filepath.Join(Root(), page)), "\r\n", "\n")
	for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
		place := fmt.Sprintf("%s:%d", page, 1+strings.Count(text[:at[0]], "\n"))
		blocks = append(blocks, Block{Place: place, Text: text[at[2]:at[3]], t: t})
	}
	return blocks
}

// Example returns the one block of a page that holds the words. Give both as plain
// literals: TestEveryBlockOfTheManualIsRun looks for these calls in the tests' source.
func Example(t testing.TB, page, words string) Block {
	t.Helper()
	blocks := slices.DeleteFunc(Blocks(t, page), func(b Block) bool { return !strings.Contains(b.Text, words) })
	if len(blocks) != 1 {
		t.Fatalf("%d blocks of %s hold %q, want one", len(blocks), page, words)
	}
	return blocks[0]
}

// With replaces what a test cannot have, such as a port, by what it has. It takes pairs of old and new.
func (b Block) With(pairs ...string) Block {
	b.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(b.Text, pair[0]) {
			b.t.Fatalf("%s no longer holds %q", b.Place, pair[0])
		}
	}
	b.Text = strings.NewReplacer(pairs...).Replace(b.Text)
	return b
}

// IsIn fails the test unless the text holds the block word for word, however it is spaced.
func (b Block) IsIn(text string) {
	b.t.Helper()
	if !strings.Contains(singleSpaced(text), singleSpaced(b.Text)) {
		b.t.Errorf("%s shows\n%s\nwhich is not in\n%s", b.Place, b.Text, text)
	}
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }
