package macos

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/surface"
)

const (
	// pageShare leaves a little of the last page in view.
	pageShare = 0.9
	// maxPages bounds the way to the end of a view that only turns pages.
	maxPages = 1000
)

// viewport is a scroll area, in points. Each pair is horizontal, then vertical.
type viewport struct {
	origin, size [2]float64
	// offset is how far the content has moved, and reach how far it can.
	offset, reach [2]float64
	bars          [2]*axapi.Element
}

func axes(r mac.Rect) (origin, size [2]float64) { return [2]float64{r.X, r.Y}, [2]float64{r.W, r.H} }

// viewport measures the content itself, since a scrollbar can take a value and move nothing.
func (n *node) viewport(ctx context.Context) (viewport, error) {
	values, err := n.element.Read(ctx, "AXPosition", "AXSize", "AXChildren", "AXContentSize", "AXHorizontalScrollBar", "AXVerticalScrollBar")
	v := viewport{bars: [2]*axapi.Element{values.Element("AXHorizontalScrollBar"), values.Element("AXVerticalScrollBar")}}
	frame, _ := values.Frame()
	v.origin, v.size = axes(frame)
	low := v.origin
	high := v.origin
	for _, child := range values.Elements("AXChildren") {
		if child.Is(v.bars[0]) || child.Is(v.bars[1]) {
			continue
		}
		inner, err := child.Read(ctx, "AXPosition", "AXSize")
		if unlessGone(err) != nil {
			return v, err
		}
		if frame, ok := inner.Frame(); ok {
			origin, size := axes(frame)
			for axis := range 2 {
				low[axis] = min(low[axis], origin[axis])
				high[axis] = max(high[axis], origin[axis]+size[axis])
			}
		}
	}
	// A lazy list has children for only part of its length.
	whole, _ := values["AXContentSize"].(mac.Point)
	for axis, length := range [2]float64{whole.X, whole.Y} {
		v.offset[axis] = v.origin[axis] - low[axis]
		v.reach[axis] = max(high[axis]-low[axis], length) - v.size[axis]
	}
	return v, err
}

// move scrolls one axis by a distance through its scrollbar. It is false if there is no bar to set.
func (n *node) move(ctx context.Context, v viewport, axis int, distance float64) (bool, error) {
	bar := v.bars[axis]
	if bar == nil || v.reach[axis] <= 0 {
		return false, nil
	}
	settable, err := bar.Settable(ctx, "AXValue")
	values, readErr := bar.Read(ctx, "AXValue")
	position, known := values.Number("AXValue")
	err = cmp.Or(err, readErr)
	if err != nil || !settable || !known {
		return false, n.window.app.failure(err)
	}
	return true, n.scrollResult(ctx, bar.Set(ctx, "AXValue", max(0, min(position+distance/v.reach[axis], 1))))
}

// scrollResult ignores most error codes, since a scroll can work and still report one. The adapter checks what moved.
func (n *node) scrollResult(ctx context.Context, err error) error {
	if axapi.MeansAbsent(err) {
		return nil
	}
	return n.window.app.resultOf(ctx, err, func(context.Context) bool { return false })
}

func (n *node) scroll(ctx context.Context, direction surface.Direction, pages float64) error {
	v, err := n.viewport(ctx)
	if err != nil {
		return n.window.app.failure(err)
	}
	axis := 1
	sign := 1.0
	way := "Down"
	switch direction {
	case surface.Up, surface.Top:
		sign = -1
		way = "Up"
	case surface.Left:
		axis = 0
		sign = -1
		way = "Left"
	case surface.Right:
		axis = 0
		way = "Right"
	default:
	}
	if direction == surface.Top || direction == surface.Bottom {
		pages = math.Inf(1)
	}
	if moved, err := n.move(ctx, v, axis, sign*pages*pageShare*max(v.size[axis], 1)); moved || err != nil {
		return err
	}
	action := "AXScroll" + way + "ByPage"
	switch {
	case n.hasAction(action):
		return n.turnPages(ctx, v, action, int(math.Ceil(min(pages, maxPages))))
	case v.reach[axis] <= 0:
		return nil
	}
	return notOffered("scroll " + strings.ToLower(way))
}

func (n *node) turnPages(ctx context.Context, v viewport, action string, count int) error {
	for turned := range count {
		if err := n.scrollResult(ctx, n.element.Perform(ctx, action)); err != nil && turned > 0 {
			return surface.AsError(err).After(surface.Uncertain)
		} else if err != nil {
			return err
		}
		before := v.offset
		v, _ = n.viewport(ctx)
		if v.offset == before || v.size == [2]float64{} {
			break
		}
	}
	return nil
}

// reveal centres the node by the scrollbars, unless the app has an action for it.
func (n *node) reveal(ctx context.Context) error {
	a := n.window.app
	if listed, _ := n.element.Actions(ctx); slices.Contains(listed, "AXScrollToVisible") {
		return n.scrollResult(ctx, n.element.Perform(ctx, "AXScrollToVisible"))
	}
	values, err := n.element.Read(ctx, "AXPosition", "AXSize")
	frame, placed := values.Frame()
	if err != nil || !placed || n.parent == nil || n.parent.scroller == nil {
		return cmp.Or(a.failure(err), notOffered("scroll to"))
	}
	v, err := n.parent.scroller.viewport(ctx)
	if err != nil {
		return a.failure(err)
	}
	origin, size := axes(frame)
	sent := false
	for axis := range 2 {
		if from := origin[axis] - v.origin[axis]; from+size[axis] <= 0 || from >= v.size[axis] {
			moved, err := n.move(ctx, v, axis, from+(size[axis]-v.size[axis])/2)
			if err != nil && sent {
				return surface.AsError(err).After(surface.Uncertain)
			} else if err != nil {
				return err
			}
			sent = sent || moved
		}
	}
	if !sent {
		return notOffered("scroll to")
	}
	return nil
}
