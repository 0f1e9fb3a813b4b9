package review

import (
	"context"
	"time"

	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/scene"
)

const loadTimeout = 30 * time.Second

// reloader reads something again for as long as it is in sight, and the less often the more that costs.
type reloader struct {
	// isLive is for what changes by the second, and is cheap to read.
	isLive  bool
	loading bool
	// fresh is set from a read until the next is due.
	fresh bool
	// reads counts them, so that only the last one's timer has an effect.
	reads int
}

// refresh starts read off the loop, if it is due. What read returns is called on the loop.
func (r *reloader) refresh(s scene.Scene, read func(context.Context) (show func())) action.Action {
	if r.loading || r.fresh {
		return nil
	}
	r.loading = true
	r.fresh = true
	r.reads++
	this := r.reads
	least := 2 * time.Second
	times := 30
	switch {
	case r.isLive:
		least = 400 * time.Millisecond
		times = 3
	case time.Since(s.UsedAt) > time.Minute:
		least = 15 * time.Second
		times = 300
	}
	return action.Within(s.Ctx, loadTimeout, func(ctx context.Context) action.Action {
		began := time.Now()
		show := read(ctx)
		return action.Batch{
			action.Change(show),
			action.Change(func() { r.loading = false }),
			action.After(s.Ctx, max(least, time.Since(began)*time.Duration(times)), action.Change(func() { r.fresh = r.fresh && r.reads != this })),
		}
	})
}
