package input

import (
	"image"
	"slices"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/action-tui/action/surface"
)

func (x *xLink) fake(kind, detail byte) error {
	return xtest.FakeInputChecked(x.Server, kind, detail, 0, x.Root, 0, 0, 0).Check()
}

func (x *xLink) Held() (bool, error) { return ask(x, x.held) }

func (x *xLink) held() (bool, error) {
	const buttons = xproto.ButtonMask1 | xproto.ButtonMask2 | xproto.ButtonMask3
	keysAsked := xproto.QueryKeymap(x.Server)
	pointerAsked := xproto.QueryPointer(x.Server, x.Root)
	keys, err := keysAsked.Reply()
	if err != nil {
		return false, err
	}
	pointer, err := pointerAsked.Reply()
	if err != nil {
		return false, err
	}
	return pointer.Mask&buttons != 0 || slices.Max(keys.Keys) != 0, nil
}

func (x *xLink) Pointer() (image.Point, error) {
	return ask(x, func() (image.Point, error) {
		pointer, err := xproto.QueryPointer(x.Server, x.Root).Reply()
		if err != nil {
			return image.Point{}, err
		}
		return image.Pt(int(pointer.RootX), int(pointer.RootY)), nil
	})
}

func (x *xLink) Move(point image.Point) error {
	x.at = point
	return x.do(func() error {
		return xtest.FakeInputChecked(x.Server, xproto.MotionNotify, 0, 0, x.Root, int16(point.X), int16(point.Y), 0).Check()
	})
}

// physical returns the button that has a meaning. A left-handed mapping swaps them, and natural scrolling the wheel's.
func (x *xLink) physical(logical byte) byte {
	if mapping, err := xproto.GetPointerMapping(x.Server).Reply(); err == nil && slices.Contains(mapping.Map, logical) {
		return byte(slices.Index(mapping.Map, logical) + 1)
	}
	return logical
}

func (x *xLink) Button(button surface.Button, down bool, _ int) error {
	var kind, logical byte = xproto.ButtonRelease, 1
	if down {
		kind = xproto.ButtonPress
	}
	if button == surface.RightButton {
		logical = 3
	}
	return x.do(func() error {
		physical := x.physical(logical)
		if down {
			if err := x.releaseIfKilled(physical); err != nil {
				return err
			}
		}
		return x.fake(kind, physical)
	})
}

func (x *xLink) Wheel(direction surface.Direction) error {
	logical := map[surface.Direction]byte{surface.Up: 4, surface.Down: 5, surface.Left: 6, surface.Right: 7}[direction]
	return x.do(func() error {
		button := x.physical(logical)
		if err := x.ifKilled(x.fakeRequest(xproto.ButtonRelease, button, image.Point{}, 0)); err != nil {
			return err
		}
		xtest.FakeInput(x.Server, xproto.ButtonPress, button, 0, x.Root, 0, 0, 0)
		return x.fake(xproto.ButtonRelease, button)
	})
}
