package host

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
)

var _ driver.RequestWatcher = Client{}

// WatchRequests implements driver.RequestWatcher. It is ActionNotSupported if the browser's driver does not.
func (c Client) WatchRequests(ctx context.Context, at driver.Frame) error {
	return c.do(ctx, request{Method: "watchRequests", Frame: at})
}

// AwaitRequests implements driver.RequestWatcher.
func (c Client) AwaitRequests(ctx context.Context, at driver.Frame, wait time.Duration) (driver.Requests, error) {
	answer, err := c.call(ctx, request{Method: "awaitRequests", Frame: at, Settle: wait})
	return answer.Requests, err
}

func (s *Server) requests(ctx context.Context, r request) (driver.Requests, error) {
	watcher, ok := s.Browser.(driver.RequestWatcher)
	if !ok {
		return driver.Requests{}, driver.Unsupported("this browser", "show a page's requests")
	}
	if r.Method == "watchRequests" {
		return driver.Requests{}, watcher.WatchRequests(ctx, r.Frame)
	}
	return watcher.AwaitRequests(ctx, r.Frame, r.Settle)
}
