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
					conn.putBehindActive(xproto.Window(id))
				}
			}
			known = listed
		}
	}()
	return func() { time.AfterFunc(linger, conn.Close) }
}

func (c *xConn) putBehindActive(window xproto.Window) {
	if active := c.active(); active != 0 && active != window {
		_ = c.askManager(window, "_NET_RESTACK_WINDOW", uint32(active), xproto.StackModeBelow)
	}
}

// active returns 0 when no window is.
func (c *xConn) active() xproto.Window {
	if ids, _ := c.property(c.root, c.atoms["_NET_ACTIVE_WINDOW"]).numbers(); len(ids) > 0 {
		return xproto.Window(ids[0])
	}
	return 0
}
