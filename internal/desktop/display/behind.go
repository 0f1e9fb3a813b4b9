package display

import (
	"slices"
	"time"

	"github.com/jezek/xgb/xproto"
)

// KeepBehind moves each window that a process group opens below the active one, until shortly after stop is called.
// A window manager shows a new window on top even when it gets no focus, which would hide the person's work.
func KeepBehind(name string, group int) (stop func()) {
	// The manager may list a window after its program has said that it is open.
	const keepFor = 2 * time.Second
	conn, err := connectX(name)
	if err != nil {
		return func() {}
	}
	clients := conn.Atoms.ClientList
	conn.watch(conn.Root, xproto.EventMaskPropertyChange)
	known, _ := conn.Property(conn.Root, clients).Numbers()
	go func() {
		for event := range conn.Events {
			if change, ok := event.(xproto.PropertyNotifyEvent); !ok || change.Atom != clients {
				continue
			}
			listed, _ := conn.Property(conn.Root, clients).Numbers()
			for _, id := range listed {
				if !slices.Contains(known, id) && conn.isOfGroup(xproto.Window(id), group) {
					conn.putBehindActive(xproto.Window(id))
				}
			}
			known = listed
		}
	}()
	return func() { time.AfterFunc(keepFor, conn.Close) }
}

func (c *xConn) putBehindActive(window xproto.Window) {
	if active := c.ActiveWindow(); active != 0 && active != window {
		_ = c.askManager(window, c.Atoms.RestackWindow, uint32(active), xproto.StackModeBelow)
	}
}
