package input

import (
	"maps"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// xgb has no XKB. These requests and their layouts are from XKBproto.h.
const (
	xkbUseExtension   = 0
	xkbGetState       = 4
	xkbLatchLockState = 5
	xkbGetMap         = 8
	xkbSetMap         = 9
	xkbCoreKeyboard   = 0x100
)

// locks are what changes a key's meaning while nothing is held: Caps Lock, sticky keys, and the layout in use.
type locks struct{ locked, latched, group byte }

// plain keeps only Num Lock, which affects no key that is sent.
func (l locks) plain() locks { return locks{locked: l.locked & xproto.ModMask2} }

func (x *xLink) xkbRequest(minor byte, first uint16, rest ...byte) []byte {
	request := append([]byte{x.Server.Extensions["XKEYBOARD"], minor, 0, 0, 0, 0}, rest...)
	xgb.Put16(request[2:], uint16(len(request)/4))
	xgb.Put16(request[4:], first)
	return request
}

func (x *xLink) xkbQuery(minor byte, first uint16, rest ...byte) ([]byte, error) {
	cookie := x.Server.NewCookie(true, true)
	x.Server.NewRequest(x.xkbRequest(minor, first, rest...), cookie)
	return cookie.Reply()
}

// change sends a request that has no reply.
func (x *xLink) change(request []byte) error {
	cookie := x.Server.NewCookie(true, false)
	x.Server.NewRequest(request, cookie)
	return cookie.Check()
}

func (x *xLink) locks() (locks, error) {
	const latchedAt, lockedAt, groupAt = 10, 11, 13
	state, err := x.xkbQuery(xkbGetState, xkbCoreKeyboard, 0, 0)
	if err != nil {
		return locks{}, err
	}
	return locks{locked: state[lockedAt], latched: state[latchedAt], group: state[groupAt]}, nil
}

func (x *xLink) setLocks(l locks) error { return x.change(x.locksRequest(l)) }

func (x *xLink) locksRequest(l locks) []byte {
	const all, yes = 0xff, 1
	return x.xkbRequest(xkbLatchLockState, xkbCoreKeyboard, all, l.locked, yes, l.group, all, l.latched, 0, 0, 0, 0)
}

// remapKeys gives keys two keysyms each, or none, in a single change. Every client reloads its keymap on each change,
// which takes some window managers 60 ms. The core protocol could do it at once only by damaging the keys in between.
func (x *xLink) remapKeys(keys map[xproto.Keycode][]xproto.Keysym) error {
	request, err := x.remapRequest(keys)
	if err != nil {
		return err
	}
	return x.change(request)
}

func (x *xLink) remapRequest(keys map[xproto.Keycode][]xproto.Keysym) ([]byte, error) {
	const keySymsPart, twoLevels, replyHead, entryHead = 1 << 1, 1, 40, 8
	codes := slices.Sorted(maps.Keys(keys))
	first := codes[0]
	count := byte(codes[len(codes)-1] - codes[0] + 1)
	query := make([]byte, 22)
	xgb.Put16(query[2:], keySymsPart)
	query[6] = byte(first)
	query[7] = count
	reply, err := x.xkbQuery(xkbGetMap, xkbCoreKeyboard, query...)
	if err != nil {
		return nil, err
	}
	change := make([]byte, 30)
	total := 0
	rest := reply[replyHead:]
	for i := range count {
		size := entryHead + 4*int(xgb.Get16(rest[6:]))
		entry := rest[:size]
		if syms, changed := keys[first+xproto.Keycode(i)]; changed {
			entry = make([]byte, entryHead+4*len(syms))
			if len(syms) > 0 {
				const oneGroup = 1
				entry[0] = twoLevels
				entry[4] = oneGroup
				entry[5] = byte(len(syms))
			}
			xgb.Put16(entry[6:], uint16(len(syms)))
			for level, sym := range syms {
				xgb.Put32(entry[entryHead+4*level:], uint32(sym))
			}
		}
		change = append(change, entry...)
		total += (len(entry) - entryHead) / 4
		rest = rest[size:]
	}
	setup := xproto.Setup(x.Server)
	xgb.Put16(change, keySymsPart)
	change[4] = byte(setup.MinKeycode)
	change[5] = byte(setup.MaxKeycode)
	change[8] = byte(first)
	change[9] = count
	xgb.Put16(change[10:], uint16(total))
	// Named by its id, the core keyboard changes alone. Otherwise every real keyboard would get its layout.
	return x.xkbRequest(xkbSetMap, uint16(reply[1]), change...), nil
}
