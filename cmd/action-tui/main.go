//go:build linux || darwin

// Command action-tui is the cockpit and the command line.
package main

import (
	"context"
	"os"

	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/ui"
)

func main() { os.Exit(run()) }

func run() int {
	wired := &app.App{CheckKeys: ui.CheckKeys, Executable: os.Executable}
	defer wired.Close()
	return cli.Program{
		Ops:      wired.Ops(),
		Commands: append(interactiveCommands(wired), mcpCommand(wired), overlayCommand(), sandboxCommand(), browserHostCommand(), browserCompanionCommand()),
		Connect: func(flags cli.Flags) (ops.Call, error) {
			err := wired.Open(warning(app.Options{TmuxSocket: flags.TmuxSocket, SSH: flags.SSH}, flags))
			return wired.Call(ops.Common{}), err
		},
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}.Run(context.Background(), os.Args[1:])
}
