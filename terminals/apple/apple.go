// Package apple is the adapter for the tabs of macOS's Terminal, which it lists
// and reads by scripting. Its only input is a line that ends with Return.
package apple

import (
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/desktop/osascript"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals"
	"github.com/action-tui/action/terminals/internal/apps"
)

//go:embed apple.js
var script string

// Options are all optional.
type Options struct {
	// Desktop says where a terminal is on the screen, for capture.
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
	app := osascript.Terminal.Through(options.Program)
	h := host{app}
	return apps.New(apps.Host{
		Scheme: "apple", Name: app.Name, Running: app.Running, Read: h.read, Source: surface.ChannelScript, Writer: h,
		Desktop: options.Desktop, Patterns: options.Patterns, Rules: options.Rules,
	})
}

type host struct{ app osascript.App }

type tab struct {
	Window           int
	TTY, Title, Text string
	Cols, Rows       int
}

// windowOf returns zero, which stands for every window, unless the id starts with one.
func windowOf(id string) int {
	window, _, _ := strings.Cut(id, ".")
	number, _ := strconv.Atoi(window)
	return number
}

func (h host) read(ctx context.Context, id string) ([]*apps.Terminal, error) {
	var tabs []tab
	err := h.app.Read(ctx, script, map[string]any{"do": "list", "window": windowOf(id)}, &tabs)
	var terminals []*apps.Terminal
	for _, t := range tabs {
		// A tab has no id of its own, and a tty's name alone soon belongs to another.
		id := fmt.Sprintf("%d.%s", t.Window, strings.TrimPrefix(t.TTY, "/dev/"))
		terminals = append(terminals, &apps.Terminal{ID: id, Title: t.Title, Device: t.TTY, Text: t.Text, Cols: t.Cols, Rows: t.Rows})
	}
	return terminals, err
}

func (h host) Send(ctx context.Context, t *apps.Terminal, data string, _ bool) error {
	return h.write(ctx, t, "submit", strings.TrimSuffix(data, "\r"))
}

func (h host) Focus(ctx context.Context, t *apps.Terminal) error { return h.write(ctx, t, "focus", "") }

func (h host) write(ctx context.Context, t *apps.Terminal, do, text string) error {
	return h.app.Write(ctx, script, map[string]any{"do": do, "window": windowOf(t.ID), "tty": t.Device, "text": text}, nil)
}

func (host) Pastes() bool { return false }

func (host) WholeLines() bool { return true }
