package axapi

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/purego"

	"github.com/action-tui/action/internal/desktop/mac"
)

// loopSlice is how long the run loop goes between looks at the context.
const loopSlice = 100 * time.Millisecond

type observers struct {
	create                  func(pid int32, callback uintptr, observer *mac.Ref) int32
	add                     func(observer, element, notification mac.Ref, key uintptr) int32
	source                  func(observer mac.Ref) mac.Ref
	currentLoop             func() mac.Ref
	addSource, removeSource func(loop, source, mode mac.Ref)
	run                     func(mode mac.Ref, seconds float64, returnAfterOne bool) int32
	mode                    mac.Ref
}

func (o *observers) bind(services, foundation *mac.Library) {
	services.Func(&o.create, "AXObserverCreate")
	services.Func(&o.add, "AXObserverAddNotification")
	services.Func(&o.source, "AXObserverGetRunLoopSource")
	foundation.Func(&o.currentLoop, "CFRunLoopGetCurrent")
	foundation.Func(&o.addSource, "CFRunLoopAddSource")
	foundation.Func(&o.removeSource, "CFRunLoopRemoveSource")
	foundation.Func(&o.run, "CFRunLoopRunInMode")
	o.mode = foundation.Constant("kCFRunLoopDefaultMode")
}

// A process can make only so many callbacks, so one serves all observers and finds its listener by key.
var (
	listeners sync.Map
	lastKey   atomic.Uintptr
	callback  = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(_, _, _, key uintptr) {
			if listener, ok := listeners.Load(key); ok {
				listener.(func())()
			}
		})
	})
)

// Observe calls notified for each of an application's notifications, until ctx ends.
// It calls ready once, when it is listening or has failed.
func (e *Element) Observe(ctx context.Context, notifications []string, ready func(error), notified func()) {
	// A run loop belongs to a thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	o := &e.api.observers
	key := lastKey.Add(1)
	var observer mac.Ref
	if err := errorOf(o.create(int32(e.PID()), callback(), &observer)); err != nil {
		ready(err)
		return
	}
	defer e.api.cf.Release(observer)
	listeners.Store(key, notified)
	defer listeners.Delete(key)
	for _, name := range notifications {
		if err := unlessAbsent(e.call(ctx, readTimeout, func() int32 { return o.add(observer, e.ref, e.api.name(name), key) })); err != nil {
			ready(err)
			return
		}
	}
	loop := o.currentLoop()
	source := o.source(observer)
	o.addSource(loop, source, o.mode)
	defer o.removeSource(loop, source, o.mode)
	ready(nil)
	for ctx.Err() == nil {
		// Once the app has gone the loop has no source, and returns at once.
		const finished = 1
		if o.run(o.mode, loopSlice.Seconds(), false) == finished {
			time.Sleep(loopSlice)
		}
	}
}
