package shell

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/action-tui/action/surface"
)

// Wrap runs a program on this process's terminal and serves it until it exits.
// It returns the exit code, which after a signal is 128 and the signal's number.
//
// Wrap is for a process that does nothing else: it passes the process's signals
// on to the program, and leaves a read of standard input pending.
func Wrap(program Program) (int, error) {
	const in, out = 0, 1
	settings, err := unix.IoctlGetTermios(in, getTermios)
	if err != nil || !term.IsTerminal(out) {
		return 0, surface.Errorf(surface.InvalidArgs, "the shell needs a terminal, and its input or output is not one").
			Suggest("Run it in a terminal, without a pipe or a redirection.")
	}
	signals := make(chan os.Signal, 16)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGCONT, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2)
	defer signal.Stop(signals)
	size := func() *unix.Winsize {
		if now, err := unix.IoctlGetWinsize(out, unix.TIOCGWINSZ); err == nil {
			return now
		}
		return &unix.Winsize{}
	}
	restore := func() { _ = unix.IoctlSetTermios(in, setTermios, settings) }
	// Raw mode loses nothing, since the program's own device does the processing, such as turning LF into CRLF.
	if _, err := term.MakeRaw(in); err != nil {
		return 0, surface.Errorf(surface.ActionFailed, "cannot take over the terminal: %v", err)
	}
	defer restore()
	h, err := start(program, terminal{size: size(), settings: settings, name: os.Getenv("TERM"), environment: os.Environ(), screen: os.Stdout})
	if err != nil {
		return 0, err
	}
	defer h.Close()
	go h.copyKeys()
	var resumed <-chan time.Time
	resume := func() {
		_, _ = term.MakeRaw(in)
		h.listenAgain()
		h.resize(size())
		if resumed != nil {
			h.child.signal(-h.child.pid, syscall.SIGCONT)
		}
		resumed = nil
	}
	for {
		select {
		case <-h.drained:
			return h.child.code, nil
		case <-h.child.stopped:
			restore()
			_ = syscall.Kill(0, syscall.SIGTSTP)
			// With no outer shell to return to, the kernel drops that signal, and no SIGCONT follows. Resume anyway.
			resumed = time.After(200 * time.Millisecond)
		case <-resumed:
			resume()
		case received := <-signals:
			switch number := received.(syscall.Signal); number {
			case syscall.SIGWINCH:
				h.resize(size())
			case syscall.SIGCONT:
				resume()
			case syscall.SIGINT, syscall.SIGQUIT:
				group, _ := h.child.foreground()
				h.child.signal(-group, number)
			default:
				h.child.signal(h.child.pid, number)
			}
		}
	}
}

// copyKeys shares the queue with Action's own input, so that no key lands inside a paste.
func (h *Host) copyKeys() {
	for buffer := make([]byte, 32<<10); ; {
		count, err := os.Stdin.Read(buffer)
		if err != nil {
			h.child.hangUp()
			return
		}
		for !h.input.addWithin(buffer[:count], mostInput, time.Minute) {
			if _, closed := h.input.status(); closed {
				return
			}
		}
	}
}
