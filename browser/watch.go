package browser

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// Watch implements surface.Watcher. The page itself says when it changes.
func (a *adapter) Watch(ctx context.Context, s surface.Surface) (<-chan struct{}, error) {
	client, tab := a.locate(s.ID)
	signals := make(chan struct{}, 1)
	go func() {
		top := &frame{view: &view{driver: client, tab: driver.Tab{ID: tab}}}
		root := element{frame: top, node: &surface.Node{}}
		for pause := time.Duration(0); wait.Sleep(ctx, pause); {
			var now struct{ Version int }
			pause = 50 * time.Millisecond
			if err := root.do(ctx, "awaitChange", arguments{"patience": changeTimeout.Milliseconds()}, &now); err != nil {
				pause = 500 * time.Millisecond
			}
			if now.Version != top.Version && len(signals) == 0 {
				signals <- struct{}{}
			}
			top.Version = now.Version
		}
	}()
	return signals, nil
}
