//go:build linux || darwin

package main

import (
	"context"
	"os"

	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/pack/module/sandbox"
)

func sandboxCommand() cli.Command {
	return cli.Command{
		Name: module.Command, Summary: "Run one call of a TypeScript adapter.", Hidden: true, Args: &struct{}{},
		Run: func(context.Context, cli.Flags) (any, error) {
			return nil, sandbox.Serve(os.Stdin, os.Stdout)
		},
	}
}
