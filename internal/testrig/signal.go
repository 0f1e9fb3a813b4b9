package testrig

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Signal is for a pid that a test has read from somewhere. A wrong reading fails the test, where kill would
// take 0 for the test's own group, and the parent of an orphan for whatever runs the test.
func Signal(t testing.TB, pid int, signal syscall.Signal) {
	t.Helper()
	if pid <= 1 {
		t.Fatalf("%d is not a process that the test started", pid)
	}
	for above := os.Getpid(); above > 1; {
		if above == pid {
			t.Fatalf("process %d runs the test", pid)
		}
		parent, _ := exec.Command("ps", "-o", "ppid=", "-p", strconv.Itoa(above)).Output()
		above, _ = strconv.Atoi(strings.TrimSpace(string(parent)))
	}
	if err := syscall.Kill(pid, signal); err != nil {
		t.Fatalf("sending %v to %d: %v", signal, pid, err)
	}
}
