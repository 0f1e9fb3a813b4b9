package ui

import (
	"context"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/ui/internal/canvas"
)

// fitRest lets a window that is being dragged come to rest.
const fitRest = 60 * time.Millisecond

// fitter tells Options.Fit how much room the shown surface has.
type fitter struct {
	tell       func(id string, cols, rows int)
	id         string
	cols, rows int
	cancel     func()
}

func (c *cockpit) fitViewer(area canvas.Canvas) {
	last, id, inner := c.fitter, c.viewer.surface.ID, area.Inset(1, 1)
	if last.tell == nil || !c.viewer.real() || last.id == id && last.cols == inner.W && last.rows == inner.H {
		return
	}
	if last.cancel != nil {
		last.cancel()
	}
	ctx, cancel := context.WithCancel(c.ctx)
	c.fitter = fitter{last.tell, id, inner.W, inner.H, cancel}
	c.background(ctx, func(func(reply)) {
		if wait.Sleep(ctx, fitRest) {
			last.tell(id, inner.W, inner.H)
		}
	})
}
