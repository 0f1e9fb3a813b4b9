// Package atspi is the accessibility backend for Linux and other desktops that
// run AT-SPI: GTK, Qt, Firefox, Chromium and Electron.
package atspi

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/surface"
)

// Options configure the backend.
type Options struct {
	// Env holds the variables that name the desktop, such as DISPLAY and
	// DBUS_SESSION_BUS_ADDRESS. Nil means the process's own.
	Env []string
}

type backend struct {
	env    []string
	screen *display.X11

	// connecting is a lock that a caller can stop waiting for.
	connecting chan struct{}

	mu      sync.Mutex
	current *desktop
}

// desktop is one connection to the accessibility bus, and the apps met on it.
type desktop struct {
	address string
	bus     *link

	mu   sync.Mutex
	apps map[string]*app
}

// New returns a backend for ax.New. It connects when first used, and again
// after the bus or the display has gone away.
func New(options Options) ax.Backend {
	b := &backend{env: options.Env, connecting: make(chan struct{}, 1)}
	if b.env == nil {
		b.env = os.Environ()
	}
	b.screen = display.NewX11(b.getenv("DISPLAY"))
	return platform.Seal(b, input.X11{Display: b.getenv("DISPLAY"), Wayland: b.getenv("WAYLAND_DISPLAY") != ""})
}

func (b *backend) getenv(name string) string {
	for _, entry := range slices.Backward(b.env) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

func (b *backend) Close() error {
	b.replace(nil)
	return b.screen.Close()
}

func (b *backend) replace(next *desktop) {
	b.mu.Lock()
	old := b.current
	b.current = next
	b.mu.Unlock()
	if old != nil {
		old.keepOnly(nil)
		old.bus.close()
	}
}

func (b *backend) connect(ctx context.Context) (*desktop, error) {
	select {
	case b.connecting <- struct{}{}:
		defer func() { <-b.connecting }()
	case <-ctx.Done():
		return nil, surface.AsError(ctx.Err())
	}
	b.mu.Lock()
	current := b.current
	b.mu.Unlock()
	if current != nil && current.bus.alive() {
		return current, nil
	}
	// Any of these can be left over from an earlier login, so each is tried.
	for _, find := range []func() string{
		func() string { return b.getenv("AT_SPI_BUS_ADDRESS") },
		func() string { address, _ := b.screen.AccessibilityBus(ctx); return address },
		func() string { r, _ := b.askLauncher(ctx, "org.a11y.Bus.GetAddress"); return at[string](r, 0) },
	} {
		address := find()
		if bus, err := dial(ctx, address, toBus); err == nil {
			current = &desktop{address: address, bus: bus, apps: map[string]*app{}}
			b.replace(current)
			return current, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, surface.AsError(err)
	}
	return nil, b.noBus()
}

func (b *backend) isGraphical() bool {
	return b.getenv("DISPLAY") != "" || b.getenv("WAYLAND_DISPLAY") != ""
}

func (b *backend) noBus() *surface.Error {
	if !b.isGraphical() {
		return surface.Errorf(surface.PlatformNotSupported, "there is no desktop: DISPLAY and WAYLAND_DISPLAY are not set").
			Suggest("To see app windows, run Action inside your desktop session, or set DISPLAY to it.")
	}
	return surface.Errorf(surface.PlatformNotSupported, "the accessibility bus is not running").
		Suggest("Install at-spi2-core, run `%s`, and restart the apps.", enableCommand)
}

// askLauncher calls the session's accessibility service, without starting it.
func (b *backend) askLauncher(ctx context.Context, method string, args ...any) (reply, error) {
	address := b.getenv("DBUS_SESSION_BUS_ADDRESS")
	if runtimeDir := b.getenv("XDG_RUNTIME_DIR"); address == "" && runtimeDir != "" {
		address = "unix:path=" + dbus.EscapeBusAddressValue(filepath.Join(runtimeDir, "bus"))
	}
	session, err := dial(ctx, address, toBus)
	if err != nil {
		return nil, err
	}
	defer session.close()
	calls := &batch{owner: "org.a11y.Bus", bus: session, timeout: dialTimeout, flags: dbus.FlagNoAutoStart}
	return calls.ask(ctx, ref{calls.owner, "/org/a11y/bus"}, method, args...)
}

func (b *backend) FocusOwner(ctx context.Context) (string, error) {
	active, err := b.screen.Active(ctx)
	if err != nil {
		return "", surface.Errorf(surface.PlatformNotSupported, "the focus cannot be read: %v", err)
	}
	return "ax:" + nativeID(active), nil
}

// busFailure is the error for a failed call to the bus or its registry.
func busFailure(err error) error {
	if errors.Is(err, errNoReply) || errors.Is(err, errGone) {
		return surface.Errorf(surface.AppUnresponsive, "the accessibility registry does not answer").
			Suggest("Run `action-tui doctor`.")
	}
	return surface.AsError(err)
}
