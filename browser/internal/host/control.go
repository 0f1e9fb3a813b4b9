package host

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
)

const (
	methodTraverse method = "traverse"
	methodEmulate  method = "emulate"
	methodEvaluate method = "evaluate"
)

var _ driver.Controller = Client{}

// Traverse implements driver.Controller.
func (c Client) Traverse(ctx context.Context, tab string, steps int) error {
	return c.do(ctx, request{Method: methodTraverse, Frame: driver.Frame{Tab: tab}, Steps: steps})
}

// Emulate implements driver.Controller.
func (c Client) Emulate(ctx context.Context, tab string, look driver.Look) error {
	return c.do(ctx, request{Method: methodEmulate, Frame: driver.Frame{Tab: tab}, Look: look})
}

// Evaluate implements driver.Controller.
func (c Client) Evaluate(ctx context.Context, tab, script, function string) (string, error) {
	answer, err := c.call(ctx, request{Method: methodEvaluate, Frame: driver.Frame{Tab: tab}, Text: script, Script: function})
	return answer.body, err
}

func (s *Server) control(ctx context.Context, r request) (string, error) {
	controller, ok := s.Browser.(driver.Controller)
	if !ok {
		return "", driver.Unsupported("this browser", "go back or forward, reload, resize or run a script").Suggest("Open the page in Chrome or Firefox.")
	}
	switch r.Method {
	case methodTraverse:
		return "", controller.Traverse(ctx, r.Frame.Tab, r.Steps)
	case methodEmulate:
		return "", controller.Emulate(ctx, r.Frame.Tab, r.Look)
	default:
		return controller.Evaluate(ctx, r.Frame.Tab, r.Text, r.Script)
	}
}
