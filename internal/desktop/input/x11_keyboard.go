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
	// fakeFocus is set while the app has been sent a FocusIn event, though it does not have the focus.
	fakeFocus bool
	// mapped holds the keysyms that are mapped to spare keys for now. They take up the first inUse of those keys.
	mapped map[xproto.Keysym]place
	inUse  int
	// toEmpty lists the spare keys that Close must empty again.
	toEmpty map[xproto.Keycode][]xproto.Keysym
	// savedLocks is the state to restore. It is nil until the locks have been changed.
	savedLocks *locks
}

func (x *xLink) Keyboard(posted bool) (Keyboard, error) {
	k := &xKeyboard{xLink: x, posted: posted, mapped: map[xproto.Keysym]place{}, toEmpty: map[xproto.Keycode][]xproto.Keysym{}}
	return k, x.do(func() (err error) {
		k.selectTestKeyboard()
		k.keymap, err = x.readKeymap()
		if err != nil || !posted || x.hasFocus() {
			return err
		}
		// An app says which widget has the keys, and Chromium takes them, only while it believes it has the focus.
		if err := k.ifKilled(k.postRequest(k.focusEvent(xproto.FocusOut))); err != nil {
			return err
		}
		k.fakeFocus = true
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
	if err := k.ensureKeys(ctx, []xproto.Keysym{keysymOf(key)}, 1); err != nil {
		return err
	}
	return k.sendKey(keysymOf(key), key)
}

func (k *xKeyboard) Type(ctx context.Context, text []rune) (int, error) {
	syms := make([]xproto.Keysym, len(text))
	for i, r := range text {
		syms[i] = keysymOfRune(r)
	}
	if err := k.ensureKeys(ctx, syms, 2); err != nil {
		return 0, err
	}
	if err := k.sendKey(syms[0], surface.Key{}); err != nil {
		return 0, err
	}
	return 1, nil
}

func (k *xKeyboard) sendKey(sym xproto.Keysym, with surface.Key) error {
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
	return k.withServerGrabbed(func() error {
		if err := k.prepareRealKey(); err != nil {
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

// prepareRealKey makes sure that a real key will reach the window, and mean what the keymap says.
func (k *xKeyboard) prepareRealKey() error {
	if !k.hasFocus() || k.isGrabbed() && !k.menuOpen() {
		return ErrFocusLost
	}
	if held, err := k.held(); err != nil {
		return err
	} else if held {
		// A press on the person's keyboard has loaded its own layout, which lacks the mapped spare keys.
		clear(k.mapped)
		k.inUse = len(k.spare)
		return ErrHeld
	}
	now, err := k.locks()
	if err != nil || now == now.plain() {
		return err
	}
	if k.savedLocks == nil {
		if err := k.ifKilled(k.locksRequest(now)); err != nil {
			return err
		}
		k.savedLocks = &now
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

// ensureKeys makes sure that the first keysym has a key. If that needs a spare key, it maps as many of
// the other keysyms as fit in the same change. Each key takes as many keysyms as levels.
func (k *xKeyboard) ensureKeys(ctx context.Context, syms []xproto.Keysym, levels int) error {
	if _, has := k.find(syms[0]); has {
		return nil
	}
	if len(k.spare) == 0 {
		return noSpareKey()
	}
	if k.inUse == len(k.spare) {
		// An app looks a key up only when it handles the event, so wait before the keys get new meanings.
		if err := k.Settle(ctx); err != nil {
			return err
		}
		clear(k.mapped)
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
		k.mapped[last] = place{code: code, shifted: true}
		k.mapped[first] = place{code: code}
		keys[code] = []xproto.Keysym{first, last}
		k.toEmpty[code] = nil
	}
	return k.withServerGrabbed(func() error {
		k.selectTestKeyboard()
		if err := k.emptyIfKilled(); err != nil {
			return err
		}
		return k.remapKeys(keys)
	})
}

// emptyIfKilled covers every spare key, so that one undo step serves all later mappings.
func (k *xKeyboard) emptyIfKilled() error {
	empty := map[xproto.Keycode][]xproto.Keysym{}
	for _, code := range k.spare {
		empty[code] = nil
	}
	request, err := k.remapRequest(empty)
	if err != nil {
		return err
	}
	return k.ifKilled(request)
}

// selectTestKeyboard sends a harmless event from XTEST's keyboard. Apps use the layout of the keyboard that sent the last event.
func (k *xKeyboard) selectTestKeyboard() {
	if !k.posted {
		xtest.FakeInput(k.Server, xproto.KeyRelease, byte(xproto.Setup(k.Server).MinKeycode), 0, k.Root, 0, 0, 0)
	}
}

func (k *xKeyboard) find(sym xproto.Keysym) (place, bool) {
	if at, has := k.places[sym]; has {
		return at, true
	}
	at, has := k.mapped[sym]
	return at, has
}

func (k *xKeyboard) Close() {
	// Every step is tried even if an earlier one failed. There is no caller left to report errors to.
	_ = k.withServerGrabbed(func() error {
		if len(k.toEmpty) > 0 {
			_ = k.remapKeys(k.toEmpty)
		}
		if k.savedLocks != nil {
			_ = k.setLocks(*k.savedLocks)
		}
		if k.fakeFocus && !k.hasFocus() {
			_ = k.post(0, k.focusEvent(xproto.FocusOut))
		}
		return nil
	})
}
