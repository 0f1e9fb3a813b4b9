package browser

import (
	"context"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

func (e *element) drag(ctx context.Context, action surface.Action, to *element) (surface.Outcome, error) {
	start := spot{forPointer, action.At}
	finish := spot{forPointer, action.To}
	from, err := e.scrollIntoReach(ctx, start)
	if err != nil {
		return surface.Outcome{}, err
	}
	end, err := to.reach(ctx, finish, false)
	if err != nil {
		return surface.Outcome{}, err
	}
	if end == nil {
		return surface.Outcome{}, surface.Refusef("visible", "%s and its destination cannot both be seen at once", e)
	}
	var report pressReport
	destination := to.aimAt(finish, nil)
	err = e.movePointerTo(ctx, from)
	if err == nil {
		guard := e.aimAt(start, arguments{"drag": arguments{"to": destination, "byScript": !e.frame.tab.RealDrops}})
		report, err = e.pressGuarded(ctx, guard, dragEvents(from, *end))
	}
	if isUnsupported(err) {
		err = e.do(ctx, "makeDrag", arguments{"from": e.aimAt(start, nil), "to": destination}, &report)
	}
	switch {
	case err != nil || report.Dropped == nil:
		return surface.Outcome{}, err
	case *report.Dropped:
		return verified("the destination took the drop"), nil
	default:
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "%s did not take the drop", to).After(surface.Delivered)
	}
}

func dragEvents(from, to page.Point) []driver.PointerEvent {
	events := []driver.PointerEvent{{Point: from, Press: true, Count: 1}}
	for step := 1.0; step <= dragSteps; step++ {
		at := page.Point{X: from.X + (to.X-from.X)*step/dragSteps, Y: from.Y + (to.Y-from.Y)*step/dragSteps}
		events = append(events, driver.PointerEvent{Point: at})
	}
	// A drop zone learns of the pointer at one move, and accepts it at the next.
	beside := page.Point{X: to.X + 1, Y: to.Y}
	return append(events, driver.PointerEvent{Point: beside}, driver.PointerEvent{Point: to}, driver.PointerEvent{Point: to, Release: true, Count: 1})
}
