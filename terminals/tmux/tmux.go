// Package tmux is the adapter for tmux panes.
//
// It never attaches. An attached client, also one in control mode, takes over
// as the current client, clears bells, fires hooks and can freeze a pane. Every
// read is one batch of commands instead, and every write is a guarded paste.
package tmux

import (
	"context"
	"os"
	"strings"

	"github.com/action-tui/action/surface"
)

const scheme = "tmux"

// Options say which tmux to talk to.
type Options struct {
	// Socket is the server's. Default: the one in $TMUX, else tmux's own default.
	Socket string
	// Program is the tmux executable. Default: the one on PATH.
	Program string
}

// New returns the adapter. It does no I/O.
func New(options Options) surface.Adapter {
	a := &adapter{client: newClient(options), ownPane: os.Getenv("TMUX_PANE")}
	// $TMUX is "socket,server pid,session".
	if fields := strings.Split(os.Getenv("TMUX"), ","); len(fields) >= 3 {
		a.ownServer = fields[len(fields)-2]
	}
	return a
}

type adapter struct {
	client             *client
	ownServer, ownPane string
}

func (a *adapter) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: scheme, Scheme: scheme}
}

func (a *adapter) List(ctx context.Context) ([]surface.Surface, error) {
	panes, err := a.client.listPanes(ctx)
	if err != nil {
		return nil, err
	}
	var surfaces []surface.Surface
	for _, p := range distinct(panes) {
		surfaces = append(surfaces, a.surfaceOf(p))
	}
	return surfaces, nil
}

func (a *adapter) isOwn(p *pane) bool { return p.serverPID == a.ownServer && p.id == a.ownPane }
