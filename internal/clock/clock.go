// Package clock waits without outliving a context.
package clock

import (
	"context"
	"time"
)

// Pause reports whether ctx is still live after the wait.
func Pause(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}
