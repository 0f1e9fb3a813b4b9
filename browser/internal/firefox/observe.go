package firefox

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
)

//go:embed listeners.js
var listenersScript string

type sharedNode struct{ SharedID string }

// observe runs the script's method of that name, and shows it the closed shadow roots.
func (b *browser) observe(ctx context.Context, at driver.Frame, request string) (string, error) {
	call := func(method string) (string, error) { return b.Call(ctx, at, method, request) }
	return page.ObserveProbing(call, func() (bool, error) { return b.noteClosedRoots(ctx, at) })
}

func (b *browser) noteClosedRoots(ctx context.Context, at driver.Frame) (found bool, err error) {
	t, result, err := b.run(ctx, at, "takeSuspectedHosts", "{}", "")
	var hosts []struct {
		Value struct{ ShadowRoot *sharedNode }
	}
	if err != nil || json.Unmarshal(result.Value, &hosts) != nil {
		return false, err
	}
	call := invocation{function: "(...roots) => " + slot + `?.("noteClosedRoots", "{}", ...roots)`}
	for _, host := range hosts {
		if root := host.Value.ShadowRoot; root != nil {
			call.arguments = append(call.arguments, *root)
		}
	}
	if len(call.arguments) == 0 {
		return false, nil
	}
	_, err = b.evaluate(ctx, t, cmp.Or(at.ID, t.context), call)
	return true, err
}
