//go:build linux || darwin

package testrig

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// StrangerID is a user who owns nothing.
const StrangerID = 54321

// AsStranger makes a test's own child process run as another user. Only root can, so it skips the test for anyone else.
func AsStranger(t testing.TB, command *exec.Cmd) *exec.Cmd {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("only root can start a process as a second user")
	}
	command.Dir = "/"
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: StrangerID, Gid: StrangerID}}
	return command
}

// Knock connects to a socket as another user, and says how that went: "denied", "hung up" or "admitted".
func Knock(t testing.TB, socket string) string {
	t.Helper()
	Outside(t, "python3")
	script := Contents(filepath.Join(Root(), "internal", "testrig", "testdata", "knock.py"))
	output, err := AsStranger(t, exec.Command("/usr/bin/python3", "-I", "-c", script, socket)).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return string(output)
}
