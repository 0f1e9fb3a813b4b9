package conformance_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/action-tui/action/engine/conformance"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

var update = flag.Bool("update", false, "rewrite the matrix in docs/dev/conformance.md")

const (
	commandLine, batch, mcpServer, cABI, goPackage = "CLI", "Batch", "MCP", "C ABI", "Go"

	onlyLibraries = "Only the libraries make entries."
	onlyThePerson = "Only the person starts a session or chooses a trace, with the server's flags."
)

var frontEnds = []struct {
	name    string
	connect func(*testing.T, world) caller
	skip    map[string]string
}{
	{commandLine, throughCommandLine, map[string]string{"entry": onlyLibraries}},
	{batch, throughBatch, map[string]string{"entry": onlyLibraries}},
	{mcpServer, throughMCP, map[string]string{"entry": onlyLibraries, "lifecycle": onlyThePerson, "trace": onlyThePerson, "trace-file": onlyThePerson}},
	{cABI, throughC, nil},
	{goPackage, throughGo, nil},
}

var adapters = []struct {
	name    string
	start   func(*testing.T) world
	through []string
}{
	{"tmux", startPane, []string{commandLine, mcpServer, cABI}},
	{"AT-SPI", startGTK, []string{commandLine, mcpServer, cABI}},
	{"macOS stand-in", startStandIn, []string{commandLine, mcpServer, cABI}},
	{"Chromium", startChromium, []string{commandLine, batch, mcpServer, cABI, goPackage}},
	{"Firefox", startFirefox, []string{commandLine, mcpServer, cABI}},
}

// column holds a run's results.
type column struct {
	name    string
	results []conformance.Result
}

func TestConformance(t *testing.T) {
	// The Go package runs in this process, which must not reach the desktop of whoever runs the tests.
	for name, value := range map[string]string{
		"ACTION_SESSION": "", "DISPLAY": "", "AT_SPI_BUS_ADDRESS": "", "DBUS_SESSION_BUS_ADDRESS": "unix:path=" + t.TempDir() + "/none",
	} {
		t.Setenv(name, value)
	}
	var mu sync.Mutex
	var group sync.WaitGroup
	results := map[[2]string][]conformance.Result{}
	for _, adapter := range adapters {
		// Not t.Parallel: the apps mostly wait, so the number of cores is no reason to queue them.
		group.Go(func() {
			t.Run(adapter.name, func(t *testing.T) {
				w := adapter.start(t)
				for _, front := range frontEnds {
					if !slices.Contains(adapter.through, front.name) {
						continue
					}
					t.Run(front.name, func(t *testing.T) {
						subject := w.Subject
						subject.Call, subject.Skip = front.connect(t, w), map[string]string{}
						maps.Copy(subject.Skip, w.Skip)
						maps.Copy(subject.Skip, front.skip)
						ran := conformance.Run(t, subject)
						mu.Lock()
						defer mu.Unlock()
						results[[2]string{adapter.name, front.name}] = ran
					})
				}
				t.Run("shuffled list", func(t *testing.T) { shuffleUnderRefs(t, w) })
				if w.ButtonRole != surface.RoleOption {
					t.Run("shuffled detail view", func(t *testing.T) { shuffleDetailView(t, w) })
				}
				if adapter.name == "Chromium" {
					t.Run("layouts", func(t *testing.T) { switchRecordInEachLayout(t, w) })
					t.Run("forms", func(t *testing.T) { fillEachFormByRefs(t, w) })
					t.Run("own actions", func(t *testing.T) { followEachOwnAction(t, w) })
				}
			})
		})
	}
	group.Wait()
	t.Run("the matrix in the docs", func(t *testing.T) { compareMatrix(t, results) })
}

func compareMatrix(t *testing.T, results map[[2]string][]conformance.Result) {
	var byAdapter, byFrontEnd []column
	pairs := "| Adapter | Run through |\n|---|---|\n"
	for _, adapter := range adapters {
		byAdapter = append(byAdapter, column{adapter.name, results[[2]string{adapter.name, cABI}]})
		pairs += fmt.Sprintf("| %s | %s |\n", adapter.name, strings.Join(adapter.through, ", "))
	}
	for _, front := range frontEnds {
		byFrontEnd = append(byFrontEnd, column{front.name, results[[2]string{"Chromium", front.name}]})
	}
	if strings.Contains(flag.Lookup("test.run").Value.String(), "/") || slices.ContainsFunc(byAdapter, func(c column) bool { return c.results == nil }) {
		t.Skip("only part of the suite has run")
	}
	matrix := "\n| Check | Requires |\n|---|---|\n"
	for _, result := range byAdapter[0].results {
		matrix += fmt.Sprintf("| `%s` | %s |\n", result.Name, result.Requires)
	}
	matrix += "\n## Adapters\n\n" + table(byAdapter) + "\n## Front ends\n\n" + table(byFrontEnd) + "\n## Pairs\n\n" + pairs

	const marker = "<!-- The rest of this page is generated. -->\n"
	path := filepath.Join(testrig.Root(), "docs", "dev", "conformance.md")
	intro, written, found := strings.Cut(testrig.Contents(path), marker)
	if *update && found {
		if err := os.WriteFile(path, []byte(intro+marker+matrix), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if written != matrix {
		t.Fatalf("docs/dev/conformance.md is out of date; run go test ./engine/conformance -update. It should end:\n%s", matrix)
	}
}

func table(columns []column) string {
	var reasons []string
	text := "| Check |"
	for _, c := range columns {
		text += " " + c.name + " |"
	}
	text += "\n|---|" + strings.Repeat("---|", len(columns)) + "\n"
	for row, first := range columns[0].results {
		text += "| `" + first.Name + "` |"
		for _, c := range columns {
			switch {
			case row < len(c.results) && c.results[row].Passed:
				text += " yes |"
			case row < len(c.results) && c.results[row].Skipped != "":
				if !slices.Contains(reasons, c.results[row].Skipped) {
					reasons = append(reasons, c.results[row].Skipped)
				}
				text += fmt.Sprintf(" n/a (%d) |", 1+slices.Index(reasons, c.results[row].Skipped))
			default:
				text += " **fails** |"
			}
		}
		text += "\n"
	}
	text += "\n"
	for i, reason := range reasons {
		text += fmt.Sprintf("%d. %s\n", i+1, reason)
	}
	return text
}
