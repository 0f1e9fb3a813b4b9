package mcp

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/text/plain"
)

// ServeStdio is the command `mcp`. Unless the flags name a session, the server has one of its own, which it removes at the end.
func ServeStdio(ctx context.Context, services ops.Services, flags ops.Flags, args ops.MCPArgs) error {
	store := services.Log.Store
	if flags.Session == "" {
		flags.Session = fmt.Sprint("mcp-", os.Getpid())
		defer removeSessions(store, flags.Session)
	}
	var err error
	flags.Session, err = store.Resolve(flags.Session)
	if err != nil {
		return err
	}
	release := store.Hold(flags.Session)
	defer release()
	ops.SurviveClosedOutput()
	server := Server{
		Ops: ops.Operations(), Call: services.Call(flags.Common), Version: ops.Version, ReadOnly: args.ReadOnly, JSON: flags.JSON,
		Introduce: func(client string) { services.Supervisor.Introduce(cmp.Or(client, "an MCP client")) },
	}
	out := struct {
		io.Writer
		io.Closer
	}{plain.JSON(os.Stdout), os.Stdout}
	return server.Serve(ctx, os.Stdin, out)
}

// removeSessions removes a server's own session, and those that its client named.
func removeSessions(store *session.Store, own string) {
	all, _ := store.List()
	for _, named := range all {
		if strings.HasPrefix(named.ID, own+".") {
			_ = store.Remove(named.ID)
		}
	}
	_ = store.Remove(own)
}
