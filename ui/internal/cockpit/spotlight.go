package cockpit

import (
	"context"
	"fmt"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/scene"
)

// spotlightDelay keeps a cursor that is passing over targets from outlining each one.
const spotlightDelay = 60 * time.Millisecond

// spotlight has Options.Outline mark the selection on the screen. The cockpit
// stays open all day, so the mark goes when the person stops using it.
type spotlight struct {
	outline func(context.Context, *engine.View, *surface.Node)
	// on is the selection and place that were last outlined, until the time given.
	on    string
	until time.Time
	stop  func()
}

func (l *spotlight) aim(s scene.Scene) action.Action {
	if l.outline == nil {
		return nil
	}
	var on string
	t, ok := s.Focused()
	if ok && s.Mode.TypingInto == "" && !s.SelectionIsGone() && s.Attended() {
		on = fmt.Sprint(t.Identity(), t.Node.Rect, t.Node.Is(surface.StateHidden), t.Node.Is(surface.StateOffscreen))
	}
	if on == l.on && time.Now().Before(l.until) {
		return nil
	}
	if l.stop != nil {
		l.stop()
	}
	l.on = on
	l.until = s.UsedAt.Add(scene.Attention)
	if on == "" {
		return nil
	}
	ctx, stop := context.WithDeadline(s.Ctx, l.until)
	l.stop = stop
	return action.Stream{Ctx: ctx, Work: func(func(action.Action)) {
		if wait.Sleep(ctx, spotlightDelay) {
			l.outline(ctx, t.View, t.Node)
		}
	}}
}
