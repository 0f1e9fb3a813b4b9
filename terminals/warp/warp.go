// Package warp is the adapter for Warp on macOS, which has no scripting. A window
// is one terminal, read through accessibility, and input takes the keyboard.
package warp

import (
	"context"
	"regexp"

	"github.com/action-tui/action/internal/desktop/osascript"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals"
	"github.com/action-tui/action/terminals/internal/apps"
)

// Options connect the adapter to accessibility.
type Options struct {
	Desktop surface.Desktop
	// Running says whether Warp is open. Default: look for its process.
	Running func() bool
	// Patterns are the user's own kinds of target, by name.
	Patterns map[string]*regexp.Regexp
	// Rules are the user's own rules for the status.
	Rules *terminals.Rules
}

// New returns the adapter. It does no I/O.
func New(options Options) surface.Adapter {
	if options.Running == nil {
		options.Running = running
	}
	read := func(ctx context.Context, id string) ([]*apps.Terminal, error) {
		windows, err := apps.Windows(ctx, options.Desktop, id, func(s surface.Surface) bool { return s.App == "Warp" || s.App == "WarpPreview" })
		var terminals []*apps.Terminal
		for _, window := range windows {
			terminals = append(terminals, window.Terminals()...)
		}
		return terminals, err
	}
	return apps.New(apps.Host{
		Scheme: "warp", Name: "Warp", Running: options.Running, Read: read, Source: surface.ChannelAX, Desktop: options.Desktop,
		Patterns: options.Patterns, Rules: options.Rules,
	})
}

// running looks for Warp's executable, which is named after its release channel.
func running() bool {
	return osascript.App{Process: "stable"}.Running() || osascript.App{Process: "preview"}.Running()
}
