package display

import (
	"syscall"

	"github.com/jezek/xgb/xproto"
)

// KeepUnfocused asks the window manager not to focus the windows that a process group creates, until stop is called.
// EWMH gives that meaning to a user time of 0, which is set after a window is created and before it is shown.
func KeepUnfocused(name string, group int) (stop func()) {
	conn, err := connectX(name)
	if err != nil {
		return func() {}
	}
	mark := func(window xproto.Window) {
		if conn.isOfGroup(window, group) {
			xproto.ChangeProperty(conn.Server, xproto.PropModeReplace, window, conn.Atoms.UserTime, xproto.AtomCardinal, 32, 1, make([]byte, 4))
		}
	}
	conn.watch(conn.Root, xproto.EventMaskSubstructureNotify)
	go func() {
		for event := range conn.Events {
			switch event := event.(type) {
			case xproto.CreateNotifyEvent:
				// Its process may be named a moment later.
				conn.watch(event.Window, xproto.EventMaskPropertyChange)
				mark(event.Window)
			case xproto.PropertyNotifyEvent:
				if event.Atom == conn.Atoms.PID {
					mark(event.Window)
				}
			}
		}
	}()
	return conn.Close
}

func (c *xConn) isOfGroup(window xproto.Window, group int) bool {
	pid := c.PID(window)
	if pid == 0 {
		return false
	}
	its, _ := syscall.Getpgid(pid)
	return its == group
}

func (c *xConn) watch(window xproto.Window, mask uint32) {
	_ = xproto.ChangeWindowAttributesChecked(c.Server, window, xproto.CwEventMask, []uint32{mask}).Check()
}
