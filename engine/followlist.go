package engine

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	listPoll        = time.Second
	unavailablePoll = 3 * time.Second
	// followRetry is how long an adapter is polled after it could not follow its surfaces.
	followRetry = time.Minute
)

// FollowSurfaces reports the listing whenever it changes, one call at a time,
// until ctx ends. Each adapter is asked on its own, so a slow one delays no other.
// Pending counts the adapters that have yet to answer for the first time. The surfaces of one that stops answering stay
// in the listing, with a Problem.
//
// It is also what notices that work has ended, so no surface becomes Unseen unless some process calls it.
func (e *Engine) FollowSurfaces(ctx context.Context, report func(listing Listing, pending int)) {
	listers := adaptersThat[lister](e)
	all := &liveListing{engine: e, report: report, parts: make([]*Listing, len(listers)), endings: endings{marks: e.marks}}
	for range listers {
		all.paneChanged = append(all.paneChanged, make(chan struct{}, 1))
	}
	var group sync.WaitGroup
	for i, adapter := range listers {
		group.Go(func() {
			e.followList(ctx, adapter, all.paneChanged[i], func(part Listing) { all.update(ctx, i, part) })
		})
	}
	group.Go(func() { all.followMarks(ctx) })
	group.Wait()
}

// followList reports an adapter's surfaces whenever they have changed. It polls an adapter that cannot tell when that is.
func (e *Engine) followList(ctx context.Context, adapter lister, paneChanged <-chan struct{}, report func(Listing)) {
	var last Listing
	var changed, pollUntil time.Time
	note := func(part Listing) {
		if part.isStalled() {
			part.Surfaces = notResponding(last.Surfaces)
		}
		if changed.IsZero() || !reflect.DeepEqual(part, last) {
			last = part
			changed = time.Now()
			report(part)
		}
	}
	follower, canFollow := adapter.(surface.ListFollower)
	for ctx.Err() == nil {
		acted := e.nextAction()
		if canFollow && time.Now().After(pollUntil) {
			err := e.listen(ctx, follower, func(surfaces []surface.Surface) { note(e.listingOf(adapter, surfaces, nil)) })
			if err == nil || surface.CodeOf(err) == surface.ActionNotSupported {
				pollUntil = time.Now().Add(followRetry)
				continue
			}
			note(e.listingOf(adapter, nil, err))
		} else {
			look, cancel := oneLook(ctx)
			note(e.list(look, adapter))
			cancel()
		}
		awaitListing(ctx, acted, paneChanged, last, changed)
	}
}

// isStalled reports that an adapter's program is still there, and has not answered in time.
func (l Listing) isStalled() bool {
	return slices.ContainsFunc(l.Unavailable, func(gap Gap) bool { return gap.Code.IsLate() })
}

// notResponding keeps surfaces as they last were. If they left the listing, their questions would be news on their return.
func notResponding(surfaces []surface.Surface) []surface.Surface {
	kept := slices.Clone(surfaces)
	for i := range kept {
		kept[i].Problem = "not responding"
	}
	return kept
}

// listen runs a ListFollower until it fails, and tells it of each action.
func (e *Engine) listen(ctx context.Context, follower surface.ListFollower, report func([]surface.Surface)) error {
	// The deadline is hidden, as in oneLook.
	following, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	acted := make(chan struct{}, 1)
	go func() {
		for {
			select {
			case <-following.Done():
				return
			case <-e.nextAction():
				signal(acted)
			}
		}
	}()
	_, err := recovered(func() (struct{}, error) { return struct{}{}, follower.FollowList(following, acted, report) })
	return err
}

// signal merges with a signal that has yet to be taken.
func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

func awaitListing(ctx context.Context, acted, paneChanged <-chan struct{}, part Listing, changed time.Time) {
	if len(part.Unavailable) > 0 {
		wait.Sleep(ctx, wait.UntilBeat(unavailablePoll))
		return
	}
	delay := listPoll
	// What is working may ask something at any moment.
	if !slices.ContainsFunc(part.Surfaces, func(s surface.Surface) bool { return s.Status == surface.StatusWorking }) {
		delay = max(delay, slowedSince(changed).Truncate(listPoll))
	}
	timer := time.NewTimer(wait.UntilBeat(delay))
	defer timer.Stop()
	select {
	case <-ctx.Done():
	case <-timer.C:
	case <-paneChanged:
	case <-acted:
		// An action often opens or closes a surface, a moment later.
		wait.Sleep(ctx, 2*fastPoll)
	}
}

// liveListing joins the adapters' latest reports with the marks.
type liveListing struct {
	engine *Engine
	report func(Listing, int)
	// paneChanged tells each adapter that the pane of one of its surfaces has changed.
	paneChanged []chan struct{}

	mu sync.Mutex
	// parts has nil for an adapter that has yet to answer.
	parts   []*Listing
	endings endings
	// merged is the parts together, and reported is that with the marks.
	merged, reported Listing
	pending          int
}

func (l *liveListing) update(ctx context.Context, at int, part Listing) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	l.wakeGuests(at, part)
	l.parts[at] = &part
	var answered []Listing
	for _, part := range l.parts {
		if part != nil {
			answered = append(answered, *part)
		}
	}
	l.pending = len(l.parts) - len(answered)
	l.merged = merge(answered)
	l.endings.note(l.merged.Surfaces, time.Now())
	l.reported = l.engine.withMarks(l.merged)
	l.report(l.reported, l.pending)
}

// wakeGuests has the editors and agents asked again whose panes have changed in an adapter's new part.
func (l *liveListing) wakeGuests(at int, part Listing) {
	before := l.parts[at]
	for i, other := range l.parts {
		if i == at || other == nil || before == nil {
			continue
		}
		if slices.ContainsFunc(other.Surfaces, func(guest surface.Surface) bool {
			return guest.Pane != "" && !reflect.DeepEqual(before.withID(guest.Pane), part.withID(guest.Pane))
		}) {
			signal(l.paneChanged[i])
		}
	}
}

func (l Listing) withID(id string) *surface.Surface {
	if at := slices.IndexFunc(l.Surfaces, func(s surface.Surface) bool { return s.ID == id }); at >= 0 {
		return &l.Surfaces[at]
	}
	return nil
}

// followMarks notices what other processes have marked.
func (l *liveListing) followMarks(ctx context.Context) {
	var last time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.engine.nextAction():
		case <-time.After(wait.UntilBeat(listPoll)):
		}
		// A folder's time may be too coarse to tell two changes apart.
		if changed := l.engine.marks.Changed(); !changed.Equal(last) || time.Since(changed) < 2*listPoll {
			last = changed
			l.reportMarks(ctx)
		}
	}
}

func (l *liveListing) reportMarks(ctx context.Context) {
	l.mu.Lock()
	defer l.mu.Unlock()
	marked := l.engine.withMarks(l.merged)
	if ctx.Err() == nil && len(marked.Surfaces) > 0 && !reflect.DeepEqual(marked, l.reported) {
		l.reported = marked
		l.report(marked, l.pending)
	}
}
