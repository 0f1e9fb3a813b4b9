package input

import (
	"context"
	"image"
	"slices"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/action-tui/action/surface"
)

type xKeyboard struct {
	*xLink
	keymap
	posted bool
	// pretending is set while the app has been told of a focus that it does not have.
	pretending bool
	// lent holds the keysyms on the first inUse spare keys.
	lent  map[xproto.Keysym]place
	inUse int
	// borrowed lists the keys to empty again.
	borrowed map[xproto.Keycode][]xproto.Keysym
	// found is the person's locks, once they have been changed.
	found *locks
}

func (x *xLink) Keyboard(posted bool) (Keyboard, error) {
	k := &xKeyboard{xLink: x, posted: posted, lent: map[xproto.Keysym]place{}, borrowed: map[xproto.Keycode][]xproto.Keysym{}}
	return k, x.do(func() (err error) {
		k.speakUp()
		k.keymap, err = x.readKeymap()
		if err != nil || !posted || x.hasFocus() {
			return err
		}
		// An app says which widget has the keys, and Chromium takes them, only while it believes it has the focus.
		if err := k.ifKilled(k.postRequest(k.focusEvent(xproto.FocusOut))); err != nil {
			return err
		}
		k.pretending = true
		return k.post(0, k.focusEvent(xproto.FocusIn))
	})
}

func (k *xKeyboard) focusEvent(kind byte) []byte {
	event := xproto.FocusInEvent{Detail: xproto.NotifyDetailNonlinear, Event: k.target(), Mode: xproto.NotifyModeNormal}.Bytes()
	event[0] = kind
	return event
}

func (k *xKeyboard) Check(key surface.Key) error {
	if _, has := k.places[keysymOf(key)]; !has && len(k.spare) == 0 {
		return noSpareKey()
	}
	_, _, err := k.modifiers(key)
	return err
}

func noSpareKey() error {
	return surface.Errorf(surface.PlatformNotSupported, "the keyboard layout lacks a character, and has no unused key to lend it")
}

func (k *xKeyboard) Press(ctx context.Context, key surface.Key) error {
	if err := k.lend(ctx, []xproto.Keysym{keysymOf(key)}, 1); err != nil {
		return err
	}
	return k.strike(keysymOf(key), key)
}

func (k *xKeyboard) Type(ctx context.Context, text []rune) (int, error) {
	syms := make([]xproto.Keysym, len(text))
	for i, r := range text {
		syms[i] = keysymOfRune(r)
	}
	if err := k.lend(ctx, syms, 2); err != nil {
		return 0, err
	}
	if err := k.strike(syms[0], surface.Key{}); err != nil {
		return 0, err
	}
	return 1, nil
}

func (k *xKeyboard) strike(sym xproto.Keysym, with surface.Key) error {
	at, _ := k.find(sym)
	with.Shift = with.Shift || at.shifted
	held, state, err := k.modifiers(with)
	if err != nil {
		return err
	}
	if k.posted {
		return k.do(func() error { return k.postKey(at.code, state) })
	}
	codes := append(held, at.code)
	return k.alone(func() error {
		if err := k.makeWay(); err != nil {
			return err
		}
		for _, code := range codes {
			if err := k.ifKilled(k.fakeRequest(xproto.KeyRelease, byte(code), image.Point{}, 0)); err != nil {
				return err
			}
		}
		for _, code := range codes {
			xtest.FakeInput(k.Server, xproto.KeyPress, byte(code), 0, k.Root, 0, 0, 0)
		}
		for _, code := range slices.Backward(codes) {
			xtest.FakeInput(k.Server, xproto.KeyRelease, byte(code), 0, k.Root, 0, 0, 0)
		}
		return nil
	})
}

// makeWay makes sure that a real key will reach the window, and mean what the keymap says.
func (k *xKeyboard) makeWay() error {
	if !k.hasFocus() || k.isGrabbed() && !k.menuOpen() {
		return ErrFocusLost
	}
	if held, err := k.held(); err != nil {
		return err
	} else if held {
		// The person's keyboard has brought its own layout, without what was lent.
		clear(k.lent)
		k.inUse = len(k.spare)
		return ErrHeld
	}
	now, err := k.locks()
	if err != nil || now == now.plain() {
		return err
	}
	if k.found == nil {
		if err := k.ifKilled(k.locksRequest(now)); err != nil {
			return err
		}
		k.found = &now
	}
	return k.setLocks(now.plain())
}

func (k *xKeyboard) postKey(code xproto.Keycode, state uint16) error {
	event := func(kind byte, state uint16) []byte {
		bytes := xproto.KeyPressEvent{Detail: code, Root: k.Root, Event: k.target(), State: state, SameScreen: true}.Bytes()
		bytes[0] = kind
		return bytes
	}
	if err := k.ifKilled(k.postRequest(event(xproto.KeyRelease, 0))); err != nil {
		return err
	}
	if err := k.post(0, event(xproto.KeyPress, state)); err != nil {
		return surface.Errorf(surface.SurfaceNotFound, "the window has closed")
	}
	// The press may have closed the window.
	_ = k.post(0, event(xproto.KeyRelease, state))
	return nil
}

// lend gives spare keys to the first of the keysyms, if it has none, and to as
// many of the others as fit. A key takes one on each of its first levels.
func (k *xKeyboard) lend(ctx context.Context, syms []xproto.Keysym, levels int) error {
	if _, has := k.find(syms[0]); has {
		return nil
	}
	if len(k.spare) == 0 {
		return noSpareKey()
	}
	if k.inUse == len(k.spare) {
		// An app looks a key up when it gets round to it, so a key keeps its meaning until then.
		if err := k.Settle(ctx); err != nil {
			return err
		}
		clear(k.lent)
		k.inUse = 0
	}
	var wanted []xproto.Keysym
	for _, sym := range syms {
		if _, has := k.find(sym); !has && !slices.Contains(wanted, sym) && len(wanted) < levels*(len(k.spare)-k.inUse) {
			wanted = append(wanted, sym)
		}
	}
	keys := map[xproto.Keycode][]xproto.Keysym{}
	for group := range slices.Chunk(wanted, levels) {
		code := k.spare[k.inUse]
		first := group[0]
		last := group[len(group)-1]
		k.inUse++
		k.lent[last] = place{code: code, shifted: true}
		k.lent[first] = place{code: code}
		keys[code] = []xproto.Keysym{first, last}
		k.borrowed[code] = nil
	}
	return k.alone(func() error {
		k.speakUp()
		if err := k.emptyIfKilled(); err != nil {
			return err
		}
		return k.rekey(keys)
	})
}

// emptyIfKilled covers every spare key, so that one step serves all later loans.
func (k *xKeyboard) emptyIfKilled() error {
	empty := map[xproto.Keycode][]xproto.Keysym{}
	for _, code := range k.spare {
		empty[code] = nil
	}
	request, err := k.rekeyRequest(empty)
	if err != nil {
		return err
	}
	return k.ifKilled(request)
}

// speakUp makes the test keyboard the last one heard from, whose layout is the one that apps use.
func (k *xKeyboard) speakUp() {
	if !k.posted {
		xtest.FakeInput(k.Server, xproto.KeyRelease, byte(xproto.Setup(k.Server).MinKeycode), 0, k.Root, 0, 0, 0)
	}
}

func (k *xKeyboard) find(sym xproto.Keysym) (place, bool) {
	if at, has := k.places[sym]; has {
		return at, true
	}
	at, has := k.lent[sym]
	return at, has
}

func (k *xKeyboard) Close() {
	// Each step is tried whatever became of the last, and there is nobody left to tell.
	_ = k.alone(func() error {
		if len(k.borrowed) > 0 {
			_ = k.rekey(k.borrowed)
		}
		if k.found != nil {
			_ = k.setLocks(*k.found)
		}
		if k.pretending && !k.hasFocus() {
			_ = k.post(0, k.focusEvent(xproto.FocusOut))
		}
		return nil
	})
}
