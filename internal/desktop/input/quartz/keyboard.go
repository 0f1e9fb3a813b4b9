package quartz

import (
	"context"
	"slices"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/surface"
)

const (
	// maxUnchecked is how many characters are typed between two checks of the focus.
	maxUnchecked = 8
	// keyPause keeps events in order, and an app's queue from overflowing.
	keyPause = time.Millisecond
)

type keyboard struct {
	*link
	layout layout
	posted bool
	// stale is set when the layout may not be the one in use.
	stale bool
}

// stroke is one key. Text, if set, replaces what the layout makes of it.
type stroke struct {
	code  uint16
	flags uint64
	text  []uint16
}

var modifierKeys = []stroke{{code: 0x3b, flags: controlFlag}, {code: 0x3a, flags: optionFlag}, {code: 0x38, flags: shiftFlag}, {code: 0x37, flags: commandFlag}}

func (l *link) Keyboard(posted bool) (input.Keyboard, error) {
	keys, err := l.events.readLayout()
	if err != nil {
		return nil, err
	}
	return &keyboard{link: l, layout: keys, posted: posted, stale: l.layouts.isStale(l.events.layoutName(), keys)}, nil
}

func (k *keyboard) Check(key surface.Key) error {
	_, err := k.strokeOf(key)
	return err
}

func (k *keyboard) strokeOf(key surface.Key) (stroke, error) {
	var flags uint64
	for i, held := range []bool{key.Ctrl, key.Alt, key.Shift, key.Cmd} {
		if held {
			flags |= modifierKeys[i].flags
		}
	}
	if !key.IsCharacter() {
		return stroke{code: namedCodes[key.Name], flags: flags}, nil
	}
	character := []rune(key.Name)[0]
	switch code, found := k.layout.shortcut(character); {
	case flags == 0:
		return k.typingStroke(character), nil
	case flags == shiftFlag && unicode.IsLetter(character):
		return k.typingStroke(unicode.ToUpper(character)), nil
	case k.stale:
		return stroke{}, surface.Errorf(surface.ActionFailed, "the keyboard layout has changed since Action started, so %s could be another shortcut", key).
			Suggest("Restart Action, or switch the layout back.")
	case found:
		return stroke{code: code, flags: flags}, nil
	}
	// Apps read a shortcut by its key, and any other key would be another shortcut.
	return stroke{}, surface.Errorf(surface.InvalidArgs, "the keyboard layout has no key of its own for %s", key).
		Suggest("Name the key that carries it, as in cmd+shift+= for cmd+plus.")
}

// typingStroke returns the stroke that types a character. It has the character's key code too, for apps that ignore an event's text.
func (k *keyboard) typingStroke(character rune) stroke {
	lower := unicode.ToLower(character)
	code, found := k.layout[lower]
	typed := stroke{code: code, text: utf16.AppendRune(nil, character)}
	if found && lower != character {
		typed.flags = shiftFlag
	}
	return typed
}

func (k *keyboard) Press(_ context.Context, key surface.Key) error {
	pressed, err := k.strokeOf(key)
	if err == nil {
		err = k.prepareRealKey()
	}
	if err != nil {
		return err
	}
	return k.sendKey(pressed)
}

func (k *keyboard) Type(_ context.Context, text []rune) (int, error) {
	if err := k.prepareRealKey(); err != nil {
		return 0, err
	}
	text = text[:min(len(text), maxUnchecked)]
	for i, character := range text {
		if err := k.sendKey(k.typingStroke(character)); err != nil {
			return i, err
		}
	}
	return len(text), nil
}

// prepareRealKey makes sure that a real key will reach the window, and mean what it should.
func (k *keyboard) prepareRealKey() error {
	if k.posted {
		return nil
	}
	if focused, err := k.Focused(); err != nil {
		return err
	} else if !focused {
		return input.ErrFocusLost
	}
	held, err := k.Held()
	if held {
		return input.ErrHeld
	}
	return err
}

// sendKey presses and releases a key. It creates every event first, so that no key goes down that cannot come up.
// Real modifiers are pressed as keys, because a flag alone would stay set for the person's next click.
func (k *keyboard) sendKey(key stroke) error {
	var downs, ups []stroke
	var flags uint64
	for _, modifier := range modifierKeys {
		if !k.posted && key.flags&modifier.flags != 0 {
			ups = append(ups, stroke{code: modifier.code, flags: flags})
			flags |= modifier.flags
			downs = append(downs, stroke{code: modifier.code, flags: flags})
		}
	}
	downs = append(downs, key)
	ups = append(ups, key)
	slices.Reverse(ups)
	if err := k.releaseIfKilled(ups); err != nil {
		return err
	}

	var made []mac.Ref
	defer func() { k.events.cf.Release(made...) }()
	for i, s := range slices.Concat(downs, ups) {
		event, err := k.events.createKey(s.code, i < len(downs))
		if err != nil {
			return err
		}
		made = append(made, event)
		k.events.setFlags(event, k.events.flags(event)&keyKindFlags|s.flags)
		if len(s.text) > 0 {
			k.events.setText(event, uint64(len(s.text)), &s.text[0])
		}
	}
	for _, event := range made {
		if k.posted {
			k.events.postTo(int32(k.receiver), event)
		} else {
			k.events.post(hardwareTap, event)
		}
		time.Sleep(keyPause)
	}
	return nil
}

func (k *keyboard) releaseIfKilled(keys []stroke) error {
	for _, key := range keys {
		up := release{Code: uint32(key.code)}
		if k.posted {
			up.PID = k.receiver
		}
		if err := k.ifKilled(up); err != nil {
			return err
		}
	}
	return nil
}

// Close has nothing to undo, and must not give up the link's lock.
func (k *keyboard) Close() {}
