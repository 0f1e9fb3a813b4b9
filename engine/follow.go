package engine

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// A surface that has changed unannounced is polled at fastPoll for fastPeriod.
	fastPoll   = 100 * time.Millisecond
	fastPeriod = 3 * time.Second
	idlePoll   = time.Second
	// watchedPoll is for a surface whose adapter signals its changes, in case one is missed.
	watchedPoll = time.Second
	// shortestRest limits the rate of reads for a surface that never stops changing.
	shortestRest = 30 * time.Millisecond
	lookTimeout  = 10 * time.Second
	// What has long been quiet is looked at less often, down to restingPoll.
	restingPoll = 3 * time.Second
	// listedPoll is for a quiet surface whose adapter also follows it for the listing.
	listedPoll = 30 * time.Second
)

// Follow reports the surface with this id now and whenever it changes, until ctx ends.
// A failure is reported once, and following goes on. Views come prepared.
func (e *Engine) Follow(ctx context.Context, id string, options surface.ObserveOptions, report func(*View, error)) {
	options.Followed = true
	var last *View
	var lastFailure string
	var signals <-chan struct{}
	var fastUntil, changed time.Time
	stopWatching := func() {}
	defer func() { stopWatching() }()
	for signalled := true; ; {
		acted := e.nextAction()
		began := time.Now()
		listed := e.followed(id)
		view, err := e.look(ctx, id, options)
		cost := time.Since(began)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			if err.Error() != lastFailure {
				report(nil, err)
			}
			last = nil
			lastFailure = err.Error()
		case last == nil || !sameView(last, view):
			if last == nil || last.place() != view.place() {
				stopWatching()
				signals, stopWatching = watch(ctx, view)
				// What changed before the watch began is caught by one early look.
				fastUntil = time.Now().Add(fastPoll)
			} else if !signalled {
				fastUntil = time.Now().Add(fastPeriod)
			}
			view.Prepare()
			view.noteTicks(last)
			report(view, nil)
			last = view
			lastFailure = ""
			changed = time.Now()
		}
		if !wait.Sleep(ctx, max(shortestRest, min(cost, idlePoll))) {
			return
		}
		delay := pollDelay(time.Now().Add(-shortestRest).Before(fastUntil), signals != nil, changed, cost, err)
		waiting, stopWaiting := context.WithCancel(ctx)
		if signals == nil || err != nil || time.Since(changed) < fastPeriod || time.Now().Before(fastUntil) {
			listed = nil
		}
		select {
		case <-ctx.Done():
		case <-acted:
			signalled = false
		case _, open := <-signals:
			signalled = true
			if !open {
				signals = nil
			}
			// A signal can come before its change shows, so one more look follows.
			fastUntil = later(fastUntil, time.Now().Add(fastPoll))
		case <-e.nextPoll(waiting, delay, listed):
			signalled = false
		}
		stopWaiting()
	}
}

// followed returns what an adapter that is following its surfaces last said of this one, or nil.
func (e *Engine) followed(id string) *surface.Surface {
	follower, ok := e.owner(id).(surface.ListFollower)
	if !ok {
		return nil
	}
	surfaces, _ := follower.Followed()
	return Listing{Surfaces: surfaces}.withID(id)
}

// nextPoll is closed after the delay. If listed is set, that is put off for as long as the listing says the same.
func (e *Engine) nextPoll(ctx context.Context, delay time.Duration, listed *surface.Surface) <-chan struct{} {
	due := make(chan struct{})
	go func() {
		defer close(due)
		if listed == nil {
			wait.Sleep(ctx, delay)
			return
		}
		for began := time.Now(); time.Since(began) < listedPoll; {
			if !wait.Sleep(ctx, wait.UntilBeat(listPoll)) || !reflect.DeepEqual(listed, e.followed(listed.ID)) {
				return
			}
		}
	}()
	return due
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// pollDelay keeps polling to a small share of a core, however costly the surface is to read.
func pollDelay(fast, watched bool, changed time.Time, cost time.Duration, err error) time.Duration {
	switch {
	case err != nil:
		return idlePoll
	case fast:
		return max(fastPoll-shortestRest, 3*cost)
	case watched:
		return max(watchedPoll, slowedSince(changed), 100*min(cost, 100*time.Millisecond))
	default:
		return max(idlePoll/2, 20*min(cost, 250*time.Millisecond))
	}
}

func slowedSince(changed time.Time) time.Duration { return min(time.Since(changed)/4, restingPoll) }

func (e *Engine) look(ctx context.Context, id string, options surface.ObserveOptions) (*View, error) {
	ctx, cancel := oneLook(ctx)
	defer cancel()
	return e.Observe(ctx, id, options)
}

// oneLook hides the follower's deadline. An adapter gives up just before one, which would be reported as its failure.
func oneLook(ctx context.Context) (context.Context, context.CancelFunc) {
	look, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookTimeout)
	stop := context.AfterFunc(ctx, cancel)
	return look, func() { stop(); cancel() }
}

func watch(ctx context.Context, view *View) (<-chan struct{}, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if watcher, ok := view.adapter.(surface.Watcher); ok {
		if signals, err := watcher.Watch(ctx, view.Surface); err == nil {
			return signals, cancel
		}
	}
	return nil, cancel
}

func sameView(a, b *View) bool {
	return reflect.DeepEqual(a.Surface, b.Surface) && reflect.DeepEqual(a.Screen, b.Screen) && reflect.DeepEqual(a.Request, b.Request) &&
		(a.Document == nil || b.Document != nil && a.Document.Digest == b.Document.Digest) &&
		slices.EqualFunc(a.entries, b.entries, func(x, y entry) bool {
			m := x.node
			n := y.node
			return x.parent == y.parent && m.Role == n.Role && m.Name == n.Name && m.Value == n.Value && m.Handle == n.Handle &&
				m.Meaning == n.Meaning && m.Formula == n.Formula &&
				slices.Equal(m.States, n.States) && slices.Equal(m.Actions, n.Actions) &&
				(m.Rect == n.Rect || m.Rect != nil && n.Rect != nil && *m.Rect == *n.Rect)
		})
}

func (e *Engine) nextAction() <-chan struct{} {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.acted
}

func (e *Engine) wakeFollowers() {
	e.mu.Lock()
	defer e.mu.Unlock()
	close(e.acted)
	e.acted = make(chan struct{})
}
