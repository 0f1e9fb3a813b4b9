package display

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// patience bounds a request to a server that is stopped or grabbed.
const patience = 2 * time.Second

// xgb logs to stderr, which would corrupt a terminal interface.
var silenceXGB = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) })

// X11 is a Display on an X server whose window manager follows EWMH.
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

type xConn struct {
	*xgb.Conn
	root  xproto.Window
	atoms map[string]xproto.Atom
}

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
				dial.conn.drain()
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
	silenceXGB()
	raw, err := xgb.NewConnDisplay(name)
	if err != nil {
		return nil, fmt.Errorf("the X display does not accept connections: %w", err)
	}
	setup := xproto.Setup(raw)
	if raw.DefaultScreen >= len(setup.Roots) {
		raw.Close()
		return nil, fmt.Errorf("the X display %s has no such screen", name)
	}
	conn := &xConn{Conn: raw, root: setup.DefaultScreen(raw).Root, atoms: map[string]xproto.Atom{}}
	names := strings.Fields(`_NET_CLIENT_LIST _NET_ACTIVE_WINDOW _NET_WM_NAME _NET_WM_PID _NET_WM_STATE
		_NET_WM_STATE_MODAL _NET_WM_STATE_HIDDEN _NET_WM_WINDOW_TYPE _NET_WM_WINDOW_TYPE_DOCK
		_NET_WM_WINDOW_TYPE_DESKTOP _NET_RESTACK_WINDOW _NET_WM_USER_TIME _GTK_FRAME_EXTENTS AT_SPI_BUS`)
	cookies := make([]xproto.InternAtomCookie, len(names))
	for i, atom := range names {
		cookies[i] = xproto.InternAtom(raw, false, uint16(len(atom)), atom)
	}
	for i, cookie := range cookies {
		reply, err := cookie.Reply()
		if err != nil {
			raw.Close()
			return nil, fmt.Errorf("the X display %s closed the connection: %w", name, err)
		}
		conn.atoms[names[i]] = reply.Atom
	}
	return conn, nil
}

// drain returns when the connection has ended. Unread events would block xgb.
func (c *xConn) drain() {
	for {
		if event, err := c.WaitForEvent(); event == nil && err == nil {
			return
		}
	}
}

// ask runs requests aside, because xgb has no deadlines.
func ask[T any](ctx context.Context, x *X11, requests func(*xConn) (T, error)) (T, error) {
	var none T
	if x.name == "" {
		return none, errors.New("DISPLAY is not set")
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
	case <-time.After(patience):
		return none, fmt.Errorf("the X display %s does not answer", x.name)
	}
}

// property is a request for a window property, whose reply is read when needed.
type property struct{ cookie xproto.GetPropertyCookie }

func (c *xConn) property(window xproto.Window, atom xproto.Atom) property {
	const maxWords = 1 << 16
	return property{xproto.GetProperty(c.Conn, false, window, atom, xproto.GetPropertyTypeAny, 0, maxWords)}
}

func (p property) text() string {
	reply, err := p.cookie.Reply()
	if err != nil || reply == nil {
		return ""
	}
	if reply.Type != xproto.AtomString {
		return strings.ToValidUTF8(string(reply.Value), "\uFFFD")
	}
	latin1 := make([]rune, len(reply.Value))
	for i, b := range reply.Value {
		latin1[i] = rune(b)
	}
	return string(latin1)
}

func (p property) numbers() ([]uint32, error) {
	reply, err := p.cookie.Reply()
	if err != nil || reply == nil || reply.Format != 32 {
		return nil, err
	}
	numbers := make([]uint32, len(reply.Value)/4)
	for i := range numbers {
		numbers[i] = xgb.Get32(reply.Value[4*i:])
	}
	return numbers, nil
}

// AccessibilityBus returns the address that the root window advertises for AT-SPI, or "".
func (x *X11) AccessibilityBus(ctx context.Context) (string, error) {
	return ask(ctx, x, func(c *xConn) (string, error) {
		return c.property(c.root, c.atoms["AT_SPI_BUS"]).text(), nil
	})
}
