package display

import (
	"sync"
	"time"

	"github.com/jezek/xgb/xproto"
)

// expectWithin is the longest time between a call of Expect and the move of the focus that it is about, in either order.
const expectWithin = 500 * time.Millisecond

// FocusGuard gives back the focus that a process group takes unasked. A nil one does nothing.
type FocusGuard struct {
	conn  *xConn
	group int

	mu       sync.Mutex
	expected time.Time
	last     focusMove
}

// focusMove is a move of the focus into the group.
type focusMove struct {
	from, to xproto.Window
	seen     time.Time
	// at is by the server's clock.
	at xproto.Timestamp
}

// GuardFocus follows the focus for as long as this process lives. It returns nil if the display cannot be reached.
func GuardFocus(name string, group int) *FocusGuard {
	conn, err := connectX(name)
	if err != nil {
		return nil
	}
	g := &FocusGuard{conn: conn, group: group}
	conn.watch(conn.Root, xproto.EventMaskPropertyChange)
	go g.follow(conn.ActiveWindow())
	return g
}

func (g *FocusGuard) follow(before xproto.Window) {
	for event := range g.conn.Events {
		change, ok := event.(xproto.PropertyNotifyEvent)
		if !ok || change.Atom != g.conn.Atoms.ActiveWindow {
			continue
		}
		now := g.conn.ActiveWindow()
		if now == 0 || now == before {
			continue
		}
		g.mu.Lock()
		g.last = focusMove{}
		if before != 0 && g.conn.isOfGroup(now, g.group) && !g.conn.isOfGroup(before, g.group) {
			g.last = focusMove{from: before, to: now, seen: time.Now(), at: change.Time}
		}
		g.mu.Unlock()
		before = now
		g.undo()
	}
}

// Expect says that the group is about to take the focus, or just has, as for a dialog. Only such moves are undone.
// It does not block.
func (g *FocusGuard) Expect() {
	if g == nil {
		return
	}
	go func() {
		g.mu.Lock()
		g.expected = time.Now()
		g.mu.Unlock()
		g.undo()
	}()
}

func (g *FocusGuard) undo() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.expected) > expectWithin || time.Since(g.last.seen) > expectWithin {
		return
	}
	// The person's own click there may be what opened the dialog.
	used, _ := g.conn.Property(g.last.to, g.conn.Atoms.UserTime).Numbers()
	if len(used) == 0 || timeBetween(uint32(g.last.at), used[0]) > expectWithin {
		_ = g.conn.askManager(g.last.from, g.conn.Atoms.ActiveWindow, xproto.TimeCurrentTime, 0)
	}
	g.last = focusMove{}
}

// timeBetween is the distance of two X timestamps, which count milliseconds and wrap around.
func timeBetween(a, b uint32) time.Duration {
	return (time.Duration(int32(a-b)) * time.Millisecond).Abs()
}
