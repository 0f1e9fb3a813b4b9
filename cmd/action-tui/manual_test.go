//go:build linux

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

var update = flag.Bool("update", false, "rewrite docs/reference.md")

func inCheckout(name string) string { return filepath.Join(testrig.Root(), name) }

func manualPages() []string {
	pages, _ := filepath.Glob(inCheckout("docs/*.md"))
	forMaintainers, _ := filepath.Glob(inCheckout("docs/dev/*.md"))
	return slices.Concat(pages, forMaintainers, []string{inCheckout("README.md"), inCheckout("CONTRIBUTING.md"), inCheckout("CHANGELOG.md")})
}

func TestTheReferenceIsUpToDate(t *testing.T) {
	path, want := inCheckout("docs/reference.md"), testrig.CLI{T: t}.Run("reference", "markdown").Stdout
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if testrig.Contents(path) != want {
		t.Fatal("docs/reference.md is out of date; run: go test ./cmd/action-tui -run Reference -update")
	}
}

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*?)\r?$`)
	fencedBlock = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the name that GitHub gives to each heading of a page.
func anchors(page string) (names []string) {
	prose := fencedBlock.ReplaceAllString(testrig.Contents(page), "")
	for _, parts := range heading.FindAllStringSubmatch(prose, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(parts[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	for _, page := range manualPages() {
		for _, parts := range localLink.FindAllStringSubmatch(testrig.Contents(page), -1) {
			link, path, anchor := parts[0], parts[1], parts[2]
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %s names no file", page, link)
			} else if anchor != "" && !slices.Contains(anchors(target), anchor) {
				t.Errorf("%s: %s names no heading", page, link)
			}
		}
	}
}

func TestTheReadmeListsEveryPageOfTheManual(t *testing.T) {
	readme := testrig.Contents(inCheckout("README.md"))
	for _, path := range manualPages() {
		page, _ := filepath.Rel(testrig.Root(), path)
		if page != "README.md" && !strings.Contains(readme, "("+page+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
}

// This also reaches the reference, and blocks that cannot be run: --help stops each command once its words have been accepted.
func TestEveryExampleIsACommand(t *testing.T) {
	t.Parallel()
	const asHelp = `action_tui() { "$0" --help "$@" >/dev/null || echo refused >&2; }; `
	example := regexp.MustCompile(`(?m)^(?:\$ | {4})?(action-tui\b(?:.*\\\n)*[^|\n]*)`)
	for _, page := range manualPages() {
		for _, parts := range example.FindAllStringSubmatch(testrig.Contents(page), -1) {
			line := strings.ReplaceAll(strings.Replace(parts[1], "action-tui", "action_tui", 1), "$(action-tui", "$(action_tui")
			shell := exec.Command("sh", "-c", asHelp+line, testrig.Binary(t))
			shell.Dir = t.TempDir()
			if output, _ := shell.CombinedOutput(); strings.Contains(string(output), "refused") {
				t.Errorf("%s: %s\n%s", filepath.Base(page), parts[1], output)
			}
		}
	}
}
