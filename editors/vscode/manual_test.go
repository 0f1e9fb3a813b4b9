package vscode_test

import (
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

// manualSteps starts with the install, which comes before the workbench. Cursor cannot be had, so code-server gets its line too.
func manualSteps(t *testing.T) []testrig.Block {
	return testrig.Example(t, "docs/editors.md", "editor install").With("-s Cursor", `-s "VS Code"`).Steps(4)
}

func followsTheManual(r *rig) {
	steps := manualSteps(r.t)
	write(r.t, r.path("main.go"), "package main\n"+strings.Repeat("\n", 50))
	steps[1].Run(r.Env, r.workspace)
	r.pageShows("css=.tab.active", "main.go")
	r.pageShows("css=.statusbar", "Ln 41,")
	if printed := steps[2].Run(r.Env, r.workspace); !strings.Contains(printed, "main.go: unanalysed") {
		r.t.Errorf("the diagnostics are %q", printed)
	}
	r.OK(nil, r.in("run", `go() { echo "ok $*"; unset -f go; }`)...)
	if printed := steps[3].Run(r.Env, r.workspace); printed != "ok test ./...\n" {
		r.t.Errorf("run printed %q", printed)
	}
	r.OK(nil, r.in("editor", "command", "workbench.action.closeActiveEditor")...)
}
