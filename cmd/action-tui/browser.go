//go:build linux || darwin

package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/cli"
)

func browserHostCommand() cli.Command {
	return cli.Command{
		Name: "browser-host", Summary: "Hold a browser between commands.", Hidden: true, Args: &struct{}{},
		Run: func(ctx context.Context, _ cli.Flags) (any, error) {
			// Whoever started it may be gone by the time it reports.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			browser.ServeHost(ctx, os.Stdin, os.Stdout)
			return nil, nil
		},
	}
}

func browserCompanionCommand() cli.Command {
	var args struct {
		Folder string `arg:"" help:"The folder that browser attach wrote."`
	}
	return cli.Command{
		Name: "browser-companion", Summary: "Serve the browser whose extension started this.", Hidden: true, Args: &args,
		Run: func(ctx context.Context, _ cli.Flags) (any, error) {
			// A browser that quits must not keep it from removing its socket.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			return nil, browser.ServeCompanion(ctx, args.Folder, os.Stdin, os.Stdout)
		},
	}
}
