package app

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/state/home"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/shell"
)

// barePatience is how long a slow channel may keep the cockpit from starting.
const barePatience = 500 * time.Millisecond

// Shell is a built-in shell that this process hosts.
type Shell = shell.Host

func (a *App) shells() surface.Adapter {
	return shell.New(shell.Options{SocketFolder: string(sockets.In(a.Folders.State)), Patterns: a.Config.Patterns})
}

// StartShell runs a program, by default the user's shell, with no terminal to show it.
func (a *App) StartShell(args ...string) (*Shell, error) {
	return shell.Start(shell.Program{Args: args, SocketFolder: string(sockets.In(a.Folders.State))})
}

// WrapShell runs a program on this terminal. It reads no settings, so a faulty
// file cannot lock anyone out of their shell.
func WrapShell(args []string) (exitCode int, err error) {
	folders, err := home.Find("")
	if err != nil {
		return 0, err
	}
	return shell.Wrap(shell.Program{Args: args, SocketFolder: string(sockets.In(folders.State))})
}

// IsBare reports that there is no tmux server, and no surface but the caller's own and windows that cannot be read.
func (a *App) IsBare(ctx context.Context) bool {
	ctx, done := context.WithTimeout(ctx, barePatience)
	defer done()
	var bare atomic.Bool
	go a.Engine.FollowSurfaces(ctx, func(listing engine.Listing, pending int) {
		others := slices.ContainsFunc(listing.Surfaces, func(s surface.Surface) bool {
			return s.Adapter == "tmux" || !s.Self && !s.Is(surface.NoAccessibility)
		})
		bare.Store(!others && slices.ContainsFunc(listing.Unavailable, func(gap engine.Gap) bool {
			return gap.Adapter == "tmux" && gap.Code == surface.SurfaceNotFound
		}))
		if others || pending == 0 {
			done()
		}
	})
	<-ctx.Done()
	return bare.Load()
}
