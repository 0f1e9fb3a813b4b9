package cdp

import (
	"context"
	"fmt"
	"sync"

	"github.com/action-tui/action/browser/internal/driver"
)

// lastWalk is a large document's last observation, which serves again for as long as nothing has changed.
type lastWalk struct {
	mu sync.Mutex
	// state is the page's from just before the walk.
	request, state, text string
}

// walkUnlessStill returns the last walk's text, if the request and the page's state are the same.
func (d *Driver) walkUnlessStill(ctx context.Context, at driver.Frame, request string, walk func() (string, error)) (string, error) {
	last, state := d.stateOf(ctx, at)
	if state == "" {
		return walk()
	}
	last.mu.Lock()
	text := last.text
	isStill := last.request == request && last.state == state
	last.mu.Unlock()
	if isStill {
		return text, nil
	}
	text, err := walk()
	if err == nil {
		last.mu.Lock()
		defer last.mu.Unlock()
		last.request = request
		last.state = state
		last.text = text
	}
	return text, err
}

// stateOf returns "" if it cannot vouch for the page. To the script's account it adds how often Chrome has worked out
// styles and layout, which covers every way in which those can change.
func (d *Driver) stateOf(ctx context.Context, at driver.Frame) (*lastWalk, string) {
	t, w, own, err := d.run(ctx, at, "pageState", "{}")
	if err != nil || own.Result.Value == "" {
		return nil, ""
	}
	var counted struct {
		Metrics []struct {
			Name  string
			Value float64
		}
	}
	// Chrome lets getMetrics overtake other commands, and it has no counts until it is enabled.
	if d.await(ctx, t, d.conn.send(w.session, "Performance.enable", nil), nil) != nil {
		return nil, ""
	}
	if d.await(ctx, t, d.conn.send(w.session, "Performance.getMetrics", nil), &counted) != nil {
		return nil, ""
	}
	var counts []float64
	for _, metric := range counted.Metrics {
		if metric.Name == "LayoutCount" || metric.Name == "RecalcStyleCount" {
			counts = append(counts, metric.Value)
		}
	}
	if len(counts) != 2 {
		return nil, ""
	}
	return w.lastWalk, fmt.Sprint(counts, own.Result.Value)
}
