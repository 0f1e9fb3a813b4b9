package input

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/surface"
)

// The keysyms are from keysymdef.h.
const (
	symShift   xproto.Keysym = 0xffe1
	symControl xproto.Keysym = 0xffe3
	symAlt     xproto.Keysym = 0xffe9
	symSuper   xproto.Keysym = 0xffeb
)

func keysymOf(key surface.Key) xproto.Keysym {
	const f1 = 0xffbe
	if key.IsCharacter() {
		r := []rune(key.Name)[0]
		if key.Shift {
			r = unicode.ToUpper(r)
		}
		return keysymOfRune(r)
	}
	if number, err := strconv.Atoi(strings.TrimPrefix(key.Name, "f")); err == nil {
		return f1 + xproto.Keysym(number-1)
	}
	return map[string]xproto.Keysym{
		"space": ' ', "backspace": 0xff08, "tab": 0xff09, "enter": 0xff0d, "escape": 0xff1b, "home": 0xff50, "left": 0xff51, "up": 0xff52,
		"right": 0xff53, "down": 0xff54, "pageup": 0xff55, "pagedown": 0xff56, "end": 0xff57, "insert": 0xff63, "delete": 0xffff,
	}[key.Name]
}

func keysymOfRune(r rune) xproto.Keysym {
	const unicodeBase = 0x01000000
	if r <= unicode.MaxLatin1 {
		return xproto.Keysym(r)
	}
	return unicodeBase + xproto.Keysym(r)
}

// place is where a keysym is in the first layout.
type place struct {
	code    xproto.Keycode
	shifted bool
}

// keymap is the keyboard as it was found.
type keymap struct {
	places map[xproto.Keysym]place
	// masks holds the bit that each modifier key sets.
	masks map[xproto.Keycode]uint16
	// spare keys have no keysym. They are mapped, for a while, to characters that the layout lacks.
	spare []xproto.Keycode
}

func (x *xLink) readKeymap() (keymap, error) {
	setup := xproto.Setup(x.Server)
	m := keymap{places: map[xproto.Keysym]place{}, masks: map[xproto.Keycode]uint16{}}
	keys, err := xproto.GetKeyboardMapping(x.Server, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return m, err
	}
	modifiers, err := xproto.GetModifierMapping(x.Server).Reply()
	if err != nil {
		return m, err
	}
	for i, code := range modifiers.Keycodes {
		m.masks[code] |= 1 << (i / int(modifiers.KeycodesPerModifier))
	}
	code := setup.MinKeycode
	for syms := range slices.Chunk(keys.Keysyms, max(1, int(keys.KeysymsPerKeycode))) {
		// Toolkits subtract 8 from a keycode, and take zero for no key.
		if slices.Max(syms) == 0 && m.masks[code] == 0 && code > 8 {
			m.spare = append(m.spare, code)
		}
		for level, sym := range syms[:min(2, len(syms))] {
			if _, known := m.places[sym]; sym != 0 && !known {
				m.places[sym] = place{code: code, shifted: level == 1}
			}
		}
		code++
	}
	return m, nil
}

// modifiers returns the keys to hold, and the state that they make.
func (m keymap) modifiers(key surface.Key) (codes []xproto.Keycode, state uint16, err error) {
	for _, modifier := range []struct {
		wanted bool
		sym    xproto.Keysym
	}{{key.Ctrl, symControl}, {key.Alt, symAlt}, {key.Cmd, symSuper}, {key.Shift, symShift}} {
		if !modifier.wanted {
			continue
		}
		// Each left key's keysym is followed by its right twin's.
		at, found := m.places[modifier.sym]
		if !found || at.shifted {
			at, found = m.places[modifier.sym+1]
		}
		if !found || m.masks[at.code] == 0 {
			return nil, 0, surface.Errorf(surface.PlatformNotSupported, "the keyboard layout lacks a modifier that this needs")
		}
		codes = append(codes, at.code)
		state |= m.masks[at.code]
	}
	return codes, state, nil
}
