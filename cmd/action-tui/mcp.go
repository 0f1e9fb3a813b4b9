//go:build linux || darwin

package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/mcp"
	"github.com/action-tui/action/internal/text/plain"
)

func mcpCommand(wired *app.App) cli.Command {
	var args struct {
		ReadOnly bool `help:"Offer no tool that acts."`
	}
	return cli.Command{
		Name: "mcp", Summary: "Serve the commands as tools to an agent, over standard input and output.", Args: &args,
		Examples: []string{"mcp --ask", "mcp --read-only", "mcp --allow focus,answer"},
		Run: func(ctx context.Context, flags cli.Flags) (any, error) {
			if err := flags.Check(); err != nil {
				return nil, err
			}
			if err := wired.Open(warning(app.Options{TmuxSocket: flags.TmuxSocket, SSH: flags.SSH}, flags)); err != nil {
				return nil, err
			}
			// An inherited $ACTION_SESSION would have every agent in a shell replace the person's refs.
			if !slices.ContainsFunc(os.Args, func(arg string) bool { return strings.HasPrefix(arg, "--session") }) {
				flags.Session = fmt.Sprint("mcp-", os.Getpid())
				defer removeSessions(wired, flags.Session)
			}
			session, err := wired.Store.Resolve(flags.Session)
			if err != nil {
				return nil, err
			}
			flags.Session = session
			defer wired.Store.Hold(session)()
			// A client that quits must not keep it from cleaning up.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			err = mcp.Server{
				Ops: wired.Ops(), Call: wired.Call(flags.Common),
				Version: app.Version(), ReadOnly: args.ReadOnly, JSON: flags.JSON,
				Introduce: func(client string) { wired.Introduce(cmp.Or(client, "an MCP client")) },
			}.Serve(ctx, os.Stdin, struct {
				io.Writer
				io.Closer
			}{plain.JSON(os.Stdout), os.Stdout})
			if err != nil {
				return nil, err
			}
			// Standard output is the protocol's, so no envelope follows.
			return nil, cli.Exit{}
		},
	}
}

// removeSessions removes a server's own session, and those that its client named.
func removeSessions(wired *app.App, own string) {
	all, _ := wired.Store.List()
	for _, named := range all {
		if strings.HasPrefix(named.ID, own+".") {
			_ = wired.Store.Remove(named.ID)
		}
	}
	_ = wired.Store.Remove(own)
}
