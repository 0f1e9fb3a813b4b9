package driver

import (
	"context"
	"time"
)

// RequestWatcher is a Driver that can see the requests that a page's scripts make.
type RequestWatcher interface {
	// WatchRequests comes before input to a frame.
	WatchRequests(ctx context.Context, at Frame) error
	// AwaitRequests waits until the server has answered those made since, but no longer than wait.
	AwaitRequests(ctx context.Context, at Frame, wait time.Duration) (Requests, error)
}

// Requests counts what a page has asked for since the watch began, and how many of those are still unanswered.
type Requests struct{ Made, Open int }
