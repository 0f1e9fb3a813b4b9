// Package dialogs recognises the system's own windows in a platform's tree
// (alerts, prompts, file dialogs and file managers) and chooses paths in them.
// It goes by structure and identifiers where it can, as captions are translated.
package dialogs

import (
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

type (
	element = platform.Element
	test    = func(*element) bool
)

// every returns the elements that fit, depth-first, without looking inside them or inside web pages.
func every(top *element, fits test) []*element {
	if top == nil {
		return nil
	}
	var found []*element
	for _, child := range top.Children {
		switch {
		case child.Document != "":
		case fits(child):
			found = append(found, child)
		default:
			found = append(found, every(child, fits)...)
		}
	}
	return found
}

func first(top *element, fits test) *element {
	if found := every(top, fits); len(found) > 0 {
		return found[0]
	}
	return nil
}

func last(elements []*element) *element {
	if len(elements) == 0 {
		return nil
	}
	return elements[len(elements)-1]
}

// selfOrFirst is first, for something that may be the top itself.
func selfOrFirst(top *element, fits test) *element {
	if fits(top) {
		return top
	}
	return first(top, fits)
}

func holds(top, wanted *element) bool {
	return top != nil && selfOrFirst(top, func(e *element) bool { return e == wanted }) != nil
}

func is(e *element, state surface.State) bool { return slices.Contains(e.States, state) }

func shown(roles ...surface.Role) test {
	return func(e *element) bool { return slices.Contains(roles, e.Role) && !is(e, surface.StateHidden) }
}

func native(role string) test { return func(e *element) bool { return e.NativeRole == role } }

func identified(ids ...string) test {
	return func(e *element) bool { return slices.Contains(ids, e.Identifier) }
}

// caption is an element's name, or else the first one inside it.
func caption(e *element) string {
	if named := selfOrFirst(e, func(inner *element) bool { return inner.Name != "" }); named != nil {
		return named.Name
	}
	return ""
}

// buttonName is the text that is drawn on a button. GTK 4 adds the mnemonic form to the button's own name.
func buttonName(button *element) string {
	if label := first(button, shown(surface.RoleText)); label != nil && label.Name != "" {
		return label.Name
	}
	return strings.TrimSpace(button.Name)
}
