package ui

import (
	"maps"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// binding is one row of the table that feeds the handlers, the footer, the help and the docs.
type binding struct {
	// name is what the config file calls it.
	name string
	keys []string
	// title fits the help at 40 columns, and doc says the rest.
	title, doc string
	run        func(*cockpit)
	// acts marks what --read-only removes.
	acts bool
	// needsView makes the key wait for a surface that is still being read.
	needsView bool
	// needsList makes it wait for the first list of surfaces.
	needsList bool
	// takesText marks a key that people follow with text, without looking.
	takesText bool
	// motion keeps it out of the palette.
	motion bool
}

type keymap struct {
	bindings []*binding
	byKey    map[string]*binding
}

func newKeymap(remapped map[string][]string) (*keymap, error) {
	k := &keymap{bindings: bindings(), byKey: map[string]*binding{}}
	for _, name := range slices.Sorted(maps.Keys(remapped)) {
		if err := k.remap(name, remapped[name]); err != nil {
			return nil, err
		}
	}
	for _, b := range k.bindings {
		for _, key := range b.keys {
			if other := k.byKey[key]; other != nil && other != b {
				return nil, surface.Errorf(surface.InvalidArgs, "[keys] in the config file: %q is the key of both %s and %s", key, other.name, b.name).
					Suggest("Give one of them another key, or [] for none.")
			}
			k.byKey[key] = b
		}
	}
	return k, nil
}

func (k *keymap) remap(name string, spellings []string) error {
	b := k.named(strings.ReplaceAll(strings.ToLower(name), "_", "-"))
	if b == nil {
		var names []string
		for _, b := range k.bindings {
			names = append(names, b.name)
		}
		return surface.Errorf(surface.InvalidArgs, "[keys] in the config file: there is no binding named %.80q", name).
			Suggest("The bindings are %s.", strings.Join(names, ", "))
	}
	b.keys = nil
	leaves := b.name == stopTyping
	for _, spelling := range spellings {
		key, err := surface.ParseKey(spelling)
		if err != nil {
			return surface.Errorf(surface.InvalidArgs, "[keys] in the config file: %s is given %.80q, which is not a key", b.name, spelling).
				Suggest("Use one character or one of %s, with ctrl+, alt+, shift+ or cmd+ in front.", strings.Join(surface.KeyNames(), ", "))
		}
		if leaves && !key.Ctrl && !key.Alt && !key.Cmd && (key.IsCharacter() || key.Name == "space") {
			return surface.Errorf(surface.InvalidArgs, "[keys] in the config file: %s cannot be %q, which types text", b.name, spelling).
				Suggest("Use a key such as ctrl+g or f12.")
		}
		b.keys = append(b.keys, keyName(key))
	}
	if leaves && len(b.keys) == 0 {
		return surface.Errorf(surface.InvalidArgs, "[keys] in the config file: %s needs a key, as it is the only way out of typing", b.name)
	}
	return nil
}

func (k *keymap) named(name string) *binding {
	for _, b := range k.bindings {
		if b.name == name {
			return b
		}
	}
	return nil
}

// nameOf returns the name of the binding that an input stands for, or "".
func (k *keymap) nameOf(in input) string {
	if b := k.byKey[in.name()]; b != nil {
		return b.name
	}
	return ""
}

// label returns a binding's first key as the screen shows it, or "" if it has none.
func (k *keymap) label(name string) string {
	if keys := k.named(name).keys; len(keys) > 0 {
		return keyLabel(keys[0])
	}
	return ""
}

// keyName gives one name to the spellings of a key that most terminals cannot tell apart.
func keyName(key surface.Key) string {
	if upper := strings.ToUpper(key.Name); key.Shift && key.IsCharacter() && upper != key.Name && !key.Ctrl {
		key.Name, key.Shift = upper, false
	}
	switch name := key.String(); name {
	case "ctrl+i":
		return "tab"
	case "ctrl+m":
		return "enter"
	case "ctrl+[":
		return "escape"
	default:
		return name
	}
}

func keyLabel(name string) string {
	labels := map[string]string{
		"enter": "⏎", "escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "pgup", "pagedown": "pgdn",
	}
	if label, ok := labels[name]; ok {
		return label
	}
	return name
}
