// Package panes links a program to the terminal pane that it runs in.
package panes

import (
	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
)

// maxDepth bounds the walk, since a process's parent may change under it.
const maxDepth = 32

// Of returns the id of the pane whose first process is this one or an ancestor of it, or "".
func Of(all []surface.Surface, pid int) string {
	for range maxDepth {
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

// FocusRoute is the route by which the person is taken to a pane.
var FocusRoute = surface.Route{Channel: surface.ChannelTmux, Risk: surface.RiskFocus}
