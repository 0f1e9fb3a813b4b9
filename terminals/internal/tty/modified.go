package tty

import (
	"context"
	"os"
	"time"
)

// watchModified polls a file's modification time, which is far cheaper than
// asking tmux. It serves where the kernel sends no events for terminals.
func watchModified(ctx context.Context, path string) (<-chan struct{}, error) {
	last, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	signals := make(chan struct{}, 1)
	go func() {
		defer close(signals)
		ticker := time.NewTicker(100 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			now, err := os.Stat(path)
			if err != nil {
				return
			}
			if !now.ModTime().Equal(last.ModTime()) && len(signals) == 0 {
				signals <- struct{}{}
			}
			last = now
		}
	}()
	return signals, nil
}
