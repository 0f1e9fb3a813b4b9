package host

import (
	"context"
	"slices"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
)

const (
	// newTabWait is how long a browser gets to list the tab that a link has opened.
	newTabWait = time.Second
	newTabPoll = 10 * time.Millisecond
)

// PointForTab sends pointer events that open a tab, and gives that tab to the session. It is needed because the browser
// names no opener for such a tab.
func (c Client) PointForTab(ctx context.Context, tab string, events []driver.PointerEvent, session string) error {
	return c.do(ctx, request{Method: methodPointForTab, Frame: driver.Frame{Tab: tab}, Detail: encode(events), Text: session})
}

func (s *Server) pointForTab(ctx context.Context, r request, events []driver.PointerEvent) error {
	// No other tab of Action's opens meanwhile.
	s.openMu.Lock()
	defer s.openMu.Unlock()
	before, err := s.Browser.Tabs(ctx)
	if err != nil {
		return err
	}
	if err := s.Browser.SendPointer(ctx, r.Frame.Tab, events); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, newTabWait)
	defer cancel()
	var added []driver.Tab
	for len(added) == 0 && wait.Sleep(ctx, newTabPoll) {
		now, _ := s.Browser.Tabs(ctx)
		added = slices.DeleteFunc(now, func(tab driver.Tab) bool {
			return slices.ContainsFunc(before, func(old driver.Tab) bool { return old.ID == tab.ID })
		})
	}
	// If two tabs have appeared, one is the person's, and there is no telling which.
	if len(added) == 1 {
		s.noteOpened(r.Frame.Tab, added[0].ID)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.owners[added[0].ID] = r.Text
	}
	return nil
}

// noteOpened is for a tab whose opener the browser does not name.
func (s *Server) noteOpened(opener, tab string) {
	if keeper, ok := s.Browser.(driver.ByproductKeeper); ok {
		keeper.Byproducts().Opened(opener, tab)
	}
	s.secrets().Opened(opener, tab)
}
