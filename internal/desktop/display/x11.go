package display

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/action-tui/action/internal/desktop/xconn"
)

// X11 is an X server whose window manager follows EWMH. It connects on first use, and again
// after the server has gone away. Its methods may be called concurrently.
type X11 struct {
	name string

	mu      sync.Mutex
	current *xDial
}

// xDial is one attempt to connect, which all callers share.
type xDial struct {
	done chan struct{}
	conn *xConn
	err  error
}

// xConn adds what this package asks of a connection.
type xConn struct{ *xconn.Conn }

// NewX11 returns the display with a name such as ":0". It does no I/O.
func NewX11(name string) *X11 { return &X11{name: name} }

// Close drops the connection. A later call makes a new one.
func (x *X11) Close() error {
	x.mu.Lock()
	dial := x.current
	x.current = nil
	x.mu.Unlock()
	if dial != nil {
		go func() {
			<-dial.done
			if dial.conn != nil {
				dial.conn.Close()
			}
		}()
	}
	return nil
}

func (x *X11) dial() *xDial {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.current == nil {
		dial := &xDial{done: make(chan struct{})}
		x.current = dial
		go func() {
			dial.conn, dial.err = connectX(x.name)
			if dial.err != nil {
				x.forget(dial)
			}
			close(dial.done)
			if dial.err == nil {
				// Nobody wants the events, but their end says that the server has gone.
				for range dial.conn.Events {
				}
				x.forget(dial)
			}
		}()
	}
	return x.current
}

func (x *X11) forget(dial *xDial) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.current == dial {
		x.current = nil
	}
}

func connectX(name string) (*xConn, error) {
	conn, err := xconn.Dial(name)
	if err != nil {
		return nil, err
	}
	return &xConn{conn}, nil
}

// ask makes requests on the shared connection, and gives up on a server that does not answer.
func ask[T any](ctx context.Context, x *X11, requests func(*xConn) (T, error)) (T, error) {
	var none T
	if x.name == "" {
		return none, xconn.ErrNoDisplay
	}
	type answer struct {
		value T
		err   error
	}
	dial := x.dial()
	answered := make(chan answer, 1)
	go func() {
		<-dial.done
		if dial.err != nil {
			answered <- answer{err: dial.err}
			return
		}
		value, err := requests(dial.conn)
		answered <- answer{value, err}
	}()
	select {
	case got := <-answered:
		return got.value, got.err
	case <-ctx.Done():
		return none, ctx.Err()
	case <-time.After(xconn.Timeout):
		return none, fmt.Errorf("the X display %s does not answer", x.name)
	}
}

// AccessibilityBus returns the address that the root window advertises for AT-SPI, or "".
func (x *X11) AccessibilityBus(ctx context.Context) (string, error) {
	return ask(ctx, x, func(c *xConn) (string, error) {
		return c.Property(c.Root, c.Atoms.AccessibilityBus).Text(), nil
	})
}
