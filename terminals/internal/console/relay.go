package console

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/action-tui/action/surface"
)

// Remote is a Console on another machine.
type Remote interface {
	// Command prepares a program to run there.
	Command(ctx context.Context, args ...string) *exec.Cmd
}

// Tapper is a Console that can copy all it prints. Without one, a command's output goes through tee.
type Tapper interface {
	// Tap writes to the pipe dir/out until that closes, or until the process
	// whose id it puts in dir/pid is ended. It reports false if it cannot do so now.
	Tap(ctx context.Context, dir string) (bool, error)
}

// relay is a running scripts/relay.sh, which stores a command's script on the shell's machine and passes its output back.
type relay struct {
	process *exec.Cmd
	input   io.WriteCloser
	output  io.ReadCloser
	stderr  strings.Builder
}

func startRelay(ctx context.Context, c Console, terminal surface.Surface, dir string) (*relay, error) {
	lock := fmt.Sprintf("/tmp/action-run-%.8x", sha256.Sum256([]byte(terminal.ID+" "+terminal.Instance)))
	script, _ := scripts.ReadFile("scripts/relay.sh")
	r := &relay{process: exec.CommandContext(ctx, "sh", "-c", string(script), "sh", dir, lock)}
	if remote, ok := c.(Remote); ok {
		r.process = remote.Command(ctx, r.process.Args...)
	}
	var err error
	r.input, err = r.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	r.output, err = r.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	// In its own process group, the relay survives the caller's Ctrl-C and can clean up.
	r.process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	r.process.Stderr = &r.stderr
	r.process.Cancel = r.input.Close
	r.process.WaitDelay = 500 * time.Millisecond
	if err := r.process.Start(); err != nil {
		return nil, err
	}
	return r, r.awaitReady()
}

func (r *relay) awaitReady() error {
	reply := make([]byte, 1)
	if _, err := io.ReadFull(r.output, reply); err != nil {
		r.stop()
		return surface.Errorf(surface.ActionFailed, "cannot prepare the command in /tmp: %s", strings.TrimSpace(r.stderr.String()))
	}
	if reply[0] == '!' {
		r.stop()
		return surface.Refusef("prompt", "another run is using this terminal").Suggest("Wait for it to end.")
	}
	return nil
}

// store sends the script as one line of escapes, which the relay decodes with printf %b.
func (r *relay) store(script string) error {
	var line strings.Builder
	for _, c := range []byte(script) {
		if c < ' ' || c > '~' || c == '\\' {
			fmt.Fprintf(&line, `\0%03o`, c)
		} else {
			line.WriteByte(c)
		}
	}
	// If the write fails, the relay has ended, and awaitReady reports that.
	_, _ = io.WriteString(r.input, line.String()+"\n")
	return r.awaitReady()
}

func (r *relay) stop() {
	_ = r.input.Close()
	kill := time.AfterFunc(500*time.Millisecond, func() { _ = r.process.Process.Kill() })
	defer kill.Stop()
	_ = r.process.Wait()
}
