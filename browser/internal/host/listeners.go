package host

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
)

var _ driver.ListenerFinder = Client{}

// NotePressListeners implements driver.ListenerFinder. It is ActionNotSupported if the browser's driver does not.
func (c Client) NotePressListeners(ctx context.Context, element driver.Element) error {
	return c.do(ctx, request{Method: "noteListeners", Frame: element.Frame, Text: element.JSON})
}

// ListenersAround implements driver.ListenerFinder.
func (c Client) ListenersAround(ctx context.Context, element driver.Element) ([]driver.Listener, error) {
	answer, err := c.call(ctx, request{Method: "listeners", Frame: element.Frame, Text: element.JSON})
	return answer.Listeners, err
}

func (s *Server) listeners(ctx context.Context, method string, element driver.Element) ([]driver.Listener, error) {
	finder, ok := s.Browser.(driver.ListenerFinder)
	if !ok {
		return nil, driver.Unsupported("this browser", "show a page's listeners")
	}
	if method == "noteListeners" {
		return nil, finder.NotePressListeners(ctx, element)
	}
	return finder.ListenersAround(ctx, element)
}
