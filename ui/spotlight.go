package ui

import (
	"context"
	"fmt"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// spotlightRest keeps a cursor that is passing over targets from outlining each one.
	spotlightRest = 60 * time.Millisecond
	// attention is how long after a key the person is taken to be looking at the selection.
	attention = 8 * time.Second
)

// spotlight has the wiring's Outline mark the selection on the screen. The cockpit
// stays open all day, so the mark goes when the person stops using it.
type spotlight struct {
	outline func(context.Context, *engine.View, *surface.Node)
	// on is the selection and place that were last outlined, until the time given.
	on    string
	until time.Time
	stop  func()
}

// selection returns what the details are about.
func (c *cockpit) selection() (subject, bool) {
	v := c.viewer
	switch {
	case v.document == nil:
		return subject{}, false
	case v.selected == nil || c.active == surfacesPanel:
		return subject{v.view, v.view.Tree}, true
	default:
		return subject{v.view, v.selected}, true
	}
}

// identity is the same for a node in every view of its surface.
func (s subject) identity() string {
	if s.isRoot() {
		return s.view.Surface.ID
	}
	return s.view.Surface.ID + " " + s.view.Key(s.node)
}

func (c *cockpit) attended() bool { return time.Since(c.usedAt) < attention }

func (c *cockpit) aimSpotlight() {
	light := &c.spotlight
	if light.outline == nil {
		return
	}
	var on string
	s, ok := c.selection()
	_, isTyping := c.mode.(*typing)
	// A target that has gone must not seem to have become its window.
	gone := c.active != surfacesPanel && c.viewer.selected == nil && c.viewer.pin != nil
	if ok && !isTyping && !gone && c.attended() {
		on = fmt.Sprint(s.identity(), s.node.Rect, s.node.Is(surface.StateHidden), s.node.Is(surface.StateOffscreen))
	}
	if on == light.on && time.Now().Before(light.until) {
		return
	}
	if light.stop != nil {
		light.stop()
	}
	if light.on, light.until = on, c.usedAt.Add(attention); on == "" {
		return
	}
	ctx, stop := context.WithDeadline(c.ctx, light.until)
	light.stop = stop
	outline := light.outline
	c.background(ctx, func(func(reply)) {
		if wait.Sleep(ctx, spotlightRest) {
			outline(ctx, s.view, s.node)
		}
	})
}
