//go:build linux || darwin

package main

import (
	"context"
	"fmt"
	"os"
	"runtime"

	"github.com/charmbracelet/x/term"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/ui"
)

// AppKit works only on the main thread, which a goroutine can keep only if it asks during init.
func init() {
	if len(os.Args) == 2 && os.Args[1] == "overlay" {
		runtime.LockOSThread()
	}
}

func overlayCommand() cli.Command {
	return cli.Command{
		Name: "overlay", Summary: "Draw what another action-tui sends.", Hidden: true, Args: &struct{}{},
		Run: func(ctx context.Context, _ cli.Flags) (any, error) {
			return nil, app.ServeOverlay(ctx, os.Stdin, os.Stdout)
		},
	}
}

// warning makes the options warn on stderr, and preview if the flag asks.
func warning(options app.Options, flags cli.Flags) app.Options {
	options.Preview = flags.Preview
	options.Attended = len(flags.Allow) > 0 && term.IsTerminal(os.Stderr.Fd())
	options.Announce = func(_ context.Context, about engine.Warning) error {
		hint := ""
		if options.Attended {
			hint = "; Ctrl-C cancels"
		}
		fmt.Fprintf(os.Stderr, "warning: taking the %s, for %s on %s%s\n", about.Risk, about.Verb, plain.Line(about.Target.Surface), hint)
		return nil
	}
	return options
}

// onScreen lets the cockpit outline and picture its selection.
func onScreen(wired *app.App, options ui.Options) ui.Options {
	if settings := wired.Config.Overlay; app.HasScreen() {
		options.Thumbnails = !settings.NoThumbnail
		if !settings.NoOutline {
			options.Outline = wired.Outline
		}
	}
	return options
}
