package recipe

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	firstPause = 25 * time.Millisecond
	maxPause   = 400 * time.Millisecond
)

// timeouts say how long a target is looked for.
type timeouts struct {
	whole time.Duration
	// headStart is how long to go on waiting for the first selector once a fallback matches, since its target may be yet to be drawn.
	headStart time.Duration
}

// within leaves half of the time that the caller has for what comes after a head start.
func (t timeouts) within(ctx context.Context) timeouts {
	if deadline, limited := ctx.Deadline(); limited {
		t.headStart = min(t.headStart, time.Until(deadline)/2)
	}
	return t
}

var errLate = errors.New("the time ran out")

// poll looks for a target until accept returns true or an error. Running out of time is errLate.
// If only a fallback selector matches, that answer must last for the head start, and does not count while the page loads.
func (f *finder) poll(ctx context.Context, name string, accept func(found) (bool, error)) (found, error) {
	end := time.Now().Add(f.timeouts.whole)
	var fallbackSince time.Time
	for pause := firstPause; ; pause = min(pause*3/2, maxPause) {
		hit, err := f.find(ctx, name)
		// A page that is being replaced cannot be read for a moment.
		transient := slices.Contains([]surface.Code{surface.StaleRef, surface.NotActionable, surface.Timeout, surface.AppUnresponsive}, surface.CodeOf(err))
		if err != nil && !transient {
			return hit, err
		}
		accepted := false
		if err == nil {
			accepted, err = accept(hit)
		}
		decided := accepted || err != nil && !transient
		late := !time.Now().Before(end)
		switch {
		case decided && (!hit.fallback || f.hasServed(name, hit)):
			return hit, err
		case decided && late && isLoading(hit):
			return hit, surface.Errorf(surface.Timeout, "only a fallback matches %s (%s), and the page is still loading", name, hit.selector).
				Suggest("The step's timeout allows more time.")
		case !decided || isLoading(hit):
			fallbackSince = time.Time{}
		case late || !fallbackSince.IsZero() && time.Since(fallbackSince) >= f.timeouts.headStart:
			f.served[name] = hit
			return hit, err
		case fallbackSince.IsZero():
			fallbackSince = time.Now()
		}
		if late || !wait.Sleep(ctx, min(pause, time.Until(end))) {
			if errors.Is(ctx.Err(), context.Canceled) {
				return hit, ctx.Err()
			}
			return hit, errLate
		}
		f.view = nil
	}
}

func isLoading(hit found) bool {
	return hit.view.Surface.Kind == surface.KindPage && hit.view.Surface.Status == surface.StatusWorking
}

// hasServed reports that these very nodes have already outlasted a head start.
func (f *finder) hasServed(name string, hit found) bool {
	earlier, served := f.served[name]
	return served && slices.EqualFunc(earlier.nodes, hit.nodes, func(then, now *surface.Node) bool {
		same, _ := counterpart(earlier.view, then, hit.view)
		return same == now
	})
}

// findAll does not wait for a match, since an empty list is an answer too.
func (f *finder) findAll(ctx context.Context, name string) (found, error) {
	hit, err := f.poll(ctx, name, func(found) (bool, error) { return true, nil })
	if errors.Is(err, errLate) {
		err = surface.Errorf(surface.Timeout, "%s could not be read in time", f.scope.Surface).Suggest("Try again once it has loaded.")
	}
	return hit, err
}
