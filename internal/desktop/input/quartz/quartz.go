// Package quartz is the input.Driver for macOS, on CoreGraphics events.
package quartz

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// LockFile is the same for every user and home folder, as they share one keyboard.
const LockFile = "/tmp/action-tui-input.lock"

// settlePause is a fixed wait, because macOS does not say when an app has received an event.
const settlePause = 30 * time.Millisecond

// Driver loads the frameworks when it is first used.
type Driver struct {
	load     func() (*events, error)
	screen   *windowserver.Server
	focus    surface.FocusSensor
	lockFile string
	layouts  lastLayout
}

// New does no I/O. The sensor is the accessibility backend, as only that knows which window has the keys.
func New(paths mac.Paths, lockFile string, focus surface.FocusSensor) *Driver {
	return &Driver{
		load:   sync.OnceValues(func() (*events, error) { return openEvents(paths) }),
		screen: windowserver.New(paths), focus: focus, lockFile: lockFile,
	}
}

// Hosts is a sensor that also knows the services that draw windows for apps.
type Hosts interface {
	// HostOf returns the app that a process works for, or else the process itself.
	HostOf(pid int) int
}

// Posts implements input.Driver. From macOS 14, Chromium gets a posted key only with a signature that takes private calls.
func (*Driver) Posts(toolkit string) bool { return !strings.HasPrefix(toolkit, "Chromium") }

// Real implements input.Driver.
func (*Driver) Real() error { return nil }

// Editing implements input.Driver. Home and End only scroll on a Mac.
func (*Driver) Editing() input.Editing {
	command := func(name string) surface.Key { return surface.Key{Name: name, Cmd: true} }
	return input.Editing{SelectAll: command("a"), LineEnd: command("right"), TextEnd: command("down")}
}

type link struct {
	*Driver
	events *events
	window input.Window
	// receiver is the process that draws the window, and so takes its keys.
	receiver int
	lock     *os.File
	// at is where the pointer was last sent.
	at image.Point
	// dragging is set while the left button is down, when a movement is another kind of event.
	dragging bool
	hadMenu  bool
	undo     *input.Undo
}

// Open implements input.Driver. Without the permission, macOS drops events and reports nothing.
func (d *Driver) Open(_ context.Context, window input.Window) (input.Link, error) {
	events, err := d.load()
	err = cmp.Or(err, d.screen.Unlocked())
	if err != nil {
		return nil, err
	}
	if !events.mayPost() {
		return nil, mac.Denied("Accessibility")
	}
	// The file stays empty and is never written, so anyone may open it.
	const readable = 0o444
	lock, err := os.OpenFile(d.lockFile, os.O_RDONLY|os.O_CREATE|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, readable)
	if err != nil {
		return nil, surface.Errorf(surface.PermDenied, "the lock on the keyboard and the pointer cannot be taken: %v", err).Suggest("Remove that file.")
	}
	// This undoes the umask, and fails only for a file that another user has made.
	_ = lock.Chmod(readable)
	l := &link{Driver: d, events: events, window: window, receiver: d.drawerOf(window), lock: lock}
	l.hadMenu, _ = l.MenuOpen()
	return l, nil
}

// TryLock takes a lock that the kernel frees however the process ends.
// Package flock will not do here: it hides the open file, which the undo shell must inherit.
func (l *link) TryLock() (bool, error) {
	err := syscall.Flock(int(l.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return false, nil
	}
	return err == nil, err
}

func (l *link) Settle(ctx context.Context) error {
	wait.Sleep(ctx, settlePause)
	return ctx.Err()
}

func (l *link) Close() {
	l.undo.Cancel()
	_ = l.lock.Close()
}
