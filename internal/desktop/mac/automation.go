package mac

import (
	"context"
	"sync"
	"time"
)

// checkTimeout ends the wait for a check, which goes through the other app and so hangs when that does.
const checkTimeout = time.Second

// Four-character codes.
const (
	typeBundleID = 'b'<<24 | 'u'<<16 | 'n'<<8 | 'd'
	typeWildCard = '*'<<24 | '*'<<16 | '*'<<8 | '*'
)

// descriptor has room for an AEDesc, which is packed into 12 bytes.
type descriptor [2]uint64

// Automation asks macOS whether this process may send Apple events to an app. Neither method launches the app.
// Both return an OSStatus, or the context's error if they gave up waiting for one.
type Automation struct {
	load func() (*appleEvents, error)

	mu sync.Mutex
	// open has the calls that have yet to return. None can be interrupted, so later callers share them.
	open map[question]*answer
}

type appleEvents struct {
	describe  func(kind uint32, data string, size int64, result *descriptor) int16
	dispose   func(*descriptor) int16
	determine func(target *descriptor, class, id uint32, asks bool) int32
}

type question struct {
	bundle string
	asks   bool
}

type answer struct {
	done   chan struct{}
	status int
}

// NewAutomation does no I/O.
func NewAutomation(paths Paths) *Automation {
	return &Automation{open: map[question]*answer{}, load: sync.OnceValues(func() (*appleEvents, error) {
		events := &appleEvents{}
		lib := paths.Open("CoreServices")
		lib.Func(&events.describe, "AECreateDesc")
		lib.Func(&events.dispose, "AEDisposeDesc")
		lib.Func(&events.determine, "AEDeterminePermissionToAutomateTarget")
		return events, lib.Err()
	})}
}

// Check never shows a dialog.
func (a *Automation) Check(ctx context.Context, bundle string) (status int, err error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	return a.await(ctx, question{bundle, false})
}

// Request shows a dialog unless the person has answered one before, and waits for them.
func (a *Automation) Request(ctx context.Context, bundle string) (status int, err error) {
	return a.await(ctx, question{bundle, true})
}

func (a *Automation) await(ctx context.Context, q question) (int, error) {
	events, err := a.load()
	if err != nil {
		return 0, err
	}
	pending := a.start(events, q)
	select {
	case <-pending.done:
		return pending.status, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func (a *Automation) start(events *appleEvents, q question) *answer {
	a.mu.Lock()
	defer a.mu.Unlock()
	if pending := a.open[q]; pending != nil {
		return pending
	}
	pending := &answer{done: make(chan struct{})}
	a.open[q] = pending
	go func() {
		pending.status = events.ask(q)
		a.mu.Lock()
		defer a.mu.Unlock()
		delete(a.open, q)
		close(pending.done)
	}()
	return pending
}

func (e *appleEvents) ask(q question) int {
	target := new(descriptor)
	if status := e.describe(typeBundleID, q.bundle, int64(len(q.bundle)), target); status != 0 {
		return int(status)
	}
	defer e.dispose(target)
	return int(e.determine(target, typeWildCard, typeWildCard, q.asks))
}
