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
	firstPause   = 25 * time.Millisecond
	longestPause = 400 * time.Millisecond
)

// patience is how long a target is looked for.
type patience struct {
	whole time.Duration
	// headStart is how long the first selector still gets once a fallback would do. Nothing tells what is yet to be drawn.
	headStart time.Duration
}

// within leaves half of the time that the caller has for what comes after a head start.
func (p patience) within(ctx context.Context) patience {
	if deadline, limited := ctx.Deadline(); limited {
		p.headStart = min(p.headStart, time.Until(deadline)/2)
	}
	return p
}

var errLate = errors.New("the time ran out")

// poll looks until accept is content or fails. Running out of time is errLate.
// What it says of a fallback counts only after the head start, and never while the page loads.
func (f *finder) poll(ctx context.Context, name string, accept func(found) (bool, error)) (found, error) {
	end := time.Now().Add(f.patience.whole)
	var fallbackSince time.Time
	for pause := firstPause; ; pause = min(pause*3/2, longestPause) {
		hit, err := f.find(ctx, name)
		// A page that is being replaced cannot be read for a moment.
		passing := slices.Contains([]surface.Code{surface.StaleRef, surface.NotActionable, surface.Timeout, surface.AppUnresponsive}, surface.CodeOf(err))
		if err != nil && !passing {
			return hit, err
		}
		content := false
		if err == nil {
			content, err = accept(hit)
		}
		decided := content || err != nil && !passing
		late := !time.Now().Before(end)
		switch {
		case decided && (!hit.fallback || f.hasServed(name, hit)):
			return hit, err
		case decided && late && isLoading(hit):
			return hit, surface.Errorf(surface.Timeout, "only a fallback matches %s (%s), and the page is still loading", name, hit.selector).
				Suggest("The step's timeout allows more time.")
		case !decided || isLoading(hit):
			fallbackSince = time.Time{}
		case late || !fallbackSince.IsZero() && time.Since(fallbackSince) >= f.patience.headStart:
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

// findAll takes no match for an answer at once, as an empty list is one.
func (f *finder) findAll(ctx context.Context, name string) (found, error) {
	hit, err := f.poll(ctx, name, func(found) (bool, error) { return true, nil })
	if errors.Is(err, errLate) {
		err = surface.Errorf(surface.Timeout, "%s could not be read in time", f.scope.Surface).Suggest("Try again once it has loaded.")
	}
	return hit, err
}
