package browser

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

const (
	dragSteps = 8
	// verdictWait bounds the wait for a guard's word, which a page that is being left does not give.
	verdictWait = 700 * time.Millisecond
)

// click is one to be made.
type click struct {
	at            *surface.Point
	right, double bool
	// adding holds the key that adds to a selection.
	adding bool
	// alone is set if it is the whole action.
	alone bool
}

func clickOf(action surface.Action) click {
	return click{at: action.At, right: action.Button == surface.RightButton, double: action.Double}
}

// pressReport is what the script saw come of a press.
type pressReport struct {
	// Verdict is a guard's: "passed", "stopped" or "none". It is empty if the guard
	// cannot be asked, as after a press that got through and led to another page.
	Verdict string
	// Opens is the address of a link that was kept from opening its tab, and RaisesTab marks one that was not.
	Opens     string
	RaisesTab bool
	// Dropped is set after a drag and drop.
	Dropped *bool
	// TestedTrust is set if the page was seen to ask whether the script's click was real.
	TestedTrust bool
}

func (e *element) point(ctx context.Context, events ...driver.PointerEvent) error {
	return e.frame.driver.Point(ctx, e.frame.tab.ID, events)
}

func (e *element) hover(ctx context.Context, at *surface.Point) error {
	point, err := e.uncover(ctx, spot{forPointer, at})
	if err != nil {
		return err
	}
	return e.point(ctx, driver.PointerEvent{Point: point})
}

// approach moves the pointer to where it is to be pressed.
func (e *element) approach(ctx context.Context, point page.Point) error {
	if e.frame.tab.TakesFocus {
		if err := e.ask(ctx, "expectPointer", nil, nil); err != nil {
			return err
		}
	}
	return driver.Undelivered(e.point(ctx, driver.PointerEvent{Point: point}))
}

func isUnsupported(err error) bool { return surface.CodeOf(err) == surface.ActionNotSupported }

// click is a real one if that takes no focus, and otherwise the script's.
func (e *element) click(ctx context.Context, c click) error {
	where := spot{forPress, c.at}
	point, err := e.uncover(ctx, where)
	if err != nil {
		return err
	}
	err = e.approach(ctx, point)
	hasPointer := err == nil
	var report pressReport
	// A real right click would leave the browser's own menu open.
	if hasPointer && !c.right {
		report, err = e.guarded(ctx, e.aimAt(where, nil), c.events(point))
	}
	if isUnsupported(err) || hasPointer && c.right {
		report, err = e.makeClick(ctx, c, hasPointer)
	}
	if err != nil {
		return err
	}
	e.frame.focus.expected = e.frame.focus.expected || report.RaisesTab
	if report.Opens == "" || hasPointer && e.followLink(ctx, point) {
		return nil
	}
	return e.frame.openBehind(ctx, report.Opens)
}

func (c click) events(point page.Point) []driver.PointerEvent {
	once := func(count int) []driver.PointerEvent {
		return []driver.PointerEvent{
			{Point: point, Press: true, Count: count, Adding: c.adding},
			{Point: point, Release: true, Count: count, Adding: c.adding},
		}
	}
	if c.double {
		return append(once(1), once(2)...)
	}
	return once(1)
}

func (e *element) makeClick(ctx context.Context, c click, hovered bool) (report pressReport, err error) {
	if !c.right && e.wantsRealPress(ctx) {
		return report, e.frame.needsRealInput(e.String() + " takes only a real click")
	}
	if c.alone {
		e.watchRequests(ctx)
	}
	given := arguments{"right": c.right, "double": c.double, "adding": c.adding, "hovered": hovered}
	err = e.do(ctx, "makeClick", e.aimAt(spot{forPress, c.at}, given), &report)
	// A link that opens its tab has not been ignored.
	e.trustWasTested = report.TestedTrust && report.Opens == "" && !report.RaisesTab
	return report, err
}

// followLink has the page itself open the tab that it was kept from opening, but behind. The tab so gets its true referrer.
func (e *element) followLink(ctx context.Context, point page.Point) (followed bool) {
	if e.do(ctx, "armNewTab", nil, nil) != nil {
		return false
	}
	release := []driver.PointerEvent{{Point: point, Release: true, Adding: true}}
	err := e.frame.driver.PointForTab(ctx, e.frame.tab.ID, release, e.frame.session())
	result := struct{ Followed bool }{Followed: err == nil}
	_ = e.do(ctx, "disarmNewTab", nil, &result)
	return result.Followed
}

// guarded sends real events that start with a press. They travel apart from
// the script, so a guard in the page stops them if they land on anything else.
func (e *element) guarded(ctx context.Context, guard arguments, events []driver.PointerEvent) (pressReport, error) {
	guard["inWindow"] = e.frame.tab.TakesFocus
	var guards []*element
	defer func() {
		for _, guard := range guards {
			guard.disarm(ctx)
		}
	}()
	for at := e; at != nil; at = at.frame.holder {
		if err := at.ask(ctx, "armGuard", guard, nil); err != nil {
			return pressReport{}, err
		}
		guards = append(guards, at)
		guard = arguments{"stopAll": true}
	}
	events[0].MayTakeFocus = e.frame.focus.mayTake
	if err := e.point(ctx, events...); err != nil {
		return pressReport{}, err
	}
	for len(guards) > 0 {
		report := guards[0].disarm(ctx)
		guards = guards[1:]
		if report.Verdict == "stopped" {
			return report, surface.Refusef("stable", "%s moved or changed as it was pressed", e)
		}
		if report.Verdict != "none" {
			return report, nil
		}
	}
	return pressReport{}, surface.Errorf(surface.ActionFailed, "the page did not confirm the press on %s", e).After(surface.Uncertain).Suggest("Take a new snapshot.")
}

func (e *element) disarm(ctx context.Context) (report pressReport) {
	briefly, cancel := context.WithTimeout(ctx, verdictWait)
	defer cancel()
	if surface.CodeOf(e.do(briefly, "disarmGuard", nil, &report)) != surface.AppUnresponsive {
		return report
	}
	// A page that is only busy may have stopped the press, so it is waited for.
	if tab, _ := e.frame.driver.Tab(ctx, e.frame.tab.ID, 0); !tab.Loading &&
		surface.CodeOf(e.do(ctx, "disarmGuard", nil, &report)) == surface.AppUnresponsive {
		return pressReport{Verdict: "none"}
	}
	return report
}

func (e *element) drag(ctx context.Context, action surface.Action, to *element) (surface.Outcome, error) {
	start := spot{forPointer, action.At}
	finish := spot{forPointer, action.To}
	from, err := e.uncover(ctx, start)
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
	err = e.approach(ctx, from)
	if err == nil {
		guard := e.aimAt(start, arguments{"drag": arguments{"to": destination, "byScript": !e.frame.tab.RealDrops}})
		report, err = e.guarded(ctx, guard, dragEvents(from, *end))
	}
	if isUnsupported(err) {
		err = e.do(ctx, "makeDrag", arguments{"from": e.aimAt(start, nil), "to": destination}, &report)
	}
	switch {
	case err != nil || report.Dropped == nil:
		return surface.Outcome{}, err
	case *report.Dropped:
		return seen("the destination took the drop"), nil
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
