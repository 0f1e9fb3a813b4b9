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

// PointForTab sends pointer events that open a tab, and gives that to the session. The browser names no opener for it.
func (c Client) PointForTab(ctx context.Context, tab string, events []driver.PointerEvent, session string) error {
	return c.do(ctx, request{Method: "pointForTab", Frame: driver.Frame{Tab: tab}, Events: events, Text: session})
}

func (s *Server) pointForTab(ctx context.Context, r request) error {
	// No other tab of Action's opens meanwhile.
	s.gate.Lock()
	defer s.gate.Unlock()
	before, err := s.Browser.Tabs(ctx)
	if err != nil {
		return err
	}
	if err := s.Browser.Point(ctx, r.Frame.Tab, r.Events); err != nil {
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
	// Of two, one is the person's.
	if len(added) == 1 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.owners[added[0].ID] = r.Text
	}
	return nil
}
