// Package mac loads macOS frameworks without cgo, and converts CoreFoundation values.
//
// It is platform-neutral down to the library paths, so that tests can run it on
// a stand-in (see mactest). Linking it makes a Linux binary dynamic: the binary
// may reach it only through files built for darwin or with the tag macstandin.
package mac

import (
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/action-tui/action/surface"
)

// Paths gives the file that holds a framework, such as "CoreGraphics".
type Paths func(framework string) string

// System is where macOS keeps its frameworks. They live in the loader's cache,
// so the files need not exist. "System" is libSystem and "objc" is libobjc.
func System(framework string) string {
	switch framework {
	case "System":
		return "/usr/lib/libSystem.B.dylib"
	case "objc":
		return "/usr/lib/libobjc.A.dylib"
	default:
		return "/System/Library/Frameworks/" + framework + ".framework/" + framework
	}
}

// AllIn finds every framework in one library.
func AllIn(path string) Paths { return func(string) string { return path } }

// Library binds the symbols of one framework. It collects failures, so bind
// everything and then check Err before calling any of it.
type Library struct {
	name    string
	handle  uintptr
	failure error
	missing []string
}

// Open loads a framework, which stays loaded for the life of the process.
func (p Paths) Open(framework string) *Library {
	handle, err := purego.Dlopen(p(framework), purego.RTLD_NOW|purego.RTLD_LOCAL)
	return &Library{name: framework, handle: handle, failure: err}
}

// Address returns where a symbol is, which is how C passes a struct such as kCFTypeArrayCallBacks.
func (l *Library) Address(symbol string) uintptr {
	address := l.find(symbol)
	if address == 0 {
		l.missing = append(l.missing, symbol)
	}
	return address
}

func (l *Library) find(symbol string) uintptr {
	if l.failure != nil {
		return 0
	}
	address, _ := purego.Dlsym(l.handle, symbol)
	return address
}

// Constant returns the value of a symbol that holds a reference, such as kCFBooleanTrue.
func (l *Library) Constant(symbol string) Ref {
	address := l.Address(symbol)
	if address == 0 {
		return 0
	}
	return **(**Ref)(unsafe.Pointer(&address))
}

// Func binds a pointer to a func variable. Declare C's int as int32 and float as float32.
func (l *Library) Func(pointer any, symbol string) {
	if address := l.Address(symbol); address != 0 {
		purego.RegisterFunc(pointer, address)
	}
}

// OptionalFunc is Func for a symbol that may be absent, which leaves the variable nil.
func (l *Library) OptionalFunc(pointer any, symbol string) {
	if address := l.find(symbol); address != 0 {
		purego.RegisterFunc(pointer, address)
	}
}

// Err names the library that did not load, or every symbol that it lacks.
func (l *Library) Err() error {
	const report = "Report this with the output of `action-tui doctor --self-test`."
	switch {
	case l.failure != nil:
		return surface.Errorf(surface.PlatformNotSupported, "cannot load %s: %v", l.name, l.failure).Suggest(report)
	case len(l.missing) > 0:
		return surface.Errorf(surface.PlatformNotSupported, "%s lacks %s", l.name, strings.Join(l.missing, ", ")).Suggest(report)
	}
	return nil
}
