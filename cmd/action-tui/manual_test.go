//go:build linux

package main

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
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

// Most examples need an app that is not here, so --help stops each once its words have been accepted.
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

// replay runs the first console block of a page, and compares what it prints wherever the page shows that.
func replay(t *testing.T, page string, env []string, adapt *strings.Replacer) {
	_, block, _ := strings.Cut(testrig.Contents(inCheckout(page)), "```console\n$ ")
	block, _, _ = strings.Cut(block, "```")
	ids := regexp.MustCompile(`page:chrome-\w+|tmux:%\d+`)
	for step := range strings.SplitSeq(adapt.Replace(block), "\n$ ") {
		line, want, _ := strings.Cut(step, "\n")
		shell := exec.Command("sh", "-c", strings.Replace(line, "action-tui", `"$0" --timeout=1m`, 1), testrig.Binary(t))
		shell.Env = env
		output, err := shell.CombinedOutput()
		got := strings.TrimSpace(string(output))
		if want = strings.TrimSpace(want); want == "" && err != nil || want != "" && ids.ReplaceAllString(got, "ID") != ids.ReplaceAllString(want, "ID") {
			t.Errorf("%s: %s printed\n%s\nand the page shows\n%s", page, line, got, want)
		}
	}
}

func TestTheManualsSessionsHappenAsShown(t *testing.T) {
	t.Parallel()
	var draft atomic.Value
	draft.Store("")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("city") != "" {
			draft.Store(r.FormValue("who") + " to " + r.FormValue("city"))
		}
		fmt.Fprint(w, map[string]string{
			"/trip": `<!doctype html><title>Trip draft</title><form><label>Traveler name <input name=who></label>
				<label>City <select name=city><option>Paris<option>London</select></label><button>Prepare draft</button></form>`,
			"/deploys": `<!doctype html><title>Deploys</title><fieldset><legend>Staging</legend><button>Delete</button></fieldset>
				<fieldset><legend>Production</legend><button>Delete</button></fieldset>`,
		}[r.URL.Path])
	}))
	t.Cleanup(site.Close)
	server := testrig.StartTmux(t, "ACTION_BROWSER="+testrig.Chromium(t))
	cli := testrig.CLI{T: t, Env: server.Env}
	t.Cleanup(func() { cli.Run("browser", "close") })
	server.Shell()
	_, received := server.Sink(":")

	replay(t, "docs/browser.md", server.Env, strings.NewReplacer("localhost:3000", site.Listener.Addr().String()))
	testrig.UntilEqual(t, "Mira to London", func() string { return draft.Load().(string) })
	cli.OK(nil, "browser", "goto", site.URL+"/deploys")
	replay(t, "README.md", server.Env, strings.NewReplacer())
	testrig.UntilEqual(t, "make test\n", func() string { return testrig.Contents(received) })
}
