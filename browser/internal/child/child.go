// Package child runs a browser's process, and keeps the end of its output to explain a failure to start.
package child

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	keptOutput  = 4 << 10
	quitTimeout = 10 * time.Second
)

// Process is a browser, in a process group of its own.
type Process struct {
	command *exec.Cmd
	exited  chan struct{}
	ending  sync.Once

	mu     sync.Mutex
	output []byte
}

// Start starts the command, and takes its standard error.
func Start(command *exec.Cmd) (*Process, error) {
	p := &Process{command: command, exited: make(chan struct{})}
	// The browser's helper processes keep standard error open after it has ended, hence the WaitDelay.
	command.Stderr = p
	command.WaitDelay = 200 * time.Millisecond
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	command.SysProcAttr.Setpgid = true
	if err := command.Start(); err != nil {
		return nil, surface.Errorf(surface.ActionFailed, "cannot start the browser: %v", err).Suggest("Run `action-tui doctor`.")
	}
	go func() {
		_ = command.Wait()
		// Helpers that are left would go on writing to the profile.
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		close(p.exited)
	}()
	return p, nil
}

// Write keeps the end of what the browser prints.
func (p *Process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.output = append(p.output, data...)
	p.output = p.output[max(0, len(p.output)-keptOutput):]
	return len(data), nil
}

// Output returns the end of what the browser has printed.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.output)
}

// Exited is closed when the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// End asks the browser to quit, kills it if it does not, and returns when it has gone.
func (p *Process) End(ask func(context.Context)) {
	p.ending.Do(func() {
		ctx, cancel := context.WithTimeout(context.Background(), quitTimeout)
		defer cancel()
		ask(ctx)
		select {
		case <-p.exited:
		case <-ctx.Done():
			_ = p.command.Process.Kill()
			<-p.exited
		}
	})
}

// Abandon kills a browser that cannot be asked to quit, after a moment in which it may end by itself.
func (p *Process) Abandon() {
	p.End(func(context.Context) {
		select {
		case <-p.exited:
		case <-time.After(time.Second):
			_ = p.command.Process.Kill()
		}
	})
}

// FailedToStart ends a browser that never answered, and says what is known of why.
func (p *Process) FailedToStart() error {
	p.Abandon()
	name := filepath.Base(p.command.Path)
	if p.command.ProcessState.Success() {
		// It has handed over to another browser process that has the profile open.
		return surface.Errorf(surface.NotActionable, "%s is already open on this profile, as for signing in", name).
			With("check", "profile").Suggest("Quit that browser, and try again.")
	}
	lines := strings.Split(strings.TrimSpace(p.Output()), "\n")
	last := plain.Cut(plain.Line(strings.Join(lines[max(0, len(lines)-2):], " ")), 400)
	return surface.Errorf(surface.ActionFailed, "%s did not start (%s): %s", name, p.command.ProcessState, last).
		Suggest("Run `action-tui doctor`. With no working display, add --headless.")
}
