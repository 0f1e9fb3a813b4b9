package input

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"github.com/action-tui/action/surface"
)

// Undo releases keys and buttons if this process is killed while it holds them down.
// It is a shell that waits for a pipe to close, so it also works where Action is a library and has no binary.
type Undo struct {
	shell *exec.Cmd
	// steps queues in a pipe, which nobody reads until alive has closed.
	steps, alive *os.File
	added        map[string]bool
}

// StartUndo starts the shell. After a kill it runs the script, with the steps as its input and out as its output.
func StartUndo(out *os.File, script string, args ...string) (*Undo, error) {
	stepsIn, steps, err := os.Pipe()
	if err != nil {
		return nil, noUndo(err)
	}
	defer stepsIn.Close()
	aliveIn, alive, err := os.Pipe()
	if err != nil {
		return nil, noUndo(errors.Join(err, steps.Close()))
	}
	defer aliveIn.Close()

	shell := exec.Command("/bin/sh", append([]string{"-c", "read -r _ <&3; " + script, "action-tui-undo"}, args...)...)
	shell.Env = []string{"PATH=" + os.Getenv("PATH") + ":/usr/bin:/bin"}
	shell.Dir = "/"
	shell.Stdin = stepsIn
	shell.Stdout = out
	shell.ExtraFiles = []*os.File{aliveIn}
	// It must outlive a signal to this process's group.
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := shell.Start(); err != nil {
		return nil, noUndo(errors.Join(err, steps.Close(), alive.Close()))
	}
	return &Undo{shell: shell, steps: steps, alive: alive, added: map[string]bool{}}, nil
}

func noUndo(err error) error {
	return surface.Errorf(surface.ActionFailed, "the process that would release the keys after a crash cannot be kept: %v", err)
}

// Add queues a step. Call it before doing what the step undoes.
// Steps are never removed, so each must be harmless if it turns out not to be needed.
func (u *Undo) Add(step []byte) error {
	if u.added[string(step)] {
		return nil
	}
	u.added[string(step)] = true
	if _, err := u.steps.Write(step); err != nil {
		return noUndo(err)
	}
	return nil
}

// Cancel ends the shell before it has run anything. Nil does nothing.
func (u *Undo) Cancel() {
	if u == nil {
		return
	}
	_ = u.shell.Process.Kill()
	_ = u.shell.Wait()
	_ = u.steps.Close()
	_ = u.alive.Close()
}
