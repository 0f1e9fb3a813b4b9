package mac

import (
	"math"
	"unicode/utf16"
	"unsafe"

	"github.com/action-tui/action/surface"
)

// Ref is a CFTypeRef. Release once what a Create or Copy function gives; what a Get function gives is borrowed.
type Ref uintptr

// Point is a CGPoint: points from the top left of the main display.
type Point struct{ X, Y float64 }

// Rect is a CGRect.
type Rect struct{ X, Y, W, H float64 }

// Range is a CFRange.
type Range struct{ Location, Length int64 }

// Rounded returns the rectangle in whole points.
func (r Rect) Rounded() surface.Rect {
	x := math.Round(r.X)
	y := math.Round(r.Y)
	return surface.Rect{X: int(x), Y: int(y), W: int(math.Round(r.X+r.W) - x), H: int(math.Round(r.Y+r.H) - y)}
}

const numberFloat64 = 6

// CF is CoreFoundation. C kills the process on a null or a value of the wrong
// type, so every method checks both, and gives a zero result instead.
type CF struct {
	// True and False are never released.
	True, False Ref

	retain         func(Ref) Ref
	release        func(Ref)
	equal          func(a, b Ref) bool
	hash, typeOf   func(Ref) uint64
	newString      func(allocator Ref, units *uint16, count int64) Ref
	stringLength   func(Ref) int64
	stringUnits    func(text Ref, part Range, units *uint16)
	newArray       func(allocator Ref, items *Ref, count int64, callbacks uintptr) Ref
	arrayCount     func(Ref) int64
	arrayItem      func(Ref, int64) Ref
	dictionaryItem func(dictionary, key Ref) Ref
	newNumber      func(allocator Ref, kind int64, value unsafe.Pointer) Ref
	numberValue    func(number Ref, kind int64, value unsafe.Pointer) bool
	booleanValue   func(Ref) bool
	urlString      func(Ref) Ref
	filePathURL    func(allocator, url Ref, failure *Ref) Ref
	plainString    func(Ref) Ref
	arrayCallbacks uintptr
	types          struct{ text, styled, array, dictionary, number, boolean, url uint64 }
}

// OpenCF loads CoreFoundation.
func OpenCF(paths Paths) (*CF, error) {
	lib := paths.Open("CoreFoundation")
	cf := &CF{}
	for symbol, pointer := range map[string]any{
		"CFRetain": &cf.retain, "CFRelease": &cf.release, "CFEqual": &cf.equal, "CFHash": &cf.hash, "CFGetTypeID": &cf.typeOf,
		"CFStringCreateWithCharacters": &cf.newString, "CFStringGetLength": &cf.stringLength, "CFStringGetCharacters": &cf.stringUnits,
		"CFArrayCreate": &cf.newArray, "CFArrayGetCount": &cf.arrayCount, "CFArrayGetValueAtIndex": &cf.arrayItem,
		"CFDictionaryGetValue": &cf.dictionaryItem, "CFNumberCreate": &cf.newNumber, "CFNumberGetValue": &cf.numberValue,
		"CFBooleanGetValue": &cf.booleanValue, "CFURLGetString": &cf.urlString, "CFURLCreateFilePathURL": &cf.filePathURL,
		"CFAttributedStringGetString": &cf.plainString,
	} {
		lib.Func(pointer, symbol)
	}
	for class, id := range map[string]*uint64{
		"CFString": &cf.types.text, "CFAttributedString": &cf.types.styled, "CFArray": &cf.types.array,
		"CFDictionary": &cf.types.dictionary, "CFNumber": &cf.types.number, "CFBoolean": &cf.types.boolean, "CFURL": &cf.types.url,
	} {
		*id = lib.TypeID(class)
	}
	cf.True = lib.Constant("kCFBooleanTrue")
	cf.False = lib.Constant("kCFBooleanFalse")
	cf.arrayCallbacks = lib.Address("kCFTypeArrayCallBacks")
	if err := lib.Err(); err != nil {
		return nil, err
	}
	return cf, nil
}

// TypeID returns the number of a class such as "CFString", which differs between releases.
func (l *Library) TypeID(class string) uint64 {
	var get func() uint64
	l.Func(&get, class+"GetTypeID")
	if get == nil {
		return 0
	}
	return get()
}

// Retain takes a reference of the caller's own, and returns it.
func (cf *CF) Retain(ref Ref) Ref {
	if ref == 0 {
		return 0
	}
	return cf.retain(ref)
}

// Release gives references up.
func (cf *CF) Release(refs ...Ref) {
	for _, ref := range refs {
		if ref != 0 {
			cf.release(ref)
		}
	}
}

// Equal compares values. Pointers say nothing: each read gives a new one, and freed ones are reused.
func (cf *CF) Equal(a, b Ref) bool { return a != 0 && b != 0 && cf.equal(a, b) }

// Hash is the same for values that are Equal.
func (cf *CF) Hash(ref Ref) uint64 {
	if ref == 0 {
		return 0
	}
	return cf.hash(ref)
}

// Is reports whether the value has the type.
func (cf *CF) Is(ref Ref, typeID uint64) bool { return ref != 0 && cf.typeOf(ref) == typeID }

// NewString returns a CFString to release.
func (cf *CF) NewString(text string) Ref {
	units := append(utf16.Encode([]rune(text)), 0)
	return cf.newString(0, &units[0], int64(len(units)-1))
}

// NewArray returns a CFArray to release. It takes its own references to the items.
func (cf *CF) NewArray(items ...Ref) Ref {
	return cf.newArray(0, unsafe.SliceData(items), int64(len(items)), cf.arrayCallbacks)
}

// NewNumber returns a CFNumber to release.
func (cf *CF) NewNumber(number float64) Ref {
	return cf.newNumber(0, numberFloat64, unsafe.Pointer(&number))
}

// String reads a string, an attributed string or a URL. A file reference URL gives its path form.
func (cf *CF) String(ref Ref) (string, bool) {
	if ref == 0 {
		return "", false
	}
	switch cf.typeOf(ref) {
	case cf.types.text:
		units := make([]uint16, cf.stringLength(ref))
		if len(units) > 0 {
			cf.stringUnits(ref, Range{Length: int64(len(units))}, &units[0])
		}
		return string(utf16.Decode(units)), true
	case cf.types.styled:
		return cf.String(cf.plainString(ref))
	case cf.types.url:
		if path := cf.filePathURL(0, ref, nil); path != 0 {
			defer cf.release(path)
			ref = path
		}
		return cf.String(cf.urlString(ref))
	}
	return "", false
}

// Number reads a number, or a boolean as 0 or 1.
func (cf *CF) Number(ref Ref) (number float64, ok bool) {
	if ref == 0 {
		return 0, false
	}
	switch cf.typeOf(ref) {
	case cf.types.number:
		// The result only says whether the conversion was exact.
		cf.numberValue(ref, numberFloat64, unsafe.Pointer(&number))
		return number, true
	case cf.types.boolean:
		if cf.booleanValue(ref) {
			number = 1
		}
		return number, true
	}
	return 0, false
}

// Items returns an array's items, which are borrowed from it.
func (cf *CF) Items(array Ref) ([]Ref, bool) {
	if !cf.Is(array, cf.types.array) {
		return nil, false
	}
	items := make([]Ref, cf.arrayCount(array))
	for i := range items {
		items[i] = cf.arrayItem(array, int64(i))
	}
	return items, true
}

// IsDictionary reports whether the value may be given to a function that takes a CFDictionary.
func (cf *CF) IsDictionary(ref Ref) bool { return cf.Is(ref, cf.types.dictionary) }

// Lookup returns a dictionary's value, which is borrowed from it, or zero.
func (cf *CF) Lookup(dictionary Ref, key string) Ref {
	if !cf.IsDictionary(dictionary) {
		return 0
	}
	name := cf.NewString(key)
	defer cf.Release(name)
	return cf.dictionaryItem(dictionary, name)
}
