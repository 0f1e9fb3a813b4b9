package console

import (
	"strings"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/program"
	"github.com/action-tui/action/terminals/internal/screen"
	"github.com/action-tui/action/terminals/internal/tty"
)

// SavedVersion is the newest format of Saved.
const SavedVersion = 1

// Saved is a terminal's screen with the facts that its status depends on. It serves bug reports and tests.
type Saved struct {
	// Version comes first, which marks the file as Action's.
	Version int `json:"action_screen,omitempty"`
	// Status and Because are the verdict at the time, which may rest on more than can be saved.
	Status  surface.Status `json:"status,omitempty"`
	Because string         `json:"because,omitempty"`

	// Program is the foreground process, and Name what a person would call it, if that differs.
	Program       string           `json:"program"`
	Name          string           `json:"name,omitempty"`
	Title         string           `json:"title,omitempty"`
	Cols          int              `json:"cols"`
	Rows          int              `json:"rows"`
	CursorRow     int              `json:"cursor_row"`
	CursorCol     int              `json:"cursor_col"`
	CursorHidden  bool             `json:"cursor_hidden,omitempty"`
	CursorGuessed bool             `json:"cursor_guessed,omitempty"`
	FullScreen    bool             `json:"full_screen,omitempty"`
	NoDevice      bool             `json:"no_device,omitempty"`
	Canonical     bool             `json:"canonical,omitempty"`
	Echo          bool             `json:"echo,omitempty"`
	AwaitsKey     bool             `json:"awaits_key,omitempty"`
	Activity      process.Activity `json:"activity,omitempty"`
	Active        bool             `json:"active,omitempty"`
	Dead          bool             `json:"dead,omitempty"`
	Result        *Result          `json:"result,omitempty"`
	// Lines keep their colours.
	Lines []string `json:"lines"`
}

// Frame returns the look that was saved.
func (s Saved) Frame() *Frame {
	capture := screen.Capture{
		Text: strings.Join(s.Lines, "\n") + "\n", Cols: s.Cols, Rows: s.Rows,
		Cursor: surface.Span{Row: s.CursorRow, Col: s.CursorCol}, CursorHidden: s.CursorHidden,
	}
	f := &Frame{
		Surface: surface.Surface{App: s.Program, Title: s.Title}, Page: screen.Parse(capture, false), FullScreen: s.FullScreen,
		CursorGuessed: s.CursorGuessed, Doing: &s.Activity, Active: s.Active, Dead: s.Dead, result: s.Result, named: program.Program{Name: s.Name},
	}
	if !s.NoDevice {
		f.Line = &tty.State{Canonical: s.Canonical, Echo: s.Echo, AwaitsKey: s.AwaitsKey}
	}
	return f
}

func (f *Frame) save(v verdict) Saved {
	capture := f.Page.Capture()
	s := Saved{
		Version: SavedVersion, Status: v.status, Because: v.because, Program: f.Surface.App, Title: f.Surface.Title,
		Cols: capture.Cols, Rows: capture.Rows, CursorRow: capture.Cursor.Row, CursorCol: capture.Cursor.Col, CursorHidden: capture.CursorHidden,
		CursorGuessed: f.CursorGuessed, FullScreen: f.FullScreen, NoDevice: f.Line == nil, Activity: f.activity(), Active: f.Active, Dead: f.Dead,
		Lines: strings.Split(strings.TrimSuffix(capture.Text, "\n"), "\n"),
	}
	if f.program() != s.Program {
		s.Name = f.program()
	}
	if f.Line != nil {
		s.Canonical = f.Line.Canonical
		s.Echo = f.Line.Echo
		s.AwaitsKey = f.Line.AwaitsKey
	}
	if f.ended != nil {
		s.Result = f.ended.result
	}
	return s
}
