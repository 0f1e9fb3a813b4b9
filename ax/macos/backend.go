// Package macos is the accessibility backend for macOS. It needs no cgo.
package macos

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/desktop/input/quartz"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const pollInterval = 40 * time.Millisecond

// Options configure the backend.
type Options struct {
	// Libraries gives the file that holds a framework, such as "CoreFoundation". Nil means the system's own.
	Libraries func(framework string) string
	// InputLock is the file that lets one process at a time use the real keyboard and pointer.
	// Set it only with Libraries: the default is the one that every Action on the Mac shares.
	InputLock string
}

type backend struct {
	load      func() (*axapi.API, error)
	screen    *windowserver.Server
	inputLock string

	closed   context.Context
	close    context.CancelFunc
	watchers sync.WaitGroup

	mu   sync.Mutex
	apps map[int]*app
}

var _ interface {
	platform.Inspector
	platform.Glancer
	quartz.Hosts
} = (*backend)(nil)

// New returns a backend for ax.New. It loads the frameworks when first used.
func New(options Options) ax.Backend {
	paths := mac.Paths(options.Libraries)
	if paths == nil {
		paths = mac.System
	}
	b := &backend{screen: windowserver.New(paths), inputLock: cmp.Or(options.InputLock, quartz.LockFile), apps: map[int]*app{}}
	b.load = sync.OnceValues(func() (*axapi.API, error) { return axapi.Open(paths) })
	b.closed, b.close = context.WithCancel(context.Background())
	return platform.Seal(b, quartz.New(paths, b.inputLock, b))
}

func (b *backend) Close() error {
	b.mu.Lock()
	b.close()
	clear(b.apps)
	b.mu.Unlock()
	b.watchers.Wait()
	return nil
}

// ready must precede every read and action. With a locked screen or a lost permission, macOS gives wrong answers and no errors.
func (b *backend) ready() (*axapi.API, error) {
	api, err := b.load()
	if err != nil {
		return nil, err
	}
	if err := b.screen.Unlocked(); err != nil {
		return nil, err
	}
	if !api.Trusted() {
		return nil, mac.Denied("Accessibility")
	}
	return api, nil
}

// app is one process that owns windows.
type app struct {
	backend        *backend
	api            *axapi.API
	root           *axapi.Element
	pid            int
	instance, name string
	folder, bundle string
	// titles holds each window's last title by id, for when the app stops answering.
	titles   sync.Map
	toolkit  func() string
	renderer renderer
	// host is the app that a panel service works for, once that is known.
	host atomic.Pointer[app]
}

func (b *backend) appOf(api *axapi.API, owner windowserver.Window) *app {
	instance := api.Process(owner.PID).Instance
	b.mu.Lock()
	defer b.mu.Unlock()
	a := b.apps[owner.PID]
	if a == nil || a.instance != instance {
		a = &app{backend: b, api: api, root: api.Application(owner.PID), pid: owner.PID, instance: instance, name: owner.App}
		a.folder, a.bundle = api.Bundle(owner.PID)
		a.toolkit = sync.OnceValue(func() string { return toolkitIn(a.folder) })
		b.apps[owner.PID] = a
	}
	return a
}

func (a *app) isGone() bool { return a.api.Process(a.pid).Instance != a.instance }

// checkRunning fails at once for a process that is stopped or gone, where a call would have to time out.
func (a *app) checkRunning() error {
	if now := a.api.Process(a.pid); now.Stopped || now.Instance != a.instance {
		return axapi.CannotComplete
	}
	return nil
}

// failure explains an error from which nothing was delivered. A dead app gives the same code as a hung one.
func (a *app) failure(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, axapi.APIDisabled):
		return mac.Denied("Accessibility")
	case errors.Is(err, axapi.InvalidElement), errors.Is(err, axapi.CannotComplete) && a.isGone():
		return surface.Errorf(surface.StaleRef, "the element is gone").Suggest("Take a new snapshot.")
	case errors.Is(err, axapi.CannotComplete):
		return surface.Errorf(surface.AppUnresponsive, "%s does not answer", a.name).Suggest("Close any menu that it has open, or wait for it.")
	}
	return surface.AsError(err)
}

// waitFor polls done, whose context ends at the limit so that a silent app cannot hold it up.
func waitFor(ctx context.Context, limit time.Duration, done func(context.Context) bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return wait.Until(ctx, pollInterval, func() bool { return done(ctx) })
}
