//go:build cgo && (linux || darwin)

package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestTheManualsCClicksInAWindow(t *testing.T) {
	desktop := testrig.StartDesktop(t)
	source := "#include <stdio.h>\n#include \"action.h\"\nint main(void) {\n" + testrig.Example(t, "docs/embedding.md", "action_open").Text + "return status;\n}\n"
	program := testrig.CProgram(t, testrig.Write(t, filepath.Join(desktop.Dir, "main.c"), source), "")
	received := desktop.ShowDeploys()
	if reply := string(run(t, desktop.Env, program)); !strings.Contains(reply, `"ok":true`) {
		t.Error(reply)
	}
	testrig.Holds(t, received, "ship\n")
}
