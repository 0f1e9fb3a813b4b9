package browser

import (
	"context"
	"slices"
	"time"

	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// use is what a point on an element is wanted for.
type use string

const (
	// forSight needs only that the element is not covered.
	forSight use = "sight"
	// forPointer also keeps off the controls inside it.
	forPointer use = "pointer"
	// forPress also keeps as far as it can from what might be one.
	forPress use = "press"
)

// spot asks for a point on an element: the given one, or else the best for the use.
type spot struct {
	use use
	at  *surface.Point
}

// aimAt is aim for a method that points at the element.
func (e *element) aimAt(where spot, more arguments) arguments {
	given := e.aim(more)
	given["use"] = where.use
	if where.at != nil {
		scale := e.frame.screen.scale
		inTop := e.frame.inTop
		given["at"] = page.Point{X: float64(where.at.X) / scale / inTop.ScaleX, Y: float64(where.at.Y) / scale / inTop.ScaleY}
	}
	return given
}

// uncover scrolls the element to where a pointer reaches it.
func (e *element) uncover(ctx context.Context, where spot) (page.Point, error) {
	for range deepestFrame + 2 {
		point, err := e.reach(ctx, where, true)
		if err != nil {
			return page.Point{}, err
		}
		if point != nil {
			return *point, nil
		}
	}
	return page.Point{}, surface.Refusef("stable", "%s is still moving", e)
}

// reach finds where in the top viewport a pointer would reach the element. The point
// is nil if that takes scrolling, and also straight after some.
func (e *element) reach(ctx context.Context, where spot, mayScroll bool) (*page.Point, error) {
	var found struct {
		Points             []page.Point
		Animated, HasParts bool
	}
	err := e.ask(ctx, "reach", e.aimAt(where, arguments{"mayScroll": mayScroll, "framed": e.frame.holder != nil}), &found)
	if err == nil && found.HasParts && where.use != forSight && where.at == nil && !e.listenersNoted {
		e.listenersNoted = true
		// Where the browser cannot show them, the script goes by what it sees.
		if e.frame.driver.NotePressListeners(ctx, e.handle()) == nil {
			return e.reach(ctx, where, mayScroll)
		}
	}
	if err == nil && found.Animated && !mayScroll {
		err = e.checkAtRest(ctx)
	}
	if err != nil {
		return nil, err
	}
	return e.carryOut(ctx, found.Points, mayScroll)
}

// checkAtRest looks again after a few frames, since two reads within one frame see no movement.
func (e *element) checkAtRest(ctx context.Context) error {
	wait.Sleep(ctx, 40*time.Millisecond)
	now, err := e.reread(ctx)
	if err == nil && now.Rect != nil && e.node.Rect != nil && *now.Rect != *e.node.Rect {
		return surface.Refusef("stable", "%s is still moving", e)
	}
	return err
}

// waypoint is the target or a frame around it, and where the target's point is in the same document.
type waypoint struct {
	*element
	at page.Point
}

// carryOut takes points on the element out through its frames, and returns the first that none of their pages covers.
func (e *element) carryOut(ctx context.Context, points []page.Point, mayScroll bool) (*page.Point, error) {
	var way []waypoint
	for at := e; len(points) > 0; at = at.frame.holder {
		if at.frame.holder == nil {
			return &points[0], nil
		}
		way = append(way, waypoint{at, points[0]})
		var found struct {
			Points []page.Point
			Goal   *page.Point
			Stuck  *struct{ Check, Message string }
		}
		holder := at.frame.holder
		if err := holder.ask(ctx, "reachFrame", arguments{"points": points, "mayScroll": mayScroll}, &found); err != nil {
			return nil, err
		}
		if found.Stuck != nil {
			if moved, err := scrollToward(ctx, way, found.Goal); moved || err != nil {
				return nil, err
			}
			return nil, surface.Refusef(found.Stuck.Check, "%s %s", e, found.Stuck.Message)
		}
		points = found.Points
	}
	return nil, nil
}

// scrollToward asks each frame on the way, from the outside in, to move the target to the goal.
func scrollToward(ctx context.Context, way []waypoint, goal *page.Point) (bool, error) {
	for i, step := range slices.Backward(way) {
		if goal == nil {
			break
		}
		var result struct {
			Moved bool
			Goal  *page.Point
		}
		if err := step.ask(ctx, "scrollToward", arguments{"point": step.at, "goal": goal, "isFrame": i > 0}, &result); err != nil || result.Moved {
			return result.Moved, err
		}
		goal = result.Goal
	}
	return false, nil
}
