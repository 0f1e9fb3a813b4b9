package browser

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/clock"
	"github.com/action-tui/action/surface"
)

const (
	dragSteps = 8
	// verdictWait bounds the wait for a guard's word, which a page that is being left does not give.
	verdictWait = 700 * time.Millisecond
)

func (e *element) point(ctx context.Context, events ...driver.PointerEvent) error {
	return e.frame.driver.Point(ctx, e.frame.tab.ID, events)
}

func (e *element) hover(ctx context.Context, at *surface.Point) error {
	point, err := e.uncover(ctx, at)
	if err != nil {
		return err
	}
	if err := e.point(ctx, driver.PointerEvent{Point: point}); surface.CodeOf(err) != surface.ActionNotSupported {
		return err
	}
	return e.do(ctx, "makeHover", arguments{"at": e.offset(at)}, nil)
}

func (e *element) click(ctx context.Context, action surface.Action) error {
	point, err := e.uncover(ctx, action.At)
	if err != nil {
		return err
	}
	right := action.Button == surface.RightButton
	// A real right click would leave the browser's own menu open.
	if !e.frame.tab.RealClicks || right {
		var made struct{ Opens string }
		err := e.do(ctx, "makeClick", arguments{"at": e.offset(action.At), "right": right, "double": action.Double}, &made)
		if err == nil && made.Opens != "" {
			err = e.frame.openBehind(ctx, made.Opens)
		}
		return err
	}
	events := []driver.PointerEvent{{Point: point, Press: true, Count: 1}, {Point: point, Release: true, Count: 1}}
	if action.Double {
		events = append(events, driver.PointerEvent{Point: point, Press: true, Count: 2}, driver.PointerEvent{Point: point, Release: true, Count: 2})
	}
	return e.guarded(ctx, point, events)
}

// guarded sends real events that start with a press at the point. They travel apart
// from the script, so a guard in the page stops them if they land on anything else.
func (e *element) guarded(ctx context.Context, point page.Point, events []driver.PointerEvent) error {
	if err := driver.Undelivered(e.point(ctx, driver.PointerEvent{Point: point})); err != nil {
		return err
	}
	var guards []*element
	defer func() {
		for _, guard := range guards {
			guard.verdict(ctx)
		}
	}()
	for at := e; at != nil; at = at.frame.holder {
		if err := at.ask(ctx, "armGuard", arguments{"stopAll": at != e}, nil); err != nil {
			return err
		}
		guards = append(guards, at)
	}
	if err := e.point(ctx, events...); err != nil {
		return err
	}
	for len(guards) > 0 {
		verdict := guards[0].verdict(ctx)
		if guards = guards[1:]; verdict == "stopped" {
			return surface.Refusef("stable", "%s moved or changed as it was pressed", e)
		} else if verdict != "none" {
			return nil
		}
	}
	return surface.Errorf(surface.ActionFailed, "the page did not confirm the press on %s", e).After(surface.Uncertain).Suggest("Take a new snapshot.")
}

// verdict disarms a guard, and returns "passed", "stopped" or "none". It is empty if the
// guard cannot be asked, as after a press that got through and led to another page.
func (e *element) verdict(ctx context.Context) string {
	var result struct{ Verdict string }
	briefly, cancel := context.WithTimeout(ctx, verdictWait)
	defer cancel()
	if surface.CodeOf(e.do(briefly, "disarmGuard", nil, &result)) != surface.AppUnresponsive {
		return result.Verdict
	}
	// A page that is only busy may have stopped the press, so it is waited for.
	if tab, _ := e.frame.driver.Tab(ctx, e.frame.tab.ID, 0); !tab.Loading &&
		surface.CodeOf(e.do(ctx, "disarmGuard", nil, &result)) == surface.AppUnresponsive {
		return "none"
	}
	return result.Verdict
}

func (e *element) drag(ctx context.Context, action surface.Action, to *element) (surface.Outcome, error) {
	if to.frame != e.frame {
		return surface.Outcome{}, driver.Unsupported("a drag", "go from one frame to another")
	}
	from, err := e.uncover(ctx, action.At)
	if err != nil {
		return surface.Outcome{}, err
	}
	var result struct {
		Made    bool
		Dropped *bool
	}
	err = e.do(ctx, "makeDrag", arguments{
		"from": e.aim(arguments{"at": e.offset(action.At)}), "to": to.aim(arguments{"at": to.offset(action.To)}), "hasRealPointer": e.frame.tab.RealClicks,
	}, &result)
	switch {
	case err != nil || result.Made && result.Dropped == nil:
		return surface.Outcome{}, err
	case result.Made && *result.Dropped:
		return seen("the destination took the drop"), nil
	case result.Made:
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "%s did not take the drop", to).After(surface.Delivered)
	}
	end, err := to.reach(ctx, action.To, false)
	if err != nil {
		return surface.Outcome{}, err
	}
	if end == nil {
		return surface.Outcome{}, surface.Refusef("visible", "%s and its destination cannot both be seen at once", e)
	}
	events := []driver.PointerEvent{{Point: from, Press: true, Count: 1}}
	var at page.Point
	for step := 1.0; step <= dragSteps; step++ {
		at = page.Point{X: from.X + (end.X-from.X)*step/dragSteps, Y: from.Y + (end.Y-from.Y)*step/dragSteps}
		events = append(events, driver.PointerEvent{Point: at})
	}
	return surface.Outcome{}, e.guarded(ctx, from, append(events, driver.PointerEvent{Point: at, Release: true, Count: 1}))
}

// checkAtRest looks again after a few frames, since two reads within one frame see no movement.
func (e *element) checkAtRest(ctx context.Context) error {
	clock.Pause(ctx, 40*time.Millisecond)
	now, err := e.reread(ctx)
	if err == nil && now.Rect != nil && e.node.Rect != nil && *now.Rect != *e.node.Rect {
		return surface.Refusef("stable", "%s is still moving", e)
	}
	return err
}
