package browser

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

var _ surface.Journalist = (*adapter)(nil)

// Journal implements surface.Journalist.
func (a *adapter) Journal(ctx context.Context, s surface.Surface, query surface.JournalQuery) (surface.Journal, error) {
	client, tab := a.locate(s.ID)
	journal, err := client.Journal(ctx, tab, query)
	return journal, driver.Undelivered(err)
}
