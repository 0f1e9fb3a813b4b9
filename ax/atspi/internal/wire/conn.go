// Package wire calls methods over a D-Bus connection that leads straight to an app. It exists for speed:
// a window takes over a thousand small calls, on which godbus spends more time than the app does.
// It sends only what a read needs, and gives results the types that godbus would.
package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

// sweepEvery is how often abandoned calls are forgotten. Those to a frozen app would otherwise pile up.
const sweepEvery = 256

// Conn is safe for concurrent use.
type Conn struct {
	peer io.ReadWriteCloser

	mu     sync.Mutex
	serial uint32
	// pending is nil once the connection has ended.
	pending map[uint32]waiter
}

type waiter struct {
	ctx  context.Context
	call *dbus.Call
}

// Open authenticates as this process's user. The peer's reads should be buffered, and each write kept whole.
func Open(peer io.ReadWriteCloser) (*Conn, error) {
	if _, err := fmt.Fprintf(peer, "\x00AUTH EXTERNAL %x\r\n", strconv.Itoa(os.Geteuid())); err != nil {
		return nil, err
	}
	const longestAnswer = 512
	var answer []byte
	for next := []byte{0}; next[0] != '\n' && len(answer) < longestAnswer; answer = append(answer, next[0]) {
		if _, err := io.ReadFull(peer, next); err != nil {
			return nil, err
		}
	}
	if !strings.HasPrefix(string(answer), "OK ") {
		return nil, errors.New("the app does not accept this user")
	}
	if _, err := io.WriteString(peer, "BEGIN\r\n"); err != nil {
		return nil, err
	}
	c := &Conn{peer: peer, pending: map[uint32]waiter{}}
	go c.receive()
	return c, nil
}

// Go sends a call, whose method is named with its interface. The call goes to done, which must
// have room, when it is answered or has failed. It may never do so once ctx has ended.
func (c *Conn) Go(ctx context.Context, owner string, path dbus.ObjectPath, method string, done chan *dbus.Call, args ...any) *dbus.Call {
	call := &dbus.Call{Destination: owner, Path: path, Method: method, Done: done}
	message, err := c.register(ctx, call, args)
	if err != nil {
		call.Err = err
		done <- call
	} else if _, err := c.peer.Write(message); err != nil {
		_ = c.Close()
	}
	return call
}

// register registers a call as pending, and returns its message. The caller writes that without the lock, since a write may block.
func (c *Conn) register(ctx context.Context, call *dbus.Call, args []any) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pending == nil {
		return nil, dbus.ErrClosed
	}
	c.serial = max(c.serial+1, 1)
	if c.serial%sweepEvery == 0 {
		maps.DeleteFunc(c.pending, func(_ uint32, w waiter) bool { return w.ctx.Err() != nil })
	}
	message, err := encodeCall(c.serial, call, args)
	if err == nil {
		c.pending[c.serial] = waiter{ctx, call}
	}
	return message, err
}

func (c *Conn) receive() {
	defer c.Close()
	for {
		m, err := readMessage(c.peer)
		if err != nil {
			return
		}
		c.mu.Lock()
		w, awaited := c.pending[m.replyTo]
		delete(c.pending, m.replyTo)
		c.mu.Unlock()
		if awaited {
			w.call.Body, w.call.Err = m.results()
			w.call.Done <- w.call
		}
	}
}

// Connected reports whether calls can still be answered.
func (c *Conn) Connected() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pending != nil
}

// Close ends the connection, and fails the calls that wait.
func (c *Conn) Close() error {
	err := c.peer.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, w := range c.pending {
		w.call.Err = dbus.ErrClosed
		w.call.Done <- w.call
	}
	c.pending = nil
	return err
}
