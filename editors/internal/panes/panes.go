// Package panes links a program to the terminal pane that it runs in.
package panes

import (
	"context"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
)

// deepest bounds the walk, since a process's parent may change under it.
const deepest = 32

// Of returns the id of the pane whose first process is this one or an ancestor of it, or "".
func Of(all []surface.Surface, pid int) string {
	for range deepest {
		if pid <= 1 {
			break
		}
		for _, pane := range all {
			if pane.PID == pid {
				return pane.ID
			}
		}
		info, _ := process.Find(pid)
		pid = info.Parent
	}
	return ""
}

// Focus takes the person to a pane. It is for a step whose risk the engine has allowed and announced.
func Focus(ctx context.Context, terminals surface.Panes, id string, caller surface.Caller) (surface.Outcome, error) {
	pane, err := terminals.Observe(ctx, surface.Surface{ID: id}, surface.ObserveOptions{RootOnly: true})
	if err != nil {
		return surface.Outcome{}, err
	}
	return terminals.Act(ctx, surface.Step{
		Action: surface.Action{Verb: surface.Focus}, Observation: pane, Target: pane.Tree, Route: FocusRoute, Caller: caller,
	})
}

// FocusRoute is the route that Focus takes.
var FocusRoute = surface.Route{Channel: surface.ChannelTmux, Risk: surface.RiskFocus}
