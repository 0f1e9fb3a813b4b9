// Package consent reads and requests macOS's permissions: Accessibility, Screen Recording and Automation.
package consent

import (
	"cmp"
	"context"
	"os/exec"
	"slices"
	"sync"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/osascript"
	"github.com/action-tui/action/surface"
)

// panes end the addresses of System Settings' panes.
var panes = map[string]string{
	surface.Accessibility: "Privacy_Accessibility", surface.ScreenRecording: "Privacy_ScreenCapture", surface.Automation: "Privacy_Automation",
}

// Center implements surface.Permissions. It loads each framework when that is first needed.
type Center struct {
	paths      mac.Paths
	open       string
	automation *mac.Automation
	load       func() (*calls, error)
	holder     func() string
}

type calls struct {
	*mac.CF
	trusted, mayCapture, requestCapture func() bool
	requestTrust                        func(options mac.Ref) bool
	newDictionary                       func(allocator uintptr, keys, values *mac.Ref, count int64, keyCallbacks, valueCallbacks uintptr) mac.Ref
	promptOption                        mac.Ref
	keyCallbacks, valueCallbacks        uintptr
}

// New does no I/O. open is the program that opens an address.
func New(paths mac.Paths, open string) *Center {
	c := &Center{paths: paths, open: open, automation: mac.NewAutomation(paths)}
	c.load = sync.OnceValues(c.bind)
	c.holder = sync.OnceValue(c.findHolder)
	return c
}

func (c *Center) bind() (*calls, error) {
	cf, err := mac.OpenCF(c.paths)
	if err != nil {
		return nil, err
	}
	bound := &calls{CF: cf}
	foundation := c.paths.Open("CoreFoundation")
	foundation.Func(&bound.newDictionary, "CFDictionaryCreate")
	bound.keyCallbacks = foundation.Address("kCFTypeDictionaryKeyCallBacks")
	bound.valueCallbacks = foundation.Address("kCFTypeDictionaryValueCallBacks")
	services := c.paths.Open("ApplicationServices")
	services.Func(&bound.trusted, "AXIsProcessTrusted")
	services.Func(&bound.requestTrust, "AXIsProcessTrustedWithOptions")
	bound.promptOption = services.Constant("kAXTrustedCheckOptionPrompt")
	graphics := c.paths.Open("CoreGraphics")
	graphics.Func(&bound.mayCapture, "CGPreflightScreenCaptureAccess")
	graphics.Func(&bound.requestCapture, "CGRequestScreenCaptureAccess")
	return bound, cmp.Or(foundation.Err(), services.Err(), graphics.Err())
}

// Holder implements surface.Permissions.
func (c *Center) Holder() string { return c.holder() }

// List implements surface.Permissions. Screen Recording comes last, since it takes a restart of the terminal.
func (c *Center) List(ctx context.Context) ([]surface.Permission, error) {
	if _, err := c.load(); err != nil {
		return nil, err
	}
	var all []surface.Permission
	for _, app := range osascript.Apps {
		all = append(all, surface.Permission{Name: surface.Automation, App: app.Name})
	}
	all = append(all, surface.Permission{Name: surface.Accessibility}, surface.Permission{Name: surface.ScreenRecording})
	var group sync.WaitGroup
	for i, p := range all {
		// An app that is closed or frozen cannot be asked about, and keeps no Consent.
		group.Go(func() { all[i], _ = c.Check(ctx, p) })
	}
	group.Wait()
	return slices.DeleteFunc(all, func(p surface.Permission) bool { return p.Consent == "" }), nil
}

// Check implements surface.Permissions.
func (c *Center) Check(ctx context.Context, p surface.Permission) (surface.Permission, error) {
	return c.determine(ctx, p, false)
}

// Request implements surface.Permissions.
func (c *Center) Request(ctx context.Context, p surface.Permission) (surface.Permission, error) {
	return c.determine(ctx, p, true)
}

func (c *Center) determine(ctx context.Context, p surface.Permission, asks bool) (surface.Permission, error) {
	p.Holder = c.Holder()
	system, err := c.load()
	if err != nil {
		return p, err
	}
	var granted bool
	switch {
	case p.Name == surface.Automation:
		return c.determineAutomation(ctx, p, asks)
	case p.Name == surface.Accessibility && asks:
		options := system.newDictionary(0, &system.promptOption, &system.True, 1, system.keyCallbacks, system.valueCallbacks)
		defer system.Release(options)
		granted = system.requestTrust(options)
	case p.Name == surface.Accessibility:
		granted = system.trusted()
	case p.Name == surface.ScreenRecording && asks:
		granted = system.requestCapture()
	case p.Name == surface.ScreenRecording:
		granted = system.mayCapture()
	default:
		return p, surface.Errorf(surface.InvalidArgs, "macOS has no permission %q", p.Name)
	}
	p.Consent = surface.NotGranted
	if granted {
		p.Consent = surface.Granted
	}
	return p, nil
}

func (c *Center) determineAutomation(ctx context.Context, p surface.Permission, asks bool) (surface.Permission, error) {
	at := slices.IndexFunc(osascript.Apps, func(app osascript.App) bool { return app.Name == p.App })
	if at < 0 {
		return p, surface.Errorf(surface.InvalidArgs, "Action does not script %q", p.App)
	}
	app := osascript.Apps[at]
	ask := c.automation.Check
	if asks {
		ask = c.automation.Request
	}
	consent, err := app.ConsentOf(ask(ctx, app.Bundle))
	if err == nil {
		p.Consent = consent
	}
	return p, err
}

// OpenSettings implements surface.Permissions.
func (c *Center) OpenSettings(ctx context.Context, p surface.Permission) error {
	address := "x-apple.systempreferences:com.apple.preference.security?" + panes[p.Name]
	if err := exec.CommandContext(ctx, c.open, address).Run(); err != nil {
		return surface.Errorf(surface.ActionFailed, "System Settings did not open: %v", err).Suggest("%s", p.Switch())
	}
	return nil
}
