// Package ghostty is the adapter for Ghostty on macOS, from 1.3.0. It lists and
// writes by scripting, and reads through accessibility.
package ghostty

import (
	"context"
	_ "embed"
	"regexp"
	"slices"
	"time"

	"github.com/action-tui/action/internal/desktop/osascript"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals"
	"github.com/action-tui/action/terminals/internal/apps"
)

// textCache outlasts the 500 ms for which Ghostty gives accessibility the same text.
const textCache = 510 * time.Millisecond

//go:embed ghostty.js
var script string

// Options are all optional.
type Options struct {
	// Desktop gives the text. Without it, terminals are listed and written but not read.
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
	app := osascript.Ghostty.Through(options.Program)
	h := host{app, options.Desktop}
	return apps.New(apps.Host{
		Scheme: "ghostty", Name: app.Name, Running: app.Running, Read: h.read, Source: surface.ChannelAX, Lag: textCache, Writer: h,
		Desktop: options.Desktop, Patterns: options.Patterns, Rules: options.Rules,
	})
}

type host struct {
	app     osascript.App
	desktop surface.Desktop
}

// window is what scripting says of a window's selected tab.
type window struct {
	Title, Focused string
	Shown          []string
}

func (h host) read(ctx context.Context, id string) ([]*apps.Terminal, error) {
	var listing struct {
		Terminals []struct{ ID, Title, Cwd, TTY string }
		Windows   []window
	}
	if err := h.app.Read(ctx, script, map[string]string{"do": "list"}, &listing); err != nil {
		failure := surface.AsError(err)
		if failure.Code == surface.ActionFailed {
			failure = failure.Suggest("Scripting needs Ghostty 1.3.0 or later, without `macos-applescript = false`.")
		}
		return nil, failure
	}
	at := slices.IndexFunc(listing.Windows, func(w window) bool { return slices.Contains(w.Shown, id) })
	seen, desktopErr := apps.Windows(ctx, h.desktop, "", func(s surface.Surface) bool {
		return s.App == h.app.Name && (id == "" || at >= 0 && s.Title == listing.Windows[at].Title)
	})
	var terminals []*apps.Terminal
	for _, listed := range listing.Terminals {
		t := &apps.Terminal{ID: listed.ID, Title: listed.Title, Cwd: listed.Cwd, Device: listed.TTY}
		if desktopErr != nil {
			t.Unread = surface.AsError(desktopErr)
		} else {
			t.View, t.Unread = viewOf(t.ID, listing.Windows, seen)
		}
		if t.View != nil {
			t.Text = t.View.Area.Value
		}
		terminals = append(terminals, t)
	}
	return terminals, nil
}

// viewOf finds a terminal's text area. Scripting and accessibility share no id,
// so the window's title must be unique, and splits are told apart by the focus.
func viewOf(id string, windows []window, seen []apps.Window) (*apps.View, *surface.Error) {
	unread := func(why string) *surface.Error {
		return surface.Errorf(surface.ActionNotSupported, "the text of ghostty:%s cannot be read: %s", id, why).
			Suggest("Give it a window with a title of its own, or start tmux or `action-tui shell` in it.")
	}
	at := slices.IndexFunc(windows, func(w window) bool { return slices.Contains(w.Shown, id) })
	if at < 0 {
		return nil, unread("its tab is not selected")
	}
	own := windows[at]
	seen = slices.DeleteFunc(slices.Clone(seen), func(w apps.Window) bool { return w.Surface.Title != own.Title })
	switch sameTitle := slices.DeleteFunc(slices.Clone(windows), func(w window) bool { return w.Title != own.Title }); {
	case len(seen) > 1 || len(sameTitle) > 1:
		return nil, unread("several windows have its title")
	case len(seen) == 0 || len(seen[0].Areas) != len(own.Shown):
		return nil, unread("accessibility does not show it")
	case len(own.Shown) == 1:
		return &apps.View{Window: seen[0].Observation, Area: seen[0].Areas[0]}, nil
	}
	areas := seen[0].Areas
	focused := slices.IndexFunc(areas, func(area *surface.Node) bool { return area.Is(surface.StateFocused) })
	switch {
	case focused >= 0 && id == own.Focused:
		return &apps.View{Window: seen[0].Observation, Area: areas[focused]}, nil
	case focused >= 0 && own.Focused != "" && len(areas) == 2:
		return &apps.View{Window: seen[0].Observation, Area: areas[1-focused]}, nil
	default:
		return nil, unread("it cannot be told from the other splits of its tab")
	}
}
