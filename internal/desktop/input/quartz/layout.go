package quartz

import (
	"maps"
	"strings"
	"sync"
	"unicode"
)

// namedCodes are the keys that no layout moves, from HIToolbox's Events.h. A Mac has Help in Insert's place.
var namedCodes = map[string]uint16{
	"enter": 0x24, "tab": 0x30, "space": 0x31, "backspace": 0x33, "escape": 0x35, "insert": 0x72, "home": 0x73, "pageup": 0x74,
	"delete": 0x75, "end": 0x77, "pagedown": 0x79, "left": 0x7b, "right": 0x7c, "down": 0x7d, "up": 0x7e,
	"f1": 0x7a, "f2": 0x78, "f3": 0x63, "f4": 0x76, "f5": 0x60, "f6": 0x61, "f7": 0x62, "f8": 0x64, "f9": 0x65, "f10": 0x6d, "f11": 0x67, "f12": 0x6f,
}

// usLayout holds a US keyboard's characters, each at its key's code.
const usLayout = "asdfhgzxcv\x00bqweryt123465=97-80]ou[ip\x00lj'k;\\,/nm.\x00 `"

// layout holds the key of each character that needs no modifier.
type layout map[rune]uint16

// readLayout asks what an event for each key would type.
func (e *events) readLayout() (layout, error) {
	keys := layout{}
	for code := range uint16(len(usLayout)) {
		event, err := e.createKey(code, true)
		if err != nil {
			return nil, err
		}
		var length uint64
		var units [4]uint16
		e.text(event, uint64(len(units)), &length, &units[0])
		e.cf.Release(event)
		if character := rune(units[0]); length == 1 && unicode.IsGraphic(character) {
			keys[character] = code
		}
	}
	return keys, nil
}

// shortcut finds the key for a character in a shortcut. With a layout that has
// no Latin letters, macOS reads shortcuts by their American positions.
func (l layout) shortcut(character rune) (uint16, bool) {
	if _, latin := l['a']; !latin && strings.ContainsRune(usLayout, character) {
		return uint16(strings.IndexRune(usLayout, character)), true
	}
	code, found := l[character]
	return code, found
}

// layoutName returns the layout that the person has chosen, or "".
func (e *events) layoutName() string {
	app := e.cf.NewString("com.apple.HIToolbox")
	key := e.cf.NewString("AppleCurrentKeyboardLayoutInputSourceID")
	e.syncPreferences(app)
	value := e.copyPreference(key, app)
	defer e.cf.Release(app, key, value)
	name, _ := e.cf.String(value)
	return name
}

// lastLayout detects a stale layout. A process without a main run loop may never learn that the person has switched.
type lastLayout struct {
	mu   sync.Mutex
	name string
	keys layout
}

// isStale reports that the person has chosen another layout, while the keys still read as before.
func (m *lastLayout) isStale(name string, keys layout) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.keys != nil && name != m.name && maps.Equal(keys, m.keys) {
		return true
	}
	m.name = name
	m.keys = keys
	return false
}
