package shell

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/console"
)

func (a *adapter) Routes(step surface.Step) []surface.Route { return console.Routes(step) }

func (a *adapter) Check(_ context.Context, step surface.Step) error {
	frame := step.Observation.Private.(snapshot).frame
	if frame.Dead {
		return exitedError(frame.Surface.ID)
	}
	return frame.Check(step)
}

var errFellBehind = errors.New("the host cut the tap off")

func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	seen := step.Observation.Private.(snapshot)
	// Ending this context also ends a tap.
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	c := shellConsole{adapter: a, client: seen.client, end: end}
	if step.Action.Verb == surface.Press {
		c.reencode = homeAndEnd(seen.state)
	}
	outcome, err := console.Act(ctx, c, seen.frame, step)
	if err != nil && errors.Is(context.Cause(ctx), errFellBehind) {
		err = surface.Errorf(surface.ActionFailed, "the output was read too slowly, and the rest is lost; the command goes on in %s", seen.client.id()).
			After(surface.Delivered).Suggest("Send the output to a file.")
	}
	return outcome, err
}

// homeAndEnd converts those keys to xterm's encoding, which all terminals but tmux, screen and the Linux console use.
func homeAndEnd(s *state) *strings.Replacer {
	switch {
	case strings.HasPrefix(s.Term, "screen"), strings.HasPrefix(s.Term, "tmux"), s.Term == "linux":
		return nil
	case s.Keys.ApplicationCursor:
		return strings.NewReplacer("\x1b[1~", "\x1bOH", "\x1b[4~", "\x1bOF")
	default:
		return strings.NewReplacer("\x1b[1~", "\x1b[H", "\x1b[4~", "\x1b[F")
	}
}

// shellConsole is one shell, for the length of one action.
type shellConsole struct {
	adapter  *adapter
	client   client
	reencode *strings.Replacer
	end      context.CancelCauseFunc
}

func (c shellConsole) Look(ctx context.Context) (*console.Frame, error) {
	seen, err := c.adapter.look(ctx, c.client, false)
	return seen.frame, err
}

func (c shellConsole) Send(ctx context.Context, data string, bracketed bool) error {
	if data == "" {
		return nil
	}
	if c.reencode != nil {
		data = c.reencode.Replace(data)
	}
	_, err := c.client.ask(ctx, request{Op: opSend, Data: []byte(data), Bracketed: bracketed})
	return err
}

// Tap copies the output in this process, so that the host never opens a path that a caller sent it.
func (c shellConsole) Tap(ctx context.Context, dir string) (bool, error) {
	_, output, err := c.client.open(ctx, request{Op: opTap})
	if err != nil {
		return false, err
	}
	go func() {
		defer output.close()
		pipe := openPipe(ctx, filepath.Join(dir, "out"))
		if pipe == nil {
			return
		}
		defer pipe.Close()
		if _, err := io.Copy(pipe, output); err != nil {
			return
		}
		// The host cut the tap off, unless the shell has ended, which the run notices by itself.
		if now, err := c.Look(ctx); err == nil && !now.Dead {
			c.end(errFellBehind)
		}
	}()
	return true, nil
}

// openPipe waits for the pipe's reader, and returns nil if none comes. A blocking open could not be cancelled.
func openPipe(ctx context.Context, path string) *os.File {
	var fd int
	var err error
	wait.Until(ctx, time.Millisecond, func() bool {
		fd, err = unix.Open(path, unix.O_WRONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
		return !errors.Is(err, unix.ENXIO) && !errors.Is(err, unix.EINTR)
	})
	if err != nil {
		return nil
	}
	_ = unix.SetNonblock(fd, false)
	return os.NewFile(uintptr(fd), path)
}
