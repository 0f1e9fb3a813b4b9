package atspi

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	// inFlight is how many calls await replies at once: enough to keep an app
	// busy, and few enough to fit a socket's buffer.
	inFlight = 192
	// readTimeout is the silence after which an app counts as frozen.
	readTimeout = 5 * time.Second
	// listTimeout replaces it in a listing, which one app must not hold up.
	listTimeout = 250 * time.Millisecond
	dialTimeout = 2 * time.Second
	// Under a caller's deadline, the app is reported as frozen deadlineMargin before it,
	// so that the report arrives in time, but never after less than shortSilence.
	shortSilence   = 150 * time.Millisecond
	deadlineMargin = 25 * time.Millisecond
)

var (
	errNoReply = errors.New("no reply")
	errGone    = errors.New("connection closed")
)

// ref names an accessible object.
type ref struct {
	owner string
	path  dbus.ObjectPath
}

func (r ref) isNull() bool { return r.path == "" || r.path == "/org/a11y/atspi/null" }

// reply is a method's results. It is empty when the method failed: objects
// come and go during a read, and toolkits leave methods out.
type reply []any

// at returns a result, or the zero value when it is absent or of another type.
func at[T any](r reply, index int) T {
	var value T
	if index < len(r) {
		if variant, ok := r[index].(dbus.Variant); ok {
			value, _ = variant.Value().(T)
		} else {
			value, _ = r[index].(T)
		}
	}
	return value
}

func refAt(r reply, index int) ref { return refOf(at[[]any](r, index)) }

func refOf(pair reply) ref { return ref{at[string](pair, 0), at[dbus.ObjectPath](pair, 1)} }

func refsAt(r reply, index int) []ref {
	pairs := at[[][]any](r, index)
	refs := make([]ref, len(pairs))
	for i, pair := range pairs {
		refs[i] = refOf(pair)
	}
	return refs
}

type request struct {
	to     ref
	method string
	args   []any
	then   func(reply)
}

// batch pipelines calls to one owner. Callbacks run on the goroutine that calls
// run, and may add calls.
type batch struct {
	owner string
	// direct, when set, carries the calls to owner. Embedded objects of other
	// processes are reached over the bus.
	bus, direct *link
	timeout     time.Duration
	flags       dbus.Flags
	queue       []request
	// refusal is the last error that a method returned.
	refusal error
}

// call queues a method, named without the "org.a11y.atspi." of its interface.
func (b *batch) call(to ref, method string, then func(reply), args ...any) {
	if !strings.HasPrefix(method, "org.") {
		method = "org.a11y.atspi." + method
	}
	b.queue = append(b.queue, request{to, method, args, then})
}

// get queues the read of a property such as "Accessible.Name".
func (b *batch) get(to ref, property string, then func(reply)) {
	iface, name, _ := strings.Cut(property, ".")
	b.call(to, "org.freedesktop.DBus.Properties.Get", then, "org.a11y.atspi."+iface, name)
}

// into returns a callback that stores the first result.
func into[T any](target *T) func(reply) { return func(r reply) { *target = at[T](r, 0) } }

// ask runs one call and returns its results.
func (b *batch) ask(ctx context.Context, to ref, method string, args ...any) (reply, error) {
	var got reply
	b.call(to, method, func(r reply) { got = r }, args...)
	err := b.run(ctx)
	return got, err
}

// run sends the queue and returns when every call has been answered. It fails
// with errNoReply, errGone or the context's error.
func (b *batch) run(ctx context.Context) error {
	sending, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	done := make(chan *dbus.Call, inFlight)
	waiting := map[*dbus.Call]func(reply){}
	timer := time.NewTimer(b.timeout)
	defer timer.Stop()
	for len(b.queue) > 0 || len(waiting) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		if len(b.queue) > 0 && len(waiting) <= inFlight/2 && len(done) == 0 {
			b.send(sending, done, waiting, time.Now().Add(b.silenceAllowed(ctx)))
		}
		if len(done) == 0 {
			timer.Reset(b.silenceAllowed(ctx))
		} else {
			timer.Stop()
		}
		select {
		case call := <-done:
			if err := b.check(call); err != nil {
				return err
			}
			then := waiting[call]
			delete(waiting, call)
			then(call.Body)
		case <-timer.C:
			return errNoReply
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (b *batch) silenceAllowed(ctx context.Context) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return min(b.timeout, max(time.Until(deadline)-deadlineMargin, shortSilence))
	}
	return b.timeout
}

func (b *batch) send(ctx context.Context, done chan *dbus.Call, waiting map[*dbus.Call]func(reply), by time.Time) {
	count := min(len(b.queue), inFlight-len(waiting))
	for _, next := range b.queue[:count] {
		over := b.bus
		if b.direct != nil && next.to.owner == b.owner {
			over = b.direct
		}
		call := over.start(ctx, next, b.flags, done)
		waiting[call] = next.then
	}
	b.queue = b.queue[count:]
	if b.direct != nil {
		b.direct.flush(by)
	}
	b.bus.flush(by)
}

// check returns an error only if the owner is gone or frozen. A method that merely failed gets an empty reply.
func (b *batch) check(call *dbus.Call) error {
	if call.Err == nil {
		return nil
	}
	b.refusal = call.Err
	call.Body = nil
	if call.Destination != b.owner {
		return nil
	}
	if failure, answered := errors.AsType[dbus.Error](call.Err); answered {
		switch strings.TrimPrefix(failure.Name, "org.freedesktop.DBus.Error.") {
		case "ServiceUnknown", "NoReply", "Disconnected":
			return errGone
		}
		return nil
	}
	switch {
	case !b.bus.alive(), b.direct != nil && b.direct.dropped.Load():
		return errNoReply
	case b.direct != nil && !b.direct.alive():
		return errGone
	}
	return nil
}
