package host

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

var _ driver.Journalist = Client{}

// Journal implements driver.Journalist.
func (c Client) Journal(ctx context.Context, tab string, query surface.JournalQuery) (surface.Journal, error) {
	return ask[surface.Journal](ctx, c, request{Method: methodJournal, Frame: driver.Frame{Tab: tab}, Detail: encode(query)})
}

func (s *Server) journal(ctx context.Context, tab string, query surface.JournalQuery) (surface.Journal, error) {
	journalist, ok := s.Browser.(driver.Journalist)
	if !ok {
		return surface.Journal{}, driver.Unsupported("this browser", "show a page's console and requests").Suggest("Open the page in Chrome or Firefox.")
	}
	return journalist.Journal(ctx, tab, query)
}
