package shell

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/shell/internal/mirror"
)

const (
	// mostInput is how much input may queue for a program that is not reading. It fits the longest text, and keys after it.
	mostInput = 17 << 20
	// Once a run's reader is mostTapped bytes behind, the command is slowed, as by a pipe. A reader that takes nothing
	// for tapTimeout is cut off.
	mostTapped = 16 << 20
	tapTimeout = 2 * time.Second
	// hangUpTimeout is how long a program gets to end by itself.
	hangUpTimeout = time.Second
)

// Program is what to run, and where to offer it.
type Program struct {
	// Args are the program and its arguments. Default: $SHELL, else /bin/sh.
	Args []string
	// Dir is where it starts. Default: the working directory.
	Dir string
	// SocketFolder is the one that the adapter is given.
	SocketFolder string
}

// Host runs one program and serves it as a surface.
type Host struct {
	name, instance, term string
	folder               sockets.Folder
	child                *child
	input                *queue
	follower             *follower
	// drained is closed once all of the program's output is passed on.
	drained chan struct{}
	closing context.Context
	stop    context.CancelFunc
	serving sync.WaitGroup

	mu       sync.Mutex
	listener net.Listener
	taps     map[*queue]net.Conn
	watchers map[chan struct{}]bool
}

// Start runs a program with no terminal but Action's own, 80 by 24 until it is
// resized. After the program exits, its last screen stays until Close.
func Start(program Program) (*Host, error) {
	// These variables describe the outer terminal, which the program does not run in.
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TERM_SESSION_ID", "TMUX_PANE", "COLUMNS", "LINES"}, name)
	})
	return start(program, terminal{size: &unix.Winsize{Col: 80, Row: 24}, name: "xterm-256color", environment: environment})
}

// terminal is what a program is shown on.
type terminal struct {
	size        *unix.Winsize
	settings    *unix.Termios
	name        string
	environment []string
	// screen is nil when there is no real terminal.
	screen io.Writer
}

func start(program Program, on terminal) (*Host, error) {
	h := &Host{
		instance: rand.Text(), term: on.name, folder: sockets.Folder(program.SocketFolder), input: newQueue(),
		drained: make(chan struct{}), taps: map[*queue]net.Conn{}, watchers: map[chan struct{}]bool{},
	}
	listener, err := h.listenOnFreeName()
	if err != nil {
		return nil, err
	}
	if len(program.Args) == 0 {
		program.Args = []string{cmp.Or(os.Getenv("SHELL"), "/bin/sh")}
	}
	command := exec.Command(program.Args[0], program.Args[1:]...)
	command.Dir = program.Dir
	command.Env = append(on.environment, "ACTION_SHELL="+h.ID())
	var answer func(string)
	if on.screen == nil {
		command.Env = append(command.Env, "TERM="+on.name)
		answer = func(text string) { h.input.add([]byte(text), mostInput) }
	}
	h.child, err = startChild(command, on.size, on.settings)
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	h.closing, h.stop = context.WithCancel(context.Background())
	cols, rows := cellsOf(on.size)
	h.follower = &follower{mirror: mirror.New(cols, rows, answer), wake: make(chan struct{}, 1)}
	go h.follower.run(h.closing.Done(), h.notify)
	go h.input.writeTo(h.child.master)
	go h.pump(on.screen)
	h.accept(listener)
	return h, nil
}

// cellsOf assumes 80 by 24 for a terminal that reports no size, as programs do.
func cellsOf(size *unix.Winsize) (cols, rows int) {
	return cmp.Or(int(size.Col), 80), cmp.Or(int(size.Row), 24)
}

func (h *Host) listenOnFreeName() (net.Listener, error) {
	if h.folder == "" {
		return nil, surface.Errorf(surface.InvalidArgs, "the shell was given no folder for its socket")
	}
	for {
		h.name = strings.ToLower(rand.Text()[:4])
		listener, err := h.folder.Listen(socketPrefix + h.name)
		if !errors.Is(err, syscall.EADDRINUSE) {
			return listener, err
		}
	}
}

// ID returns the surface's id.
func (h *Host) ID() string { return scheme + ":" + h.name }

// Resize tells the program of a new size.
func (h *Host) Resize(cols, rows int) {
	const most = 1<<16 - 1
	h.resize(&unix.Winsize{Col: uint16(min(max(cols, 2), most)), Row: uint16(min(max(rows, 1), most))})
}

func (h *Host) resize(size *unix.Winsize) {
	// Resize the mirror first, so that it is ready for what the program prints at the new size.
	h.follower.use(func(m *mirror.Mirror) {
		m.Resize(cellsOf(size))
		h.child.resize(size)
	})
	h.notify()
}

// Close hangs up on the program, kills it if it stays, and removes the surface.
func (h *Host) Close() error {
	h.mu.Lock()
	_ = h.listener.Close()
	h.stop()
	h.mu.Unlock()
	h.input.close()
	h.child.hangUp()
	select {
	case <-h.child.exited:
	case <-time.After(hangUpTimeout):
		h.child.signal(-h.child.pid, syscall.SIGKILL)
		<-h.child.exited
	}
	h.serving.Wait()
	return nil
}

// pump passes the program's output on. The real terminal gets it first, so that the mirror and the taps never delay it.
func (h *Host) pump(screen io.Writer) {
	h.child.copyOutput(func(output []byte) {
		if screen != nil {
			if _, err := screen.Write(output); err != nil {
				h.child.hangUp()
			}
		}
		h.follower.add(output)
		for tap, conn := range h.openTaps() {
			if !tap.addWithin(output, mostTapped, tapTimeout) {
				tap.close()
				_ = conn.Close()
			}
		}
	})
	<-h.child.exited
	close(h.drained)
	h.notify()
}

func (h *Host) openTaps() map[*queue]net.Conn {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.taps) == 0 {
		return nil
	}
	return maps.Clone(h.taps)
}

func (h *Host) notify() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for watcher := range h.watchers {
		trySignal(watcher)
	}
}
