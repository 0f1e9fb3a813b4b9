package cockpit

import (
	"slices"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
)

// slowestDialog is how long after an action a new window still counts as its result.
const slowestDialog = 15 * time.Second

// dialogFollower shows the window that the person's action has opened, and goes back once that has closed.
type dialogFollower struct {
	// opener was acted on at sentAt. known are the surfaces that there were then.
	opener surface.Surface
	sentAt time.Time
	known  []surface.Surface
	// trail is the way from the first window to the dialog that was entered last.
	trail []surface.Surface
}

func (f *dialogFollower) sending(s scene.Scene, on target.Target) {
	if on.View != nil && on.View.Surface.Kind == surface.KindWindow {
		f.opener = on.View.Surface
		f.sentAt = time.Now()
		f.known = slices.Clone(s.Listed.Surfaces)
	}
}

func (f *dialogFollower) listed(s scene.Scene, now []surface.Surface) action.Action {
	shown := s.Shown.Surface
	// A key since the action means that the next may be on its way, and is meant for what is shown.
	isAwaited := shown.ID == f.opener.ID && s.UsedAt.Before(f.sentAt) && time.Since(f.sentAt) < slowestDialog
	if !isAwaited || s.Active != scene.Viewer || s.Mode.InDialog || s.Paused {
		return nil
	}
	opened := slices.DeleteFunc(slices.Clone(now), func(w surface.Surface) bool {
		return !f.opener.SharesProcess(w) || isAmong(f.known, w) || w.Is(surface.NoAccessibility)
	})
	if len(opened) == 1 {
		if !isAmong(f.trail, shown) {
			f.trail = []surface.Surface{shown}
		}
		f.trail = append(f.trail, opened[0])
		return scene.Show{Surface: opened[0]}
	}
	if !isAmong(f.trail, shown) || isAmong(now, shown) {
		return nil
	}
	f.trail = slices.DeleteFunc(f.trail, func(w surface.Surface) bool { return !isAmong(now, w) })
	if len(f.trail) == 0 {
		return nil
	}
	return scene.Show{Surface: f.trail[len(f.trail)-1]}
}

func isAmong(surfaces []surface.Surface, s surface.Surface) bool {
	return slices.ContainsFunc(surfaces, func(other surface.Surface) bool { return other.ID == s.ID })
}
