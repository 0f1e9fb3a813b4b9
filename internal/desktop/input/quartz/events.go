package quartz

import (
	"cmp"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/internal/sys/mainthread"
	"github.com/action-tui/action/surface"
)

// The numbers are from CGEventTypes.h.
const (
	privateState, hardwareState int32 = -1, 1

	hardwareTap uint32 = 0

	leftDown, leftUp, rightDown, rightUp, moved, leftDragged uint32 = 1, 2, 3, 4, 5, 6
	leftButton, rightButton                                  uint32 = 0, 1
	clickCountField, pixelUnits                              uint32 = 1, 0

	shiftFlag, controlFlag, optionFlag, commandFlag uint64 = 1 << 17, 1 << 18, 1 << 19, 1 << 20
	// keyKindFlags mark arrows and function keys as such. They are no modifiers.
	keyKindFlags uint64 = 1<<21 | 1<<23
)

type events struct {
	cf         *mac.CF
	mayPost    func() bool
	newSource  func(state int32) mac.Ref
	keyIsDown  func(state int32, code uint16) bool
	buttonDown func(state int32, button uint32) bool
	newEvent   func(source mac.Ref) mac.Ref
	newKey     func(source mac.Ref, code uint16, down bool) mac.Ref
	newMouse   func(source mac.Ref, kind uint32, at mac.Point, button uint32) mac.Ref
	newWheel   func(source mac.Ref, units, axes uint32, vertical, horizontal, depth int32) mac.Ref
	location   func(event mac.Ref) mac.Point
	flags      func(event mac.Ref) uint64
	setFlags   func(event mac.Ref, flags uint64)
	setField   func(event mac.Ref, field uint32, value int64)
	text       func(event mac.Ref, most uint64, length *uint64, units *uint16)
	setText    func(event mac.Ref, length uint64, units *uint16)
	post       func(tap uint32, event mac.Ref)
	postTo     func(pid int32, event mac.Ref)

	syncPreferences func(app mac.Ref) bool
	copyPreference  func(key, app mac.Ref) mac.Ref

	systemWide func() mac.Ref
	setTimeout func(element mac.Ref, seconds float32) int32
	elementAt  func(within mac.Ref, x, y float32, element *mac.Ref) int32
	pidOf      func(element mac.Ref, pid *int32) int32
}

func openEvents(paths mac.Paths) (*events, error) {
	cf, err := mac.OpenCF(paths)
	if err != nil {
		return nil, err
	}
	e := &events{cf: cf}
	graphics := paths.Open("CoreGraphics")
	services := paths.Open("ApplicationServices")
	for symbol, pointer := range map[string]any{
		"CGPreflightPostEventAccess": &e.mayPost, "CGEventSourceCreate": &e.newSource,
		"CGEventSourceKeyState": &e.keyIsDown, "CGEventSourceButtonState": &e.buttonDown,
		"CGEventCreate": &e.newEvent, "CGEventCreateKeyboardEvent": &e.newKey, "CGEventCreateMouseEvent": &e.newMouse,
		"CGEventCreateScrollWheelEvent2": &e.newWheel, "CGEventGetLocation": &e.location,
		"CGEventGetFlags": &e.flags, "CGEventSetFlags": &e.setFlags, "CGEventSetIntegerValueField": &e.setField,
		"CGEventKeyboardGetUnicodeString": &e.text, "CGEventKeyboardSetUnicodeString": &e.setText,
		"CGEventPost": &e.post, "CGEventPostToPid": &e.postTo,
	} {
		graphics.Func(pointer, symbol)
	}
	services.Func(&e.systemWide, "AXUIElementCreateSystemWide")
	services.Func(&e.setTimeout, "AXUIElementSetMessagingTimeout")
	services.Func(&e.elementAt, "AXUIElementCopyElementAtPosition")
	services.Func(&e.pidOf, "AXUIElementGetPid")
	foundation := paths.Open("CoreFoundation")
	foundation.Func(&e.syncPreferences, "CFPreferencesAppSynchronize")
	foundation.Func(&e.copyPreference, "CFPreferencesCopyAppValue")
	return e, cmp.Or(graphics.Err(), services.Err(), foundation.Err())
}

// create returns an event to release. Each has a source of its own, which
// knows neither what the person holds nor an earlier dead key.
func (e *events) create(build func(source mac.Ref) mac.Ref) (mac.Ref, error) {
	source := e.newSource(privateState)
	defer e.cf.Release(source)
	if event := build(source); event != 0 {
		return event, nil
	}
	return 0, surface.Errorf(surface.PlatformNotSupported, "macOS would not make an input event").
		Suggest("Run Action from a terminal on the Mac's own screen.")
}

// createKey uses the main thread. A key event looks up the layout with the text input API, which may kill a process on any other.
func (e *events) createKey(code uint16, down bool) (event mac.Ref, err error) {
	mainthread.Do(func() {
		event, err = e.create(func(source mac.Ref) mac.Ref { return e.newKey(source, code, down) })
	})
	return event, err
}

// ownerAt returns the process that accessibility finds at a point, or zero if none says.
func (e *events) ownerAt(at mac.Point) int {
	const timeout = 0.25
	var element mac.Ref
	var pid int32
	system := e.systemWide()
	defer e.cf.Release(system)
	e.setTimeout(system, timeout)
	if e.elementAt(system, float32(at.X), float32(at.Y), &element) == 0 && element != 0 {
		e.pidOf(element, &pid)
		e.cf.Release(element)
	}
	return int(pid)
}
