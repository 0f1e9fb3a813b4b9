// Package xconn connects to an X server, and has what the window list, input and the overlay all ask of one.
package xconn

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// Timeout is how long to wait for a server that may be stopped or grabbed.
// xgb has no deadlines, so a caller enforces it by making its requests in a goroutine.
const Timeout = 2 * time.Second

// ErrNoDisplay is the error for an empty display name.
var ErrNoDisplay = errors.New("DISPLAY is not set")

// This changes xgb's globals, which is safe only before any connection exists.
func init() {
	// xgb logs to stderr, which would corrupt a terminal interface.
	xgb.Logger.SetOutput(io.Discard)
	const firstExtensionEvent, lastExtensionEvent = 64, 127
	for number := firstExtensionEvent; number <= lastExtensionEvent; number++ {
		xgb.NewEventFuncs[number] = func(data []byte) xgb.Event { return ExtensionEvent(data) }
	}
}

// Conn is a connection to one screen of an X server.
type Conn struct {
	Server *xgb.Conn
	Screen *xproto.ScreenInfo
	Root   xproto.Window
	Atoms  Atoms
}

// Dial connects to a display such as ":0". Unlike xgb, it does not take an empty name for $DISPLAY.
func Dial(display string) (*Conn, error) {
	if display == "" {
		return nil, ErrNoDisplay
	}
	server, err := xgb.NewConnDisplay(display)
	if err != nil {
		return nil, fmt.Errorf("the X display %s does not accept connections: %w", display, err)
	}
	setup := xproto.Setup(server)
	if server.DefaultScreen >= len(setup.Roots) {
		server.Close()
		return nil, fmt.Errorf("the X display %s has no such screen", display)
	}
	atoms, err := internAtoms(server)
	if err != nil {
		server.Close()
		return nil, fmt.Errorf("the X display %s closed the connection: %w", display, err)
	}
	screen := setup.DefaultScreen(server)
	return &Conn{Server: server, Screen: screen, Root: screen.Root, Atoms: atoms}, nil
}

// Close ends the connection.
func (c *Conn) Close() { c.Server.Close() }

// Enable makes an extension's requests usable, and reports whether the server has it.
// It replaces xgb's Init functions, which write to a table that every connection reads without a lock.
func (c *Conn) Enable(extension string) bool {
	reply, err := xproto.QueryExtension(c.Server, uint16(len(extension)), extension).Reply()
	if err != nil || reply == nil || !reply.Present {
		return false
	}
	c.Server.ExtLock.Lock()
	defer c.Server.ExtLock.Unlock()
	c.Server.Extensions[extension] = reply.MajorOpcode
	return true
}

// Events yields events until the connection ends, and nil for a request that failed.
// Unread events block xgb, so the owner of a connection must keep reading them.
func (c *Conn) Events(yield func(xgb.Event) bool) {
	for {
		event, failure := c.Server.WaitForEvent()
		if event == nil && failure == nil || !yield(event) {
			return
		}
	}
}

// ExtensionEvent is an undecoded event of any extension. The numbers of such events depend on the server.
type ExtensionEvent []byte

// Bytes implements xgb.Event.
func (e ExtensionEvent) Bytes() []byte { return e }

func (ExtensionEvent) String() string { return "extension event" }
