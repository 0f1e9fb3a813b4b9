package process

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestAChildIsDescribed(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	child := exec.CommandContext(t.Context(), "sleep", "60")
	child.Dir = dir
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = child.Wait() })
	testrig.UntilEqual(t, fmt.Sprint("sleep ", os.Getpid(), " [sleep 60] ", dir), func() string {
		info, _ := Find(child.Process.Pid)
		return fmt.Sprint(info.Name, " ", info.Parent, " ", Args(info.PID), " ", Cwd(info.PID))
	})
}

func TestMacArgumentsAreSplit(t *testing.T) {
	args, environ := splitProcargs([]byte("\x03\x00\x00\x00/bin/zsh\x00\x00\x00-zsh\x00\x00-i\x00A=1\x00B=2\x00\x00ptr_munge=\x00"))
	if got := fmt.Sprintf("%q %q", args, environ); got != `["-zsh" "" "-i"] ["A=1" "B=2"]` {
		t.Error(got)
	}
}
