package quartz

import (
	"image"
	"math"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/surface"
)

// notch is in points, so that the distance does not depend on the person's scrolling speed.
const notch = 60

func pointOf(point image.Point) mac.Point { return mac.Point{X: float64(point.X), Y: float64(point.Y)} }

func (l *link) Held() (bool, error) {
	// Caps Lock counts as down while it is on, and so may Fn after an arrow key.
	const keys, capsLock, function, buttons = 128, 0x39, 0x3f, 3
	for code := range uint16(keys) {
		if code != capsLock && code != function && l.events.keyIsDown(hardwareState, code) {
			return true, nil
		}
	}
	for button := range uint32(buttons) {
		if l.events.buttonDown(hardwareState, button) {
			return true, nil
		}
	}
	return false, nil
}

func (l *link) Pointer() (image.Point, error) {
	event, err := l.events.create(func(mac.Ref) mac.Ref { return l.events.newEvent(0) })
	if err != nil {
		return image.Point{}, err
	}
	defer l.events.cf.Release(event)
	at := l.events.location(event)
	return image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y))), nil
}

func (l *link) Move(point image.Point) error {
	l.at = point
	if l.dragging {
		return l.mouse(leftDragged, leftButton, 1)
	}
	return l.mouse(moved, leftButton, 0)
}

func (l *link) Button(button surface.Button, down bool, count int) error {
	kind := leftUp
	number := leftButton
	switch right := button == surface.RightButton; {
	case right && down:
		kind = rightDown
		number = rightButton
	case right:
		kind = rightUp
		number = rightButton
	case down:
		kind = leftDown
	}
	if down {
		if err := l.releaseIfKilled(number); err != nil {
			return err
		}
	}
	l.dragging = kind == leftDown
	return l.mouse(kind, number, count)
}

// releaseIfKilled lets go of the button where it is about to be pressed, so that a drag drops nothing elsewhere.
func (l *link) releaseIfKilled(button uint32) error {
	event := func(kind uint32) release { return release{Kind: kind, Code: button, X: l.at.X, Y: l.at.Y} }
	if button == rightButton {
		return l.ifKilled(event(rightUp))
	}
	return l.ifKilled(event(leftDragged), event(leftUp))
}

// mouse names the point in each event, so a click lands there even if the person nudges the mouse.
func (l *link) mouse(kind, button uint32, count int) error {
	event, err := l.events.create(func(source mac.Ref) mac.Ref { return l.events.newMouse(source, kind, pointOf(l.at), button) })
	if err == nil {
		l.events.setField(event, clickCountField, int64(count))
		l.postPlain(event)
	}
	return err
}

func (l *link) Wheel(direction surface.Direction) error {
	by := map[surface.Direction][2]int32{surface.Up: {notch, 0}, surface.Down: {-notch, 0}, surface.Left: {0, notch}, surface.Right: {0, -notch}}[direction]
	event, err := l.events.create(func(source mac.Ref) mac.Ref {
		return l.events.newWheel(source, pixelUnits, uint32(len(by)), by[0], by[1], 0)
	})
	if err == nil {
		l.postPlain(event)
	}
	return err
}

// postPlain sends an event without modifiers, and releases it.
func (l *link) postPlain(event mac.Ref) {
	l.events.setFlags(event, 0)
	l.events.post(hardwareTap, event)
	l.events.cf.Release(event)
}
