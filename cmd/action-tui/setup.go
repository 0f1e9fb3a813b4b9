//go:build linux || darwin

package main

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/term"

	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/cli/setup"
	"github.com/action-tui/action/internal/cli/skill"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

func runSetup(ctx context.Context, flags ops.Flags, args ops.SetupArgs) (any, error) {
	options := setup.Options{Flags: flags, Args: args, Output: os.Stdout, StopWatcher: stopWatcher}
	switch {
	case flags.JSON:
		options.Output = io.Discard
	case term.IsTerminal(os.Stdout.Fd()):
		options.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if term.IsTerminal(os.Stdin.Fd()) {
			options.Answers = os.Stdin
		}
	}
	report, err := setup.Run(ctx, options)
	switch {
	case err != nil:
		return nil, err
	case report.Failures() > 0 && !report.DryRun:
		cause := surface.Errorf(surface.ActionFailed, "%s must be done by hand", plain.Count(report.Failures(), "part")).With("report", report)
		return nil, cli.Exit{Code: 1, Cause: cause}
	case ctx.Err() != nil && !flags.JSON:
		return nil, cli.Exit{Code: 130}
	case flags.JSON:
		return report, nil
	}
	return nil, nil
}

func stopWatcher(ctx context.Context, socket string) error {
	flags := ops.Flags{TmuxSocket: socket}
	wired, err := app.Open(appOptions(flags))
	if wired.Engine == nil {
		return err
	}
	defer wired.Close()
	process, err := watcherOf(ctx, flags, wired)
	if err == nil {
		turnOffWatcher(ctx, wired, process)
	}
	return err
}

func runSkill(context.Context, ops.Flags, struct{}) (any, error) {
	return strings.TrimSuffix(skill.Text, "\n"), nil
}
