package process_test

import (
	"os/exec"
	"testing"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/internal/testrig"
)

func TestAnUncollectedProcessGivesItsExitCode(t *testing.T) {
	child := exec.Command("sh", "-c", "exit 3")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = child.Wait() }()
	testrig.UntilEqual(t, 3, func() int {
		info, _ := process.Find(child.Process.Pid)
		return info.FailedWith
	})
}
