//go:build linux || darwin

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

// postponedPackages are in the order in which lateinit.Finish runs them.
func postponedPackages(t *testing.T) []string {
	if !strings.Contains(goTool(t, nil, "list", "-f", "{{.GoFiles}}", "./internal/lateinit"), "tasks.go") {
		t.Skip("nothing is postponed under this release of Go")
	}
	source := testrig.Contents(filepath.Join(testrig.Root(), "internal", "lateinit", "tasks.go"))
	var packages []string
	for _, name := range regexp.MustCompile(`&(\w+)`).FindAllStringSubmatch(source, -1) {
		packages = append(packages, regexp.MustCompile(`linkname ` + name[1] + ` (\S+)\.\.inittask`).FindStringSubmatch(source)[1])
	}
	return packages
}

func goTool(t *testing.T, env []string, args ...string) string {
	command := exec.Command("go", args...)
	command.Dir, command.Env = testrig.Root(), append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, output)
	}
	return string(output)
}

func TestACommandStartsWithoutTheLibrariesOfOthers(t *testing.T) {
	postponed := postponedPackages(t)
	trace := testrig.CLI{T: t, Env: []string{"GODEBUG=inittrace=1", "HOME=" + t.TempDir()}}.Run("version").Stderr
	if !strings.Contains(trace, "init os @") {
		t.Fatalf("no initializers were traced: %q", trace)
	}
	for _, path := range postponed {
		if strings.Contains(trace, "init "+path+" @") {
			t.Errorf("%s was initialized", path)
		}
	}
}

// A package that ran before one that it imports would meet empty tables, and might say nothing.
func TestNoPackageIsUsedBeforeItsPostponedImports(t *testing.T) {
	const module = "github.com/action-tui/action/"
	callersOfFinish := []string{module + "cmd/action-tui", module + "internal/mcp", module + "internal/pack/module/sandbox"}
	postponed := postponedPackages(t)
	for _, system := range []string{"linux", "darwin"} {
		env := []string{"GOOS=" + system, "CGO_ENABLED=0"}
		initialized := packagesWithInitializers(t, env)
		for _, path := range postponed {
			if !initialized[path] {
				t.Errorf("%s: %s has no initializer to postpone", system, path)
			}
		}
		for line := range strings.Lines(goTool(t, env, "list", "-deps", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./cmd/action-tui")) {
			path, needs := strings.Fields(line)[0], strings.Fields(line)[1:]
			for at, late := range postponed {
				if !slices.Contains(needs, late) {
					continue
				}
				if initialized[path] && slices.Index(postponed, path) < at {
					t.Errorf("%s: lateinit must list %s, after %s", system, path, late)
				}
				if strings.HasPrefix(path, module) && !slices.Contains(callersOfFinish, path) {
					t.Errorf("%s: %s may use %s before lateinit.Finish", system, path, late)
				}
			}
		}
	}
}

func packagesWithInitializers(t *testing.T, env []string) map[string]bool {
	binary := filepath.Join(t.TempDir(), "action-tui")
	goTool(t, env, "build", "-ldflags=-w", "-o", binary, "./cmd/action-tui")
	packages := map[string]bool{}
	for _, symbol := range regexp.MustCompile(`(?m)(\d+) \w (\S+)\.\.inittask$`).FindAllStringSubmatch(goTool(t, nil, "tool", "nm", "-size", binary), -1) {
		// Eight bytes are a head with no functions.
		size, _ := strconv.Atoi(symbol[1])
		packages[symbol[2]] = size > 8
	}
	return packages
}
