package browser

import (
	"context"
	"slices"

	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

// offset gives the script a point on the element.
func (e *element) offset(at *surface.Point) *page.Point {
	if at == nil {
		return nil
	}
	scale, inTop := e.frame.screen.scale, e.frame.inTop
	return &page.Point{X: float64(at.X) / scale / inTop.ScaleX, Y: float64(at.Y) / scale / inTop.ScaleY}
}

// uncover scrolls the element to where a pointer reaches it.
func (e *element) uncover(ctx context.Context, at *surface.Point) (page.Point, error) {
	for range deepestFrame + 2 {
		point, err := e.reach(ctx, at, true)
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
func (e *element) reach(ctx context.Context, at *surface.Point, mayScroll bool) (*page.Point, error) {
	var found struct {
		Points   []page.Point
		Animated bool
	}
	err := e.ask(ctx, "reach", arguments{"at": e.offset(at), "mayScroll": mayScroll, "framed": e.frame.holder != nil}, &found)
	if err == nil && found.Animated && !mayScroll {
		err = e.checkAtRest(ctx)
	}
	if err != nil {
		return nil, err
	}
	return e.carryOut(ctx, found.Points, mayScroll)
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
