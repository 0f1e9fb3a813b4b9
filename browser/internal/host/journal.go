package host

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

var _ driver.Journalist = Client{}

// Journal implements driver.Journalist.
func (c Client) Journal(ctx context.Context, tab string, query surface.JournalQuery) (surface.Journal, error) {
	answer, err := c.call(ctx, request{Method: methodJournal, Frame: driver.Frame{Tab: tab}, Query: query})
	return answer.Journal, err
}

func (s *Server) journal(ctx context.Context, r request) (surface.Journal, error) {
	journalist, ok := s.Browser.(driver.Journalist)
	if !ok {
		return surface.Journal{}, driver.Unsupported("this browser", "show a page's console and requests").Suggest("Open the page in Chrome or Firefox.")
	}
	return journalist.Journal(ctx, r.Frame.Tab, r.Query)
}
