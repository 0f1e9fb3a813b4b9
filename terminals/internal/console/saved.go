package console

import (
	"strings"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/screen"
	"github.com/action-tui/action/terminals/internal/tty"
)

// Saved is a terminal's screen with the facts that its status depends on. It serves bug reports and tests.
type Saved struct {
	Program      string           `json:"program"`
	Title        string           `json:"title,omitempty"`
	Cols         int              `json:"cols"`
	Rows         int              `json:"rows"`
	CursorRow    int              `json:"cursor_row"`
	CursorCol    int              `json:"cursor_col"`
	CursorHidden bool             `json:"cursor_hidden,omitempty"`
	FullScreen   bool             `json:"full_screen,omitempty"`
	Canonical    bool             `json:"canonical,omitempty"`
	Echo         bool             `json:"echo,omitempty"`
	AwaitsKey    bool             `json:"awaits_key,omitempty"`
	Activity     process.Activity `json:"activity,omitempty"`
	// Lines keep their colours.
	Lines []string `json:"lines"`
}

// Frame returns the look that was saved.
func (s Saved) Frame() *Frame {
	capture := screen.Capture{
		Text: strings.Join(s.Lines, "\n") + "\n", Cols: s.Cols, Rows: s.Rows,
		Cursor: surface.Span{Row: s.CursorRow, Col: s.CursorCol}, CursorHidden: s.CursorHidden,
	}
	return &Frame{
		Surface: surface.Surface{App: s.Program, Title: s.Title}, Page: screen.Parse(capture, false), FullScreen: s.FullScreen,
		Line: &tty.State{Canonical: s.Canonical, Echo: s.Echo, AwaitsKey: s.AwaitsKey}, Doing: &s.Activity,
	}
}
