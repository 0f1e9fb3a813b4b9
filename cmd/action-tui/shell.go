//go:build linux || darwin

package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/cli/demo"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui"
)

func shellCommand() cli.Command {
	var args struct {
		Program []string `arg:"" optional:"" help:"The program and its arguments, after --. Default: $$SHELL."`
	}
	return cli.Command{
		Name: "shell", Summary: "Run your shell in this terminal, as a surface that needs no tmux.", Args: &args,
		Examples: []string{"shell", "shell -- python3 -q"},
		Run: func(_ context.Context, flags cli.Flags) (any, error) {
			if flags.DryRun || flags.SSH != "" {
				return nil, surface.Errorf(surface.InvalidArgs, "the shell takes neither --dry-run nor --ssh").
					Suggest("For a shell on another host, use `action-tui shell -- ssh HOST`.")
			}
			code, err := app.WrapShell(args.Program)
			if err != nil {
				return nil, err
			}
			return nil, cli.Exit{Code: code}
		},
	}
}

// runCockpit gives the cockpit a shell of its own when there is nothing else to show.
func runCockpit(ctx context.Context, wired *app.App, flags cli.Flags, options ui.Options) error {
	if flags.Surface != "" || flags.SSH != "" || options.ReadOnly || os.Getenv("TMUX") != "" || !wired.IsBare(ctx) {
		return ui.Run(ctx, options)
	}
	own, err := wired.StartShell()
	if err != nil {
		// The cockpit is still of use, and shows whatever opens later.
		defer fmt.Fprintln(os.Stderr, "warning: the cockpit opened no shell:", plain.Line(surface.AsError(err).Message))
		return ui.Run(ctx, options)
	}
	defer own.Close()
	options.Fit = fitting(own)
	options.Surface = own.ID()
	return ui.Run(ctx, options)
}

// fitting keeps the shells at the size of the panel that shows them.
func fitting(shells ...*app.Shell) func(id string, cols, rows int) {
	return func(id string, cols, rows int) {
		if at := slices.IndexFunc(shells, func(s *app.Shell) bool { return s.ID() == id }); at >= 0 {
			shells[at].Resize(cols, rows)
		}
	}
}

// demoInShells shows the demo's panes as built-in shells.
func demoInShells(wired *app.App) demo.Cockpit {
	return func(ctx context.Context, panes [][]string) error {
		if err := wired.Open(app.Options{Cockpit: true}); err != nil {
			return err
		}
		var shells []*app.Shell
		for _, args := range panes {
			started, err := wired.StartShell(args...)
			if err != nil {
				return err
			}
			defer started.Close()
			shells = append(shells, started)
		}
		own := fmt.Sprint("demo-", os.Getpid())
		defer func() { _ = wired.Store.Remove(own) }()
		defer wired.Store.Hold(own)()
		return ui.Run(ctx, ui.Options{
			Engine: wired.Engine, Session: own, Keys: wired.Config.Keys,
			SocketFolder: wired.SocketFolder(), PauseFile: wired.PauseFile(), Fit: fitting(shells...),
		})
	}
}
