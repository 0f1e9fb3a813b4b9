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
	for data, want := range map[string]string{
		"-zsh\x00\x00-i\x00A=1\x00B=2\x00\x00ptr_munge=\x00":       `["-zsh" "" "-i"] ["A=1" "B=2"]`,
		"npm run dev\x00\x00\x00\x00\x00\x00A=1\x00\x00":           `["npm run dev" "" ""] ["A=1"]`,
		"a\x00b\x00c\x00A=1\x00pfz=0x7\x00th_port=0x103\x00":       `["a" "b" "c"] ["A=1"]`,
		"a\x00b\x00c\x00\x00\x00\x00ptr_munge=\x00main_stack=\x00": `["a" "b" "c"] []`,
	} {
		args, environ := splitProcargs([]byte("\x03\x00\x00\x00/bin/zsh\x00\x00\x00" + data))
		if got := fmt.Sprintf("%q %q", args, environ); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
