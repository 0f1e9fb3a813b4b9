package axapi

import (
	"context"
	"encoding/hex"
	"runtime"
	"time"

	"github.com/action-tui/action/internal/desktop/mac"
)

const (
	// readTimeout is the longest that one call waits for an app. A context cannot interrupt it.
	readTimeout = 2 * time.Second
	// actTimeout is shorter, as a button that opens a dialog answers only when that closes.
	actTimeout = time.Second
	// minTimeout keeps a timeout from becoming zero, which means about six seconds.
	minTimeout = 20 * time.Millisecond
)

// Element is an AXUIElement. Two reads of one thing give two Elements: compare them with Is.
type Element struct {
	api *API
	ref mac.Ref
}

// own takes over a reference.
func (a *API) own(ref mac.Ref) *Element {
	e := &Element{api: a, ref: ref}
	cf := a.cf
	runtime.AddCleanup(e, func(ref mac.Ref) { cf.Release(ref) }, ref)
	return e
}

// Application returns the root of a process's elements. It asks the process nothing.
func (a *API) Application(pid int) *Element { return a.own(a.newApplication(int32(pid))) }

// SystemWide returns the element that knows where the focus is.
func (a *API) SystemWide() *Element { return a.own(a.newSystemWide()) }

// call runs one message to the app. A timeout belongs to a single reference, so each call sets its own.
func (e *Element) call(ctx context.Context, timeout time.Duration, send func() int32) error {
	defer runtime.KeepAlive(e)
	if err := ctx.Err(); err != nil {
		return err
	}
	if e.ref == 0 {
		return InvalidElement
	}
	if deadline, limited := ctx.Deadline(); limited {
		timeout = min(timeout, max(time.Until(deadline), minTimeout))
	}
	e.api.setTimeout(e.ref, float32(timeout.Seconds()))
	return errorOf(send())
}

// fetch is call for a message that returns a value.
func (e *Element) fetch(ctx context.Context, send func(result *mac.Ref) int32) (any, error) {
	var result mac.Ref
	if err := e.call(ctx, readTimeout, func() int32 { return send(&result) }); err != nil {
		return nil, unlessAbsent(err)
	}
	defer e.api.cf.Release(result)
	return e.api.decode(result), nil
}

func unlessAbsent(err error) error {
	if MeansAbsent(err) {
		return nil
	}
	return err
}

// Read gets attributes in one message. An attribute that is unknown, as after a
// timeout, fails the whole read, so that it is never taken for an absent one.
func (e *Element) Read(ctx context.Context, names ...string) (Values, error) {
	refs := make([]mac.Ref, len(names))
	for i, name := range names {
		refs[i] = e.api.name(name)
	}
	request := e.api.cf.NewArray(refs...)
	defer e.api.cf.Release(request)
	const continuePastErrors = 0
	reply, err := e.fetch(ctx, func(result *mac.Ref) int32 { return e.api.copyMultiple(e.ref, request, continuePastErrors, result) })
	if err != nil {
		return nil, err
	}
	slots, _ := reply.([]any)
	values := make(Values, len(names))
	for i, name := range names {
		var value any
		if len(slots) == len(names) {
			value = slots[i]
		} else {
			// Some elements do not take batches.
			value, err = e.fetch(ctx, func(result *mac.Ref) int32 { return e.api.copyValue(e.ref, refs[i], result) })
			if err != nil {
				return nil, err
			}
		}
		if code, failed := value.(Code); failed && !MeansAbsent(code) {
			return nil, code
		} else if !failed && value != nil {
			values[name] = value
		}
	}
	return values, nil
}

// Count returns the length of a list, or -1 if the app does not say.
func (e *Element) Count(ctx context.Context, name string) (int, error) {
	var count int64
	if err := e.call(ctx, readTimeout, func() int32 { return e.api.countValues(e.ref, e.api.name(name), &count) }); err != nil {
		return -1, unlessAbsent(err)
	}
	return int(count), nil
}

// Slice returns at most count elements of a list.
func (e *Element) Slice(ctx context.Context, name string, start, count int) ([]*Element, error) {
	list, err := e.fetch(ctx, func(result *mac.Ref) int32 {
		return e.api.copyValues(e.ref, e.api.name(name), int64(start), int64(count), result)
	})
	return itemsOfType[*Element](list), err
}

// Actions returns the names of the actions that the element lists.
func (e *Element) Actions(ctx context.Context) ([]string, error) {
	list, err := e.fetch(ctx, func(result *mac.Ref) int32 { return e.api.copyActions(e.ref, result) })
	return itemsOfType[string](list), err
}

// At returns what an application has at a point of the screen, or nil.
func (e *Element) At(ctx context.Context, x, y int) (*Element, error) {
	found, err := e.fetch(ctx, func(result *mac.Ref) int32 { return e.api.copyAt(e.ref, float32(x), float32(y), result) })
	element, _ := found.(*Element)
	return element, err
}

// Settable reports whether the app says that it takes a write.
func (e *Element) Settable(ctx context.Context, name string) (bool, error) {
	var settable bool
	err := e.call(ctx, readTimeout, func() int32 { return e.api.isSettable(e.ref, e.api.name(name), &settable) })
	return settable && err == nil, unlessAbsent(err)
}

// Set writes a string, a float64, a bool, a mac.Range, or a list of elements.
func (e *Element) Set(ctx context.Context, name string, value any) error {
	ref := e.api.encode(value)
	if ref == 0 {
		return IllegalArgument
	}
	defer e.api.cf.Release(ref)
	return e.call(ctx, actTimeout, func() int32 { return e.api.setValue(e.ref, e.api.name(name), ref) })
}

// Perform sends an action. Neither success nor an error proves what the app did.
func (e *Element) Perform(ctx context.Context, action string) error {
	return e.call(ctx, actTimeout, func() int32 { return e.api.perform(e.ref, e.api.name(action)) })
}

// WindowID returns the CGWindowID of a window, or zero.
func (e *Element) WindowID(ctx context.Context) uint32 {
	var id uint32
	if e.api.windowOf == nil || e.call(ctx, readTimeout, func() int32 { return e.api.windowOf(e.ref, &id) }) != nil {
		return 0
	}
	return id
}

// PID returns the process that serves the element, or zero.
func (e *Element) PID() int {
	defer runtime.KeepAlive(e)
	var pid int32
	e.api.pidOf(e.ref, &pid)
	return int(pid)
}

// Token names the element in every process for as long as it lives, or is empty.
func (e *Element) Token() string {
	defer runtime.KeepAlive(e)
	if e.api.newToken == nil {
		return ""
	}
	data := e.api.newToken(e.ref)
	defer e.api.cf.Release(data)
	if !e.api.cf.Is(data, e.api.dataType) {
		return ""
	}
	length := e.api.dataLength(data)
	bytes := make([]byte, length+1)
	e.api.dataBytes(data, mac.Range{Length: length}, &bytes[0])
	return hex.EncodeToString(bytes[:length])
}

// Is reports whether both stand for one thing. Nil is nothing.
func (e *Element) Is(other *Element) bool {
	defer runtime.KeepAlive(e)
	defer runtime.KeepAlive(other)
	return e != nil && other != nil && e.api.cf.Equal(e.ref, other.ref)
}

// Set holds elements by what they stand for.
type Set map[uint64][]*Element

// Add reports whether the element is new.
func (s Set) Add(e *Element) bool {
	hash := e.api.cf.Hash(e.ref)
	for _, known := range s[hash] {
		if known.Is(e) {
			return false
		}
	}
	s[hash] = append(s[hash], e)
	return true
}
