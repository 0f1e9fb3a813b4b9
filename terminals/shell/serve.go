package shell

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/shell/internal/mirror"
)

const (
	// activeFor is how long a shell counts as working after it has printed something.
	activeFor = 2 * time.Second
	// callerTimeout ends the connection of a caller that has been suspended.
	callerTimeout = 30 * time.Second
)

func (h *Host) accept(listener net.Listener) {
	h.listener = listener
	h.serving.Go(func() {
		for {
			conn, err := listener.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if err != nil {
				time.Sleep(50 * time.Millisecond)
				continue
			}
			h.serving.Go(func() { h.serve(conn) })
		}
	})
}

// listenAgain replaces the socket if it has been removed as stale. On a Mac, a host that is suspended for long refuses
// connections just as a dead one does.
func (h *Host) listenAgain() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if _, err := os.Lstat(h.listener.Addr().String()); !errors.Is(err, os.ErrNotExist) {
		return
	}
	_ = h.listener.Close()
	if listener, err := h.folder.Listen(socketPrefix + h.name); err == nil {
		h.accept(listener)
	}
}

func (h *Host) serve(conn net.Conn) {
	defer conn.Close()
	// A panic in one request must not end the shell.
	defer func() { _ = recover() }()
	// When the host closes, give a run a moment for the last of its output.
	defer context.AfterFunc(h.closing, func() { _ = conn.SetDeadline(time.Now().Add(100 * time.Millisecond)) })()
	_ = conn.SetDeadline(time.Now().Add(callerTimeout))
	var asked request
	out := json.NewEncoder(conn)
	if err := out.Encode(greeting{Version: protocolVersion, Instance: h.instance}); err != nil || h.closing.Err() != nil {
		return
	}
	if err := json.NewDecoder(io.LimitReader(conn, longestRequest)).Decode(&asked); err != nil {
		return
	}
	var answer reply
	switch asked.Op {
	case opLook:
		answer.State = h.look()
	case opSend:
		answer.Error = h.send(asked)
	case opRows:
		h.follower.use(func(m *mirror.Mirror) { answer.Text = m.Rows(asked.From, asked.To) })
	case opOutput:
		h.follower.use(func(m *mirror.Mirror) { answer.Output = m.LastOutput() })
	case opTap:
		h.tap(conn)
		return
	case opWatch:
		h.watch(conn)
		return
	default:
		answer.Error = surface.Errorf(surface.ActionNotSupported, "%s does not know the request %.40q", h.ID(), asked.Op)
	}
	_ = out.Encode(answer)
}

func (h *Host) look() *state {
	s := &state{Instance: h.instance, Device: h.child.device.Name(), Term: h.term, PID: h.child.pid}
	select {
	case <-h.drained:
		s.Exited = &h.child.code
	default:
	}
	printed := h.follower.lastPrinted()
	s.Foreground, s.Program = h.child.foreground()
	s.Cwd = h.child.workingDirectory(s.Foreground, printed)
	s.Printed = printed
	s.Active = time.Since(printed) < activeFor
	s.Queued, _ = h.input.status()
	h.follower.use(func(m *mirror.Mirror) { s.Picture = m.Picture() })
	return s
}

func (h *Host) send(asked request) *surface.Error {
	data := asked.Data
	h.follower.use(func(m *mirror.Mirror) {
		if asked.Bracketed && m.BracketsPastes() {
			data = slices.Concat([]byte(ansi.BracketedPasteStart), data, []byte(ansi.BracketedPasteEnd))
		}
	})
	switch {
	case h.child.hasExited():
		return exitedError(h.ID())
	case time.Now().After(asked.Expires):
		return surface.Errorf(surface.AppUnresponsive, "%s got to the input too late, and dropped it", h.ID()).Suggest("Try again.")
	case !h.input.add(data, mostInput):
		return surface.Refusef("enabled", "the program in %s has not read the input that it was sent before", h.ID()).Suggest("Wait until it has.")
	default:
		return nil
	}
}

func exitedError(id string) *surface.Error {
	return surface.Refusef("alive", "the program in %s has exited", id).Suggest("Start another with `action-tui shell`, or open the cockpit again.")
}

// stream confirms a request, and calls end when the caller hangs up or the host closes.
func (h *Host) stream(conn net.Conn, end func()) {
	if h.closing.Err() == nil {
		_ = conn.SetDeadline(time.Time{})
	}
	_ = json.NewEncoder(conn).Encode(reply{})
	h.serving.Go(func() {
		_, _ = io.Copy(io.Discard, conn)
		end()
	})
}

func (h *Host) tap(conn net.Conn) {
	output := newQueue()
	h.locked(func() { h.taps[output] = conn })
	defer h.locked(func() { delete(h.taps, output) })
	defer context.AfterFunc(h.closing, output.close)()
	h.stream(conn, output.close)
	output.writeTo(conn)
}

func (h *Host) watch(conn net.Conn) {
	changes := make(chan struct{}, 1)
	h.locked(func() { h.watchers[changes] = true })
	defer h.locked(func() { delete(h.watchers, changes) })
	watching, end := context.WithCancel(h.closing)
	defer end()
	h.stream(conn, end)
	for {
		select {
		case <-watching.Done():
			return
		case <-changes:
		}
		if _, err := conn.Write([]byte{'.'}); err != nil {
			return
		}
	}
}

func (h *Host) locked(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}
