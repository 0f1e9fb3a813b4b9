package axapi

import (
	"runtime"
	"unsafe"

	"github.com/action-tui/action/internal/desktop/mac"
)

// The kinds of AXValue.
const (
	kindPoint = 1
	kindSize  = 2
	kindRange = 4
	kindError = 5
)

// Values holds the attributes that an element has. Each is a string, a float64
// (as are booleans), an *Element, a mac.Point (as are sizes), a mac.Range or a list.
type Values map[string]any

// Text returns a string or a URL, or "".
func (v Values) Text(name string) string {
	text, _ := v[name].(string)
	return text
}

// Number returns a number, and whether there is one.
func (v Values) Number(name string) (float64, bool) {
	number, ok := v[name].(float64)
	return number, ok
}

// True reports whether a flag is there and set.
func (v Values) True(name string) bool {
	number, _ := v.Number(name)
	return number != 0
}

// False reports whether a flag is there and clear.
func (v Values) False(name string) bool {
	number, ok := v.Number(name)
	return ok && number == 0
}

// Element returns an element, or nil.
func (v Values) Element(name string) *Element {
	element, _ := v[name].(*Element)
	return element
}

// Elements returns the elements in a list, or a single one as a list.
func (v Values) Elements(name string) []*Element {
	if element := v.Element(name); element != nil {
		return []*Element{element}
	}
	return itemsOfType[*Element](v[name])
}

// Frame joins AXPosition and AXSize. It is false for an element that takes no room.
func (v Values) Frame() (mac.Rect, bool) {
	at, placed := v["AXPosition"].(mac.Point)
	size, _ := v["AXSize"].(mac.Point)
	const farthest = 1 << 30
	sane := max(at.X, -at.X, at.Y, -at.Y, size.X, size.Y) < farthest
	return mac.Rect{X: at.X, Y: at.Y, W: size.X, H: size.Y}, placed && sane && size.X > 0 && size.Y > 0
}

func itemsOfType[T any](list any) (kept []T) {
	items, _ := list.([]any)
	for _, item := range items {
		if wanted, ok := item.(T); ok {
			kept = append(kept, wanted)
		}
	}
	return kept
}

// decode copies a borrowed value. It gives a Code for the error in a batch's slot, and nil for a type that Action has no use for.
func (a *API) decode(ref mac.Ref) any {
	switch {
	case a.cf.Is(ref, a.elementType):
		return a.own(a.cf.Retain(ref))
	case a.cf.Is(ref, a.valueType):
		switch kind := a.valueKind(ref); kind {
		case kindPoint, kindSize:
			return contents[mac.Point](a, ref, kind)
		case kindRange:
			return contents[mac.Range](a, ref, kind)
		case kindError:
			return contents[Code](a, ref, kind)
		}
		return nil
	}
	if text, ok := a.cf.String(ref); ok {
		return text
	}
	if number, ok := a.cf.Number(ref); ok {
		return number
	}
	items, ok := a.cf.Items(ref)
	if !ok {
		return nil
	}
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = a.decode(item)
	}
	return list
}

func contents[T any](a *API, ref mac.Ref, kind uint32) any {
	var value T
	if !a.valueContents(ref, kind, unsafe.Pointer(&value)) {
		return nil
	}
	return value
}

// encode returns a reference to release.
func (a *API) encode(value any) mac.Ref {
	switch value := value.(type) {
	case string:
		return a.cf.NewString(value)
	case float64:
		return a.cf.NewNumber(value)
	case bool:
		if value {
			return a.cf.Retain(a.cf.True)
		}
		return a.cf.Retain(a.cf.False)
	case mac.Range:
		return a.newValue(kindRange, unsafe.Pointer(&value))
	case []*Element:
		defer runtime.KeepAlive(value)
		refs := make([]mac.Ref, len(value))
		for i, element := range value {
			refs[i] = element.ref
		}
		return a.cf.NewArray(refs...)
	}
	return 0
}
