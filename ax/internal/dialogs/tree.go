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
	element   = platform.Element
	predicate = func(*element) bool
)

// findAll returns the elements that fit, depth-first, without looking inside them or inside web pages.
func findAll(top *element, fits predicate) []*element {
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
			found = append(found, findAll(child, fits)...)
		}
	}
	return found
}

func findFirst(top *element, fits predicate) *element {
	if found := findAll(top, fits); len(found) > 0 {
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

// selfOrFirst is findFirst, and also tries the top itself.
func selfOrFirst(top *element, fits predicate) *element {
	if fits(top) {
		return top
	}
	return findFirst(top, fits)
}

func contains(top, wanted *element) bool {
	return top != nil && selfOrFirst(top, func(e *element) bool { return e == wanted }) != nil
}

func hasState(e *element, state surface.State) bool { return slices.Contains(e.States, state) }

func isShown(roles ...surface.Role) predicate {
	return func(e *element) bool { return slices.Contains(roles, e.Role) && !hasState(e, surface.StateHidden) }
}

func hasNativeRole(role string) predicate {
	return func(e *element) bool { return e.NativeRole == role }
}

func hasIdentifier(ids ...string) predicate {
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
	if label := findFirst(button, isShown(surface.RoleText)); label != nil && label.Name != "" {
		return label.Name
	}
	return strings.TrimSpace(button.Name)
}
