package cockpit

import (
	"context"
	"image"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/scene"
)

// fitDelay lets a window that is being dragged come to rest.
const fitDelay = 60 * time.Millisecond

// fitter tells Options.Fit how much room the shown surface has.
type fitter struct {
	tell func(id string, cols, rows int)
	// id and size are what it was last told.
	id     string
	size   image.Point
	cancel func()
}

func (f *fitter) fit(s scene.Scene) action.Action {
	id := s.Shown.Surface.ID
	// The viewer keeps a column on each side for its cursor and its scrollbar.
	size := image.Pt(max(s.ViewerSize.X-2, 0), s.ViewerSize.Y)
	if f.tell == nil || !s.Shown.Exists() || s.ViewerSize.X == 0 || f.id == id && f.size == size {
		return nil
	}
	if f.cancel != nil {
		f.cancel()
	}
	ctx, cancel := context.WithCancel(s.Ctx)
	tell := f.tell
	*f = fitter{tell: tell, id: id, size: size, cancel: cancel}
	return action.Stream{Ctx: ctx, Work: func(func(action.Action)) {
		if wait.Sleep(ctx, fitDelay) {
			tell(id, size.X, size.Y)
		}
	}}
}
