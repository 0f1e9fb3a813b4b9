package ui

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/action-tui/action/surface"
)

// frameRate bounds the wait between a key and its frame. The ticker stops while nothing changes.
const frameRate = 120

// run owns the terminal until the app quits, ctx ends, a signal arrives or the terminal closes.
func (l *loop) run(ctx context.Context, in, out *os.File) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	program := tea.NewProgram(l, tea.WithInput(keyboard{in, stop}), tea.WithOutput(out), tea.WithFPS(frameRate),
		tea.WithColorProfile(colours()), tea.WithoutSignalHandler())
	l.ctx, l.send = ctx, program.Send
	defer context.AfterFunc(ctx, func() { program.Send(tea.Quit()) })()
	switch _, err := program.Run(); {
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

// colours reads only the environment: Bubble Tea's own detection runs `tmux info`
// and takes NO_COLOR for a boolean.
func colours() colorprofile.Profile {
	if os.Getenv("NO_COLOR") != "" {
		return colorprofile.ASCII
	}
	// Below ASCII there is no bold or reverse video, and so no cursor.
	return max(colorprofile.Env(os.Environ()), colorprofile.ASCII)
}
