//go:build linux

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

var update = flag.Bool("update", false, "rewrite docs/reference.md")

func inCheckout(name string) string { return filepath.Join(testrig.Root(), name) }

func manualPages() []string {
	pages, _ := filepath.Glob(inCheckout("docs/*.md"))
	return append(pages, inCheckout("README.md"), inCheckout("CONTRIBUTING.md"))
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

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	link, unlinkable := regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`), regexp.MustCompile(`[^\pL\pN _#\n-]`)
	for _, page := range manualPages() {
		for _, parts := range link.FindAllStringSubmatch(testrig.Contents(page), -1) {
			target := page
			if parts[1] != "" {
				target = filepath.Join(filepath.Dir(page), parts[1])
			}
			headings := strings.ReplaceAll(unlinkable.ReplaceAllString(strings.ToLower(testrig.Contents(target)), ""), " ", "-")
			if _, err := os.Stat(target); err != nil || parts[2] != "" && !strings.Contains(headings, "#-"+parts[2][1:]+"\n") {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), parts[0])
			}
		}
		if name := "docs/" + filepath.Base(page); page == inCheckout(name) && !strings.Contains(testrig.Contents(inCheckout("README.md")), "("+name+")") {
			t.Errorf("the README does not list %s", name)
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
