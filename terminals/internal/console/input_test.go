package console

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/screen"
	"github.com/action-tui/action/terminals/internal/tty"
)

// mute is a raw program that shows nothing of its input.
type mute struct {
	frame    *Frame
	received string
}

func (m *mute) Look(context.Context) (*Frame, error) { return m.frame, nil }

func (m *mute) Send(_ context.Context, data string, _ bool) error {
	m.received += data
	return nil
}

func TestAnEnterThatIsHeldBackSaysWhy(t *testing.T) {
	for unread, reason := range map[int]string{0: "a moment to show it", 2: "has not read it yet"} {
		program := &mute{frame: &Frame{Page: screen.Parse(screen.Capture{Cols: 9, Rows: 1}, false), Line: &tty.State{Unread: unread}}}
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		_, err := Act(ctx, program, program.frame, surface.Step{Action: surface.Action{Verb: surface.Type, Text: "hi", Enter: true}})
		cancel()
		if surface.CodeOf(err) != surface.Timeout || !strings.Contains(err.Error(), reason) || program.received != "hi" {
			t.Errorf("with %d bytes unread it received %q: %v", unread, program.received, err)
		}
	}
}
