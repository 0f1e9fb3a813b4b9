package loop

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/theme"
)

// frameRate bounds the wait between a key and its frame. The ticker stops while nothing changes.
const frameRate = 120

// Run owns the terminal until the program quits, ctx ends, a signal arrives or the terminal closes.
func Run(ctx context.Context, program Program, in, out *os.File) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	var running *tea.Program
	model := New(ctx, program, func(msg tea.Msg) { running.Send(msg) })
	defer func() {
		// A picture may have a setting of tmux to put back.
		stop()
		model.pictures.turn.Lock()
	}()
	running = tea.NewProgram(model, tea.WithInput(keyboard{in, stop}), tea.WithOutput(out), tea.WithFPS(frameRate),
		tea.WithColorProfile(theme.Colours()), tea.WithoutSignalHandler())
	defer context.AfterFunc(ctx, func() { running.Send(tea.Quit()) })()
	switch _, err := running.Run(); {
	case errors.Is(err, tea.ErrProgramPanic):
		return surface.Errorf(surface.Internal, "Action crashed; the terminal was restored").Suggest("Report it with the trace above.")
	case err != nil && ctx.Err() == nil:
		return surface.Errorf(surface.Internal, "the terminal failed: %v", err)
	}
	return nil
}

// keyboard tells when the terminal has closed. Bubble Tea would only stop reading,
// and no SIGHUP comes under a parent that keeps it, such as make.
type keyboard struct {
	*os.File
	closed func()
}

func (k keyboard) Read(buffer []byte) (int, error) {
	count, err := k.File.Read(buffer)
	if errors.Is(err, io.EOF) || errors.Is(err, syscall.EIO) {
		k.closed()
	}
	return count, err
}
