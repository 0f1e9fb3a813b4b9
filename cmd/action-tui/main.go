// Command action-tui is the cockpit and the command line.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/plain"
	"github.com/action-tui/action/ui"
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	wired := &app.App{CheckKeys: ui.CheckKeys}
	defer wired.Close()
	return cli.Program{
		Ops:      wired.Ops(),
		Commands: interactiveCommands(wired),
		Connect: func(flags cli.Flags) (ops.Call, error) {
			err := wired.Open(app.Options{TmuxSocket: flags.TmuxSocket, SSH: flags.SSH, Announce: announce})
			return ops.Call{Engine: wired.Engine}, err
		},
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}.Run(ctx, os.Args[1:])
}

func announce(_ context.Context, warning engine.Warning) error {
	fmt.Fprintf(os.Stderr, "warning: taking the %s, for %s on %s\n", warning.Risk, warning.Verb, plain.Line(warning.Target.Surface))
	return nil
}
