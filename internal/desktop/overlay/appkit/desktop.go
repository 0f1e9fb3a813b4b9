package appkit

import (
	"image"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/surface"
)

// menuBar is its height beside a notch, which is the most that it takes, in points.
const menuBar = 38

// desktop reads displays, windows and keys from CoreGraphics, whose answers, unlike AppKit's, need no run loop.
type desktop struct {
	cf *mac.CF

	mainDisplay   func() uint32
	displays      func(most uint32, ids, count *uint32) int32
	displayBounds func(uint32) mac.Rect
	displayMode   func(uint32) mac.Ref
	pixelWidth    func(mode mac.Ref) uint64
	newEvent      func(source mac.Ref) mac.Ref
	eventLocation func(mac.Ref) mac.Point
	keyState      func(source int32, key uint16) bool
	windows       func(options, relativeTo uint32) mac.Ref
	rectOf        func(dictionary mac.Ref, rect *mac.Rect) bool
}

func openDesktop(paths mac.Paths) (*desktop, error) {
	cf, err := mac.OpenCF(paths)
	if err != nil {
		return nil, err
	}
	d := &desktop{cf: cf}
	graphics := paths.Open("CoreGraphics")
	var copySession func() mac.Ref
	for symbol, pointer := range map[string]any{
		"CGSessionCopyCurrentDictionary": &copySession, "CGMainDisplayID": &d.mainDisplay, "CGGetActiveDisplayList": &d.displays,
		"CGDisplayBounds": &d.displayBounds, "CGDisplayCopyDisplayMode": &d.displayMode, "CGDisplayModeGetPixelWidth": &d.pixelWidth,
		"CGEventCreate": &d.newEvent, "CGEventGetLocation": &d.eventLocation, "CGEventSourceKeyState": &d.keyState,
		"CGWindowListCopyWindowInfo": &d.windows, "CGRectMakeWithDictionaryRepresentation": &d.rectOf,
	} {
		graphics.Func(pointer, symbol)
	}
	if err := graphics.Err(); err != nil {
		return nil, err
	}
	// AppKit aborts a process that has no desktop.
	session := copySession()
	cf.Release(session)
	if session == 0 {
		return nil, surface.Errorf(surface.SurfaceNotFound, "this session has no desktop, as over ssh")
	}
	return d, nil
}

func (d *desktop) Monitors() (monitors []overlay.Monitor, pointer image.Point, err error) {
	var ids [32]uint32
	var count uint32
	if d.displays(uint32(len(ids)), &ids[0], &count) != 0 || count == 0 {
		// Sleeping displays are not listed.
		ids[0] = d.mainDisplay()
		count = 1
	}
	for _, display := range ids[:count] {
		bounds := d.displayBounds(display)
		monitor := overlay.Monitor{Rect: bounds.Rounded().Bounds(), Scale: 1, Zoom: 1}
		monitor.Usable = monitor.Rect
		monitor.Usable.Min.Y += menuBar
		if mode := d.displayMode(display); mode != 0 {
			monitor.Scale = max(float64(d.pixelWidth(mode))/max(bounds.W, 1), 1)
			d.cf.Release(mode)
		}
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
	const onScreenOnly = 1
	list := d.windows(onScreenOnly, 0)
	defer d.cf.Release(list)
	frontToBack, _ := d.cf.Items(list)
	var above []image.Rectangle
	for _, info := range frontToBack {
		number := func(key string) float64 {
			value, _ := d.cf.Number(d.cf.Lookup(info, key))
			return value
		}
		var bounds mac.Rect
		if dictionary := d.cf.Lookup(info, "kCGWindowBounds"); !d.cf.IsDictionary(dictionary) || !d.rectOf(dictionary, &bounds) {
			continue
		}
		rect := bounds.Rounded().Bounds()
		if uint64(number("kCGWindowNumber")) == window {
			stacking := overlay.Stacking{Rect: rect}
			for _, cover := range above {
				if cover.Overlaps(rect) {
					stacking.Covers = append(stacking.Covers, cover)
				}
			}
			return stacking, nil
		}
		// From the Dock's level up, windows are mostly clear sheets over the whole screen, as overlays are.
		if level := number("kCGWindowLayer"); number("kCGWindowAlpha") > 0 && (level < windowserver.DockLayer || level == windowserver.MenuLayer) {
			above = append(above, rect)
		}
	}
	return overlay.Stacking{}, nil
}

func (*desktop) SeesKeys() bool { return true }

func (d *desktop) EscapeDown() (bool, error) {
	const combinedSessionState, escape = 0, 53
	return d.keyState(combinedSessionState, escape), nil
}
