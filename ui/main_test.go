package ui

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/ui/internal/uitest"
)

const printTmuxVariable = "ACTION_TEST_PRINT_TMUX"

// tmuxAtInit is what a package that imports ui sees before main.
var tmuxAtInit = os.Getenv("TMUX")

func TestMain(m *testing.M) {
	switch {
	case os.Getenv(crashVariable) != "":
		crashInCockpit()
	case os.Getenv(printTmuxVariable) != "":
		fmt.Print(tmuxAtInit)
		return
	}
	uitest.Isolate()
	os.Exit(m.Run())
}

func TestAProgramThatImportsThisRunsNoTmuxAndKeepsItsVariable(t *testing.T) {
	dir := t.TempDir()
	calls := filepath.Join(dir, "calls")
	self, err := os.Executable()
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "tmux"), []byte("#!/bin/sh\necho \"$@\" >"+testrig.Quote(calls)), 0o700)); err != nil {
		t.Fatal(err)
	}
	program := exec.Command(self)
	// TTY_FORCE has Lip Gloss take the pipe for a terminal.
	program.Env = []string{printTmuxVariable + "=1", "PATH=" + dir, "TMUX=socket,1,0", "TERM=xterm-256color", "TTY_FORCE=1"}
	if seen, err := program.Output(); err != nil || string(seen) != "socket,1,0" {
		t.Errorf("TMUX was %q: %v", seen, err)
	}
	if called := testrig.Contents(calls); called != "" {
		t.Errorf("it ran tmux %s", called)
	}
}
