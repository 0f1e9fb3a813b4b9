// Package axapi binds macOS's accessibility API. No CoreFoundation reference
// leaves it: values are copied into Go, and the garbage collector releases elements.
package axapi

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"
	"unsafe"

	"github.com/action-tui/action/internal/desktop/mac"
)

// Code is an AXError other than success.
type Code int32

// The codes that are told apart.
const (
	IllegalArgument   Code = -25201
	InvalidElement    Code = -25202
	CannotComplete    Code = -25204
	ActionUnsupported Code = -25206
	NotImplemented    Code = -25208
	APIDisabled       Code = -25211
)

func (c Code) Error() string { return fmt.Sprintf("AXError %d", int32(c)) }

func errorOf(code int32) error {
	if code == 0 {
		return nil
	}
	return Code(code)
}

// MeansAbsent reports whether a read failed only because there is nothing to
// read. Healthy apps say so in many ways, the plain "failure" among them.
func MeansAbsent(err error) bool {
	code, ok := err.(Code) //nolint:errorlint // Codes are never wrapped.
	return ok && code != InvalidElement && code != CannotComplete && code != APIDisabled
}

// API is the loaded frameworks. Its methods may be called concurrently.
type API struct {
	cf *mac.CF
	// names holds a CFString for each attribute, action and notification, as those are macros in C.
	names *sync.Map

	trusted        func() bool
	newApplication func(pid int32) mac.Ref
	newSystemWide  func() mac.Ref
	pidOf          func(element mac.Ref, pid *int32) int32
	setTimeout     func(element mac.Ref, seconds float32) int32
	copyMultiple   func(element, names mac.Ref, options uint32, values *mac.Ref) int32
	copyValue      func(element, name mac.Ref, value *mac.Ref) int32
	countValues    func(element, name mac.Ref, count *int64) int32
	copyValues     func(element, name mac.Ref, start, most int64, values *mac.Ref) int32
	isSettable     func(element, name mac.Ref, settable *bool) int32
	setValue       func(element, name, value mac.Ref) int32
	copyActions    func(element mac.Ref, names *mac.Ref) int32
	perform        func(element, action mac.Ref) int32
	copyAt         func(application mac.Ref, x, y float32, element *mac.Ref) int32
	newValue       func(kind uint32, contents unsafe.Pointer) mac.Ref
	valueKind      func(value mac.Ref) uint32
	valueContents  func(value mac.Ref, kind uint32, contents unsafe.Pointer) bool
	dataLength     func(data mac.Ref) int64
	dataBytes      func(data mac.Ref, part mac.Range, buffer *byte)
	// These two are private to Apple, and nil where they are gone.
	windowOf func(element mac.Ref, id *uint32) int32
	newToken func(element mac.Ref) mac.Ref

	elementType, valueType, dataType uint64
	observers                        observers
	processes                        processes
}

// Open loads the frameworks.
func Open(paths mac.Paths) (*API, error) {
	cf, err := mac.OpenCF(paths)
	if err != nil {
		return nil, err
	}
	a := &API{cf: cf, names: &sync.Map{}}
	services := paths.Open("ApplicationServices")
	foundation := paths.Open("CoreFoundation")
	system := paths.Open("System")
	for symbol, pointer := range map[string]any{
		"AXIsProcessTrusted": &a.trusted, "AXUIElementCreateApplication": &a.newApplication, "AXUIElementCreateSystemWide": &a.newSystemWide,
		"AXUIElementGetPid": &a.pidOf, "AXUIElementSetMessagingTimeout": &a.setTimeout,
		"AXUIElementCopyMultipleAttributeValues": &a.copyMultiple, "AXUIElementCopyAttributeValue": &a.copyValue,
		"AXUIElementGetAttributeValueCount": &a.countValues, "AXUIElementCopyAttributeValues": &a.copyValues,
		"AXUIElementIsAttributeSettable": &a.isSettable, "AXUIElementSetAttributeValue": &a.setValue,
		"AXUIElementCopyActionNames": &a.copyActions, "AXUIElementPerformAction": &a.perform, "AXUIElementCopyElementAtPosition": &a.copyAt,
		"AXValueCreate": &a.newValue, "AXValueGetType": &a.valueKind, "AXValueGetValue": &a.valueContents,
	} {
		services.Func(pointer, symbol)
	}
	services.OptionalFunc(&a.windowOf, "_AXUIElementGetWindow")
	services.OptionalFunc(&a.newToken, "_AXUIElementRemoteTokenCreate")
	foundation.Func(&a.dataLength, "CFDataGetLength")
	foundation.Func(&a.dataBytes, "CFDataGetBytes")
	a.elementType = services.TypeID("AXUIElement")
	a.valueType = services.TypeID("AXValue")
	a.dataType = foundation.TypeID("CFData")
	a.observers.bind(services, foundation)
	a.processes.bind(system, foundation)
	if err := cmp.Or(services.Err(), foundation.Err(), system.Err()); err != nil {
		return nil, err
	}
	runtime.AddCleanup(a, func(names *sync.Map) {
		for _, name := range names.Range {
			cf.Release(name.(mac.Ref))
		}
	}, a.names)
	return a, nil
}

// Trusted reports whether this process has the Accessibility permission. It never prompts.
func (a *API) Trusted() bool { return a.trusted() }

// Lacks names the private functions that this release of macOS does not have.
func (a *API) Lacks() (symbols []string) {
	if a.windowOf == nil {
		symbols = append(symbols, "_AXUIElementGetWindow")
	}
	if a.newToken == nil {
		symbols = append(symbols, "_AXUIElementRemoteTokenCreate")
	}
	return symbols
}

// name returns a CFString that lives as long as the API.
func (a *API) name(text string) mac.Ref {
	if known, ok := a.names.Load(text); ok {
		return known.(mac.Ref)
	}
	made := a.cf.NewString(text)
	known, lost := a.names.LoadOrStore(text, made)
	if lost {
		a.cf.Release(made)
	}
	return known.(mac.Ref)
}
