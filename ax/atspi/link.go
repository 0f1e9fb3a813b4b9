package atspi

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/action-tui/action/ax/atspi/internal/wire"
)

// link is a D-Bus connection whose writes wait for flush, so that hundreds of
// calls cost one system call.
type link struct {
	// Exactly one of Conn and reads is set. The second is the faster client, which can only read from an app.
	*dbus.Conn
	reads  *wire.Conn
	socket *socket
	// dropped means that this side ended the connection, which says nothing about the peer.
	dropped atomic.Bool
}

type socket struct {
	net.Conn
	reader *bufio.Reader

	mu        sync.Mutex
	buffering bool
	unsent    []byte
}

func (s *socket) Read(p []byte) (int, error) { return s.reader.Read(p) }

func (s *socket) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.buffering {
		return s.Conn.Write(p)
	}
	s.unsent = append(s.unsent, p...)
	return len(p), nil
}

// flush sends what was written. A peer that takes none of it by the deadline
// loses the connection, as half a message cannot be taken back.
func (l *link) flush(deadline time.Time) {
	s := l.socket
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.unsent) == 0 {
		return
	}
	_ = s.SetWriteDeadline(deadline)
	if _, err := s.Conn.Write(s.unsent); err != nil {
		if errors.Is(err, os.ErrDeadlineExceeded) {
			l.dropped.Store(true)
		}
		_ = s.Close()
	}
	s.unsent = nil
}

// connection is what link.Conn and link.reads have in common.
type connection interface {
	Connected() bool
	Close() error
}

func (l *link) connection() connection {
	if l.reads != nil {
		return l.reads
	}
	return l.Conn
}

func (l *link) start(ctx context.Context, r request, flags dbus.Flags, done chan *dbus.Call) *dbus.Call {
	if l.reads != nil {
		return l.reads.Go(ctx, r.to.owner, r.to.path, r.method, done, r.args...)
	}
	return l.Object(r.to.owner, r.to.path).GoWithContext(ctx, r.method, flags, done, r.args...)
}

func (l *link) alive() bool { return l != nil && l.connection().Connected() }

func (l *link) close() {
	if l != nil {
		l.dropped.Store(true)
		_ = l.connection().Close()
	}
}

type peerKind int

const (
	toBus peerKind = iota
	toApp
	toReadApp
)

// dial connects to a bus or straight to an app. It never starts a bus.
func dial(ctx context.Context, address string, kind peerKind) (*link, error) {
	path, err := socketPath(address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	raw, err := new(net.Dialer).DialContext(ctx, "unix", path)
	if err != nil {
		return nil, err
	}
	l := &link{socket: &socket{Conn: raw, reader: bufio.NewReaderSize(raw, 64<<10)}}
	stop := context.AfterFunc(ctx, func() { _ = raw.Close() })
	err = l.handshake(kind)
	if !stop() {
		err = fmt.Errorf("%s does not answer: %w", path, ctx.Err())
	}
	if err != nil {
		if l.Conn != nil {
			// Closing the socket alone would leave a goroutine of the library behind.
			_ = l.Close()
		}
		_ = raw.Close()
		return nil, err
	}
	l.socket.mu.Lock()
	l.socket.buffering = true
	l.socket.mu.Unlock()
	return l, nil
}

func (l *link) handshake(kind peerKind) (err error) {
	if kind == toReadApp {
		l.reads, err = wire.Open(l.socket)
		return err
	}
	l.Conn, err = dbus.NewConn(l.socket)
	if err == nil {
		err = l.Auth([]dbus.Auth{dbus.AuthExternal(strconv.Itoa(os.Geteuid()))})
	}
	if err == nil && kind == toBus {
		err = l.Hello()
	}
	return err
}

// socketPath finds the unix socket in a D-Bus address. Apps supply addresses,
// so transports that reach the network or run a program are not followed.
func socketPath(address string) (string, error) {
	for entry := range strings.SplitSeq(address, ";") {
		keys, isUnix := strings.CutPrefix(entry, "unix:")
		if !isUnix {
			continue
		}
		for pair := range strings.SplitSeq(keys, ",") {
			switch key, value, _ := strings.Cut(pair, "="); key {
			case "path":
				return dbus.UnescapeBusAddressValue(value)
			case "abstract":
				return dbus.UnescapeBusAddressValue("%40" + value)
			}
		}
	}
	return "", fmt.Errorf("%q names no unix socket", address)
}
