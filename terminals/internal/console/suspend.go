package console

import (
	"context"
	"os"
	"syscall"

	"golang.org/x/term"

	"github.com/action-tui/action/surface"
)

// recallWhileSuspended returns the job's command, and leaves the job running. A shell shows its history only at its prompt.
func (r *Rerun) recallWhileSuspended(ctx context.Context, c Console, f *Frame) (string, error) {
	name := f.program()
	restoreModes := keepModes(f)
	var command string
	prompt, err := r.suspend(ctx, c, f)
	if err == nil {
		command, _, err = r.recallCommand(ctx, c, prompt)
	}
	// Even a caller that has given up must not leave the job suspended.
	lasting := context.WithoutCancel(ctx)
	if !resume(lasting, c, f) {
		return "", surface.Errorf(surface.ActionFailed, "%s in %s was suspended to find its command, and did not come back", name, f.Surface.ID).
			Suggest("Enter `fg` there.").After(surface.Delivered)
	}
	restoreModes(lasting, c)
	if err == nil && command == "" {
		err = surface.Refusef("command", "the last line of the shell's history is not the command of %s in %s, so it is still running", name, f.Surface.ID).
			Suggest("Stop it and start it yourself.")
	}
	return command, err
}

// suspend returns the shell's prompt. It lets the program put the terminal in order first, if it will.
func (r *Rerun) suspend(ctx context.Context, c Console, f *Frame) (*Frame, error) {
	ask := func() error { return syscall.Kill(-f.Foreground, syscall.SIGTSTP) }
	if f.readsLines() {
		// The key also discards what has been typed ahead, which the shell would run.
		ask = func() error { return c.Send(ctx, "\x1a", false) }
	}
	r.dropRestOfLine()
	if err := ask(); err != nil {
		return nil, surface.AsError(err)
	}
	if back, _ := lookUntil(ctx, c, recallWait, func(now *Frame) bool { return now.Foreground == r.shell }); back == nil {
		_ = syscall.Kill(-f.Foreground, syscall.SIGSTOP)
	}
	return r.regainPrompt(ctx, c)
}

// resume reports whether the job of the frame is in front again.
func resume(ctx context.Context, c Console, f *Frame) bool {
	// A job that is stopped would not even end on a signal.
	defer func() { _ = syscall.Kill(-f.Foreground, syscall.SIGCONT) }()
	now, err := c.Look(ctx)
	if err != nil {
		return false
	}
	if now.Foreground == f.Foreground {
		return true
	}
	// Whatever else has come to the front must not get the line.
	if !isInteractiveShell(now.Foreground) || c.Send(ctx, " fg\r", false) != nil {
		return false
	}
	now, err = lookUntil(ctx, c, returnWait, func(now *Frame) bool { return now.Foreground == f.Foreground })
	return err == nil && now != nil
}

// keepModes returns what gives the terminal its present modes back, which bash does not do for a job that it resumes.
func keepModes(f *Frame) (restore func(ctx context.Context, c Console)) {
	var modes *term.State
	withDevice(f.Device, func(device *os.File) { modes, _ = term.GetState(int(device.Fd())) })
	return func(ctx context.Context, c Console) {
		// A program that has left the alternate screen by itself returns to it by itself.
		same, _ := lookUntil(ctx, c, switchWait, func(now *Frame) bool { return now.FullScreen || !f.FullScreen })
		withDevice(f.Device, func(device *os.File) {
			if modes != nil {
				_ = term.Restore(int(device.Fd()), modes)
			}
			if same == nil {
				_, _ = device.WriteString(enterFullScreen)
				_ = syscall.Kill(-f.Foreground, syscall.SIGWINCH)
			}
		})
	}
}

func withDevice(path string, use func(*os.File)) {
	device, err := os.OpenFile(path, os.O_RDWR|syscall.O_NOCTTY, 0)
	if err == nil {
		defer device.Close()
		use(device)
	}
}
