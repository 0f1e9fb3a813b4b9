// Package layering_test holds the module to the import directions in docs/architecture.md.
package layering_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

const module = "github.com/action-tui/action/"

// mayImport is keyed by package or by an ancestor. "leaves" stands for every
// package under internal/ that has no row of its own. A package may also import
// its parents, and what is under their internal/ folders or its own.
var mayImport = map[string][]string{
	"surface":                 {},
	"engine":                  {"surface", "internal/state/session", "internal/state/trace", "internal/text/fuzzy", "internal/text/ambiguous", "internal/text/sensitive"},
	"internal/text/sensitive": {"surface"},
	"internal/sys/caller":     {"leaves"},
	"internal/text/ambiguous": {"surface"},
	"internal/state/trace":    {"surface", "internal/state/session", "internal/text/sensitive", "leaves"},
	"internal/state/session":  {"surface", "internal/sys/caller"},
	"internal/text/fuzzy":     {"surface"},
	"engine/conformance":      {"surface", "internal/state/session"},
	"engine/task":             {"surface", "engine", "internal/text/ambiguous", "internal/text/sensitive"},
	"internal/taskfile":       {"surface", "leaves", "engine", "engine/task"},
	"examples":                {"root", "surface", "engine", "engine/task"},
	"ax":                      {"surface", "leaves"},
	"terminals":               {"surface", "leaves"},
	"editors":                 {"surface", "leaves"},
	"browser":                 {"surface", "leaves"},
	"ui":                      {"surface", "leaves", "engine", "internal/text/fuzzy", "internal/ops", "internal/pack", "internal/wiring"},
	"internal/wiring":         {"surface", "engine", "internal/pack"},
	"internal/ops":            {"surface", "leaves", "engine", "internal/state/session", "internal/state/trace", "engine/task", "internal/pack", "internal/text/ambiguous"},
	"internal/pack":           {"surface", "leaves", "engine", "internal/pack", "internal/text/ambiguous", "internal/text/sensitive"},
	"internal/cli":            {"surface", "leaves", "internal/ops"},
	"internal/mcp":            {"surface", "leaves", "internal/ops"},
	"internal/app":            {"surface", "leaves", "engine", "internal/state/session", "internal/state/trace", "internal/ops", "ax", "terminals", "browser", "editors", "engine/task", "internal/taskfile", "internal/pack"},
	"leaves":                  {"surface", "leaves"},
	"root":                    {"surface", "engine", "internal/ops", "internal/app", "engine/task"},
	"cmd":                     {"root", "surface", "leaves", "engine", "internal/ops", "internal/cli", "internal/mcp", "internal/app", "internal/pack", "internal/wiring", "ui"},
}

func layerOf(pkg string) string {
	for path := pkg; ; path = path[:strings.LastIndexByte(path, '/')] {
		if _, listed := mayImport[path]; listed {
			return path
		}
		if path == "internal" {
			return "leaves"
		}
		if !strings.Contains(path, "/") {
			return ""
		}
	}
}

func allowed(from, to string) bool {
	owner, _, isInternal := strings.Cut(to, "/internal/")
	isParent := strings.HasPrefix(from, to+"/") && layerOf(from) == layerOf(to)
	isOwnMachinery := isInternal && strings.HasPrefix(from+"/", owner+"/")
	return isParent || isOwnMachinery || slices.Contains(mayImport[layerOf(from)], layerOf(to))
}

func TestImportsPointOneWay(t *testing.T) {
	for _, system := range []string{"linux", "darwin"} {
		list := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", "./...")
		list.Dir, list.Env = testrig.Root(), append(os.Environ(), "GOOS="+system)
		output, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(output)) {
			packages := strings.Fields(line)
			for i, path := range packages {
				if path+"/" == module {
					packages[i] = module + "root"
				}
			}
			from := strings.TrimPrefix(packages[0], module)
			for _, imported := range packages[1:] {
				if to, ours := strings.CutPrefix(imported, module); ours && !allowed(from, to) {
					t.Errorf("%s: %s must not import %s", system, from, to)
				}
			}
		}
	}
}

func TestTheRulesForbidWhatTheyShould(t *testing.T) {
	for _, pair := range []string{
		"ui terminals/tmux", "terminals/tmux ax", "engine ax", "internal/state/session engine", "internal/cli engine", "internal/text/plain internal/ops",
		"internal/app ui", "surface internal/text/plain", "terminals/tmux terminals/iterm", "newcomer surface",
		"root terminals/tmux", "root ui", "engine/conformance root",
	} {
		if from, to, _ := strings.Cut(pair, " "); allowed(from, to) {
			t.Errorf("%s may import %s", from, to)
		}
	}
}
