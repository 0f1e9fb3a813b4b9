package engine

import (
	"context"
	"errors"
	"time"
)

const (
	defaultActTimeout = 2 * time.Second
	retryPause        = 40 * time.Millisecond
	// The timeout ends the waiting. A look that has begun, and then a delivery,
	// may run this much longer, so that neither is cut off half done.
	lookGrace     = 400 * time.Millisecond
	deliveryGrace = 900 * time.Millisecond
)

func withDefaultTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, limited := ctx.Deadline(); limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, defaultActTimeout)
}

func timeLeft(ctx context.Context) time.Duration {
	deadline, _ := ctx.Deadline()
	return time.Until(deadline)
}

// extend outlives ctx's deadline by the grace, but not its cancellation.
func extend(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline()
	extended, cancel := context.WithDeadline(context.WithoutCancel(ctx), deadline.Add(grace))
	stop := context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			cancel()
		}
	})
	return extended, func() { stop(); cancel() }
}
