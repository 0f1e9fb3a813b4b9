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
	return c.do(ctx, request{Method: methodTraverse, Frame: driver.Frame{Tab: tab}, Detail: encode(steps)})
}

// Emulate implements driver.Controller.
func (c Client) Emulate(ctx context.Context, tab string, look driver.Look) error {
	return c.do(ctx, request{Method: methodEmulate, Frame: driver.Frame{Tab: tab}, Detail: encode(look)})
}

// Evaluate implements driver.Controller.
func (c Client) Evaluate(ctx context.Context, tab, script, function string) (string, error) {
	answer, err := c.call(ctx, request{Method: methodEvaluate, Frame: driver.Frame{Tab: tab}, Text: script, Script: function})
	return answer.body, err
}

func (s *Server) control(ctx context.Context, r request) (reply, error) {
	controller, ok := s.Browser.(driver.Controller)
	if !ok {
		return reply{}, driver.Unsupported("this browser", "go back or forward, reload, resize or run a script").Suggest("Open the page in Chrome or Firefox.")
	}
	tab := r.Frame.Tab
	switch r.Method {
	case methodTraverse:
		return given(r, func(steps int) (reply, error) { return reply{}, controller.Traverse(ctx, tab, steps) })
	case methodEmulate:
		return given(r, func(look driver.Look) (reply, error) { return reply{}, controller.Emulate(ctx, tab, look) })
	default:
		return asBody(controller.Evaluate(ctx, tab, r.Text, r.Script))
	}
}
