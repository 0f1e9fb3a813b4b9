// Package iterm is the adapter for iTerm2's sessions, which it lists, reads and writes by scripting.
package iterm

import (
	"context"
	_ "embed"
	"regexp"

	"github.com/action-tui/action/internal/desktop/osascript"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals"
	"github.com/action-tui/action/terminals/internal/apps"
	"github.com/action-tui/action/terminals/internal/console"
)

//go:embed iterm.js
var script string

// Options are all optional.
type Options struct {
	// Desktop says where a terminal is on the screen, for capture, and whether Broadcast Input is off.
	Desktop surface.Desktop
	// Program is the osascript executable. Default: the system's.
	Program string
	// Patterns are the user's own kinds of target, by name.
	Patterns map[string]*regexp.Regexp
	// Rules are the user's own rules for the status.
	Rules *terminals.Rules
}

// New returns the adapter. It does no I/O.
func New(options Options) surface.Adapter {
	app := osascript.ITerm.Through(options.Program)
	h := host{app, options.Desktop}
	return apps.New(apps.Host{
		Scheme: "iterm", Name: app.Name, Running: app.Running, Read: h.read, Source: surface.ChannelScript, Writer: h,
		Desktop: options.Desktop, Patterns: options.Patterns, Rules: options.Rules,
	})
}

type host struct {
	app     osascript.App
	desktop surface.Desktop
}

type session struct {
	ID, Title, TTY, Text string
	Cols, Rows           int
	// Siblings counts the other sessions in its window.
	Siblings int
	// InCurrentWindow is set in the window that the menus act on.
	InCurrentWindow bool
	Tmux            bool
}

func (h host) read(ctx context.Context, id string) ([]*apps.Terminal, error) {
	var sessions []session
	err := h.app.Read(ctx, script, map[string]any{"do": "list", "id": id, "history": console.ScrollbackRows}, &sessions)
	var terminals []*apps.Terminal
	for _, s := range sessions {
		terminals = append(terminals, &apps.Terminal{
			ID: s.ID, Title: s.Title, Device: s.TTY, Text: s.Text, Cols: s.Cols, Rows: s.Rows, EndsAtFoot: true, InTmux: s.Tmux, Private: s,
		})
	}
	return terminals, err
}

func (h host) Send(ctx context.Context, t *apps.Terminal, data string, _ bool) error {
	return h.app.Write(ctx, script, map[string]string{"do": "write", "id": t.ID, "tty": t.Device, "text": data}, nil)
}

func (h host) Focus(ctx context.Context, t *apps.Terminal) error {
	return h.app.Write(ctx, script, map[string]string{"do": "focus", "id": t.ID, "tty": t.Device}, nil)
}

// Pastes is false because a write is raw input, and nothing says whether the program knows bracketed paste.
func (host) Pastes() bool { return false }

func (host) WholeLines() bool { return false }
