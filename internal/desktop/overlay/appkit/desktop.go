package appkit

import (
	"cmp"
	"image"
	"slices"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/surface"
)

// menuBar is its height beside a notch, which is the most that it takes, in points.
const menuBar = 38

// desktop reads displays, windows and keys from CoreGraphics, whose answers, unlike AppKit's, need no run loop.
type desktop struct {
	cf     *mac.CF
	server *windowserver.Server

	newEvent      func(source mac.Ref) mac.Ref
	eventLocation func(mac.Ref) mac.Point
	keyState      func(source int32, key uint16) bool
}

func openDesktop(paths mac.Paths) (*desktop, error) {
	cf, err := mac.OpenCF(paths)
	if err != nil {
		return nil, err
	}
	d := &desktop{cf: cf, server: windowserver.New(paths)}
	graphics := paths.Open("CoreGraphics")
	graphics.Func(&d.newEvent, "CGEventCreate")
	graphics.Func(&d.eventLocation, "CGEventGetLocation")
	graphics.Func(&d.keyState, "CGEventSourceKeyState")
	if err := cmp.Or(graphics.Err(), d.server.Load()); err != nil {
		return nil, err
	}
	// AppKit aborts a process that has no desktop.
	if !d.server.HasSession() {
		return nil, surface.Errorf(surface.SurfaceNotFound, "this session has no desktop, as over ssh")
	}
	return d, nil
}

func (d *desktop) Monitors() (monitors []overlay.Monitor, pointer image.Point, err error) {
	displays, _ := d.server.Displays()
	if len(displays) == 0 {
		// Sleeping displays are not listed.
		displays = append(displays, d.server.MainDisplay())
	}
	for _, display := range displays {
		monitor := overlay.Monitor{Rect: display.Rect.Bounds(), Usable: display.Rect.Bounds(), Scale: max(display.Scale, 1), Zoom: 1}
		monitor.Usable.Min.Y += menuBar
		monitors = append(monitors, monitor)
	}
	if event := d.newEvent(0); event != 0 {
		at := d.eventLocation(event)
		pointer = image.Pt(int(at.X), int(at.Y))
		d.cf.Release(event)
	}
	return monitors, pointer, nil
}

func (d *desktop) Stacking(window uint64) (overlay.Stacking, error) {
	frontToBack, _ := d.server.OnScreen()
	at := slices.IndexFunc(frontToBack, func(w windowserver.Window) bool { return uint64(w.ID) == window })
	if at < 0 {
		return overlay.Stacking{}, nil
	}
	stacking := overlay.Stacking{Rect: frontToBack[at].Rect.Bounds()}
	for _, above := range frontToBack[:at] {
		// From the Dock's level up, windows are mostly clear sheets over the whole screen, as overlays are.
		isSolid := above.Layer < windowserver.DockLayer || above.Layer == windowserver.MenuLayer
		if isSolid && above.Rect.Bounds().Overlaps(stacking.Rect) {
			stacking.Covers = append(stacking.Covers, above.Rect.Bounds())
		}
	}
	return stacking, nil
}

func (*desktop) SeesKeys() bool { return true }

func (d *desktop) EscapeDown() (bool, error) {
	const combinedSessionState, escape = 0, 53
	return d.keyState(combinedSessionState, escape), nil
}
