package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// untilSignal ends the context at a signal. Listening costs two threads, a twentieth of a quick
// read, so a read begins to listen only once it has turned out slow. Until then it has nothing to undo.
func untilSignal(ctx context.Context, isRead bool) (context.Context, context.CancelFunc) {
	const quickRead = 20 * time.Millisecond
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
	if !isRead {
		return signal.NotifyContext(ctx, signals...)
	}
	ctx, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(quickRead, func() {
		heard := make(chan os.Signal, 1)
		signal.Notify(heard, signals...)
		select {
		case <-heard:
			cancel()
		case <-ctx.Done():
		}
	})
	return ctx, func() { timer.Stop(); cancel() }
}
