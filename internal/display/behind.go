package display

import (
	"slices"
	"time"

	"github.com/jezek/xgb/xproto"
)

// KeepBehind puts under the active window each one that a process group opens, from now until shortly after stop
// is called. A window manager shows a new window on top even when it gets no focus, which would hide the person's work.
func KeepBehind(name string, group int) (stop func()) {
	// The manager may list a window after its program has said that it is open.
	const linger = 2 * time.Second
	conn, err := connectX(name)
	if err != nil {
		return func() {}
	}
	clients := conn.atoms["_NET_CLIENT_LIST"]
	conn.watch(conn.root, xproto.EventMaskPropertyChange)
	known, _ := conn.property(conn.root, clients).numbers()
	go func() {
		for event := range conn.events {
			if change, ok := event.(xproto.PropertyNotifyEvent); !ok || change.Atom != clients {
				continue
			}
			listed, _ := conn.property(conn.root, clients).numbers()
			for _, id := range listed {
				if !slices.Contains(known, id) && conn.isOfGroup(xproto.Window(id), group) {
					conn.putBehindActive(id)
				}
			}
			known = listed
		}
	}()
	return func() { time.AfterFunc(linger, conn.Close) }
}

func (c *xConn) putBehindActive(id uint32) {
	active, _ := c.property(c.root, c.atoms["_NET_ACTIVE_WINDOW"]).numbers()
	if len(active) > 0 && active[0] != 0 && active[0] != id {
		_ = c.askManager(xproto.Window(id), "_NET_RESTACK_WINDOW", active[0], xproto.StackModeBelow)
	}
}
