package atspi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/action-tui/action/surface"
)

const rootPath = "/org/a11y/atspi/accessible/root"

var (
	registry  = ref{"org.a11y.atspi.Registry", rootPath}
	busDaemon = ref{"org.freedesktop.DBus", "/org/freedesktop/DBus"}
)

// toolkit selects the quirks to allow for.
type toolkit int

const (
	otherToolkit toolkit = iota
	gtk3
	gtk4
	qt
	gecko
	chromium
	swing
)

func toolkitOf(name, version string) toolkit {
	switch strings.ToLower(name) {
	case "gtk", "gail":
		if strings.HasPrefix(version, "2") || strings.HasPrefix(version, "3") {
			return gtk3
		}
		return gtk4
	case "qt":
		return qt
	case "gecko":
		return gecko
	case "chromium":
		return chromium
	case "j2se-access-bridge":
		return swing
	}
	return otherToolkit
}

// app is one process on the accessibility bus.
type app struct {
	desktop *desktop
	owner   string
	pid     int

	mu sync.Mutex
	// direct is the app's own socket, which skips the bus daemon. GTK 4 and Qt have none.
	direct        *link
	directAddress string
	askedAddress  bool
	// lastFrames keeps windows listed while the app is frozen and X11 does not know them.
	lastFrames []frame
	// cellsNote is the last knownCells, as JSON.
	cellsNote string
}

// registered lists the apps on the bus. It asks only the daemons, so a frozen app is listed too.
func (d *desktop) registered(ctx context.Context) ([]*app, error) {
	calls := &batch{owner: registry.owner, bus: d.bus, timeout: dialTimeout}
	var apps []*app
	calls.call(registry, "Accessible.GetChildren", func(r reply) {
		for _, root := range refsAt(r, 0) {
			d.mu.Lock()
			known := d.apps[root.owner]
			d.mu.Unlock()
			if known != nil {
				apps = append(apps, known)
				continue
			}
			calls.call(busDaemon, "org.freedesktop.DBus.GetConnectionUnixProcessID", func(r reply) {
				if len(r) > 0 {
					apps = append(apps, d.appFor(root.owner, int(at[uint32](r, 0))))
				}
			}, root.owner)
		}
	})
	if err := calls.run(ctx); err != nil {
		return nil, busFailure(err)
	}
	d.keepOnly(apps)
	slices.SortFunc(apps, func(a, b *app) int { return cmp.Or(a.pid-b.pid, cmp.Compare(a.owner, b.owner)) })
	return slices.Compact(apps), nil
}

func (d *desktop) appFor(owner string, pid int) *app {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.apps[owner] == nil {
		d.apps[owner] = &app{desktop: d, owner: owner, pid: pid}
	}
	return d.apps[owner]
}

func (d *desktop) keepOnly(apps []*app) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for owner, known := range d.apps {
		if !slices.Contains(apps, known) {
			known.disconnect()
			delete(d.apps, owner)
		}
	}
}

func (a *app) disconnect() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.direct.close()
	a.direct = nil
}

func (a *app) root() ref { return ref{a.owner, rootPath} }

func (a *app) batch(timeout time.Duration) *batch {
	a.mu.Lock()
	defer a.mu.Unlock()
	calls := &batch{owner: a.owner, bus: a.desktop.bus, timeout: timeout}
	if a.direct.alive() {
		calls.direct = a.direct
	}
	return calls
}

// connect prepares for reading trees. Asking for the app's own socket is also
// what makes ATK's bridge keep track of its objects.
func (a *app) connect(ctx context.Context) error {
	a.mu.Lock()
	address := a.directAddress
	asked := a.askedAddress
	connected := a.direct.alive()
	a.mu.Unlock()
	if connected {
		return nil
	}
	if !asked {
		r, err := a.batch(readTimeout).ask(ctx, a.root(), "Application.GetApplicationBusAddress")
		if err != nil {
			return err
		}
		address = at[string](r, 0)
	}
	// A sandboxed app's socket is out of reach, and the bus serves instead.
	direct, _ := dial(ctx, address, toReadApp)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.directAddress = address
	a.askedAddress = true
	if a.direct.alive() {
		direct.close()
	} else {
		a.direct = direct
	}
	return nil
}

// failure explains a batch's error. Nothing was delivered.
func (a *app) failure(err error) *surface.Error {
	switch {
	case errors.Is(err, errNoReply):
		// Unread calls would fill the socket.
		a.disconnect()
		return frozen(a.pid)
	case errors.Is(err, errGone):
		return surface.Errorf(surface.SurfaceNotFound, "the app (pid %d) has quit", a.pid).Suggest(listAgain)
	}
	return surface.AsError(err)
}

const listAgain = "Run `action-tui surfaces` to see what is open."

func frozen(pid int) *surface.Error {
	process := processInfo(pid)
	failure := surface.Errorf(surface.AppUnresponsive, "%s (pid %d) is not responding", cmp.Or(process.Name, "the app"), pid)
	if process.Stopped {
		return failure.Suggest("It is stopped. Resume it with `kill -CONT %d`.", pid)
	}
	return failure.Suggest("Try again when it has recovered.")
}
