package atspi

import (
	"context"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// bar is a scrollbar's position. GTK counts in pixels.
type bar struct {
	ref
	value, end, page float64
}

const horizontal, vertical = 0, 1

// pane returns the nearest scroll pane around the object, or nil.
func (o *object) pane() *object {
	for around := o.parent; around != nil; around = around.parent {
		if around.isPane() {
			return around
		}
	}
	return nil
}

func (o *object) isPane() bool { return o.role == roleScrollPane || o.role == roleDirectoryPane }

func (o *object) hasScrollbars() bool {
	return slices.ContainsFunc(o.children, func(child *object) bool { return child.role == roleScrollBar })
}

func (o *object) readBars(ctx context.Context, calls *batch) ([2]bar, error) {
	var bars [2]bar
	for _, child := range o.children {
		if child.role != roleScrollBar {
			continue
		}
		b := &bars[horizontal]
		b.page = float64(o.extents.W)
		if child.states.has(stateVertical) {
			b = &bars[vertical]
			b.page = float64(o.extents.H)
		}
		// GTK 4 keeps the value in a child.
		b.ref = child.ref
		if !child.ifaces.has(ifaceValue) && len(child.children) > 0 {
			b.ref = child.children[0].ref
		}
		calls.get(b.ref, "Value.CurrentValue", into(&b.value))
		calls.get(b.ref, "Value.MaximumValue", into(&b.end))
	}
	return bars, calls.run(ctx)
}

// scrollAnchor returns a page's tallest child, whose position shows how far the page has scrolled.
func (o *object) scrollAnchor() *object {
	tallest := o
	for _, child := range o.children {
		if tallest == o || child.extents.H > tallest.extents.H {
			tallest = child
		}
	}
	return tallest
}

func (o *object) offset(ctx context.Context) ([2]float64, error) {
	calls := o.tree.app.batch(readTimeout)
	var offset [2]float64
	var err error
	if o.page == o {
		var r reply
		r, err = calls.ask(ctx, o.scrollAnchor().ref, "Component.GetExtents", screenCoordinates)
		offset = [2]float64{-float64(rectAt(r, 0).X), -float64(rectAt(r, 0).Y)}
	} else {
		var bars [2]bar
		bars, err = o.readBars(ctx, calls)
		offset = [2]float64{bars[horizontal].value, bars[vertical].value}
	}
	if err != nil {
		return offset, o.tree.app.failure(err)
	}
	return offset, nil
}

// scrollAxis returns the axis of a scroll, and how many pages it goes along it.
func scrollAxis(operation platform.Operation) (axis int, pages float64) {
	const allTheWay = 1e5
	pages = min(operation.Pages, allTheWay)
	switch operation.Direction {
	case surface.Left:
		return horizontal, -pages
	case surface.Right:
		return horizontal, pages
	case surface.Up:
		return vertical, -pages
	case surface.Top:
		return vertical, -allTheWay
	case surface.Bottom:
		return vertical, allTheWay
	default:
		return vertical, pages
	}
}

// pageOverlap keeps the last lines in view, and allows for a table's header.
const pageOverlap = 0.8

func (d *delivery) scroll(ctx context.Context, o *object, operation platform.Operation) error {
	axis, pages := scrollAxis(operation)
	if o.page == o {
		return d.scrollPage(ctx, o, axis, pages)
	}
	bars, err := o.readBars(ctx, d.batch)
	if err != nil || bars[axis].isNull() {
		return err
	}
	b := bars[axis]
	return d.setNumber(ctx, b.ref, max(0, min(b.value+pages*b.page*pageOverlap, b.end)))
}

// scrollPage asks the browser to move some content to another point, since pages expose no scrollbars.
func (d *delivery) scrollPage(ctx context.Context, page *object, axis int, pages float64) error {
	mark := page.scrollAnchor()
	view := page.extents
	if view.H <= 0 {
		view = page.parent.extents
	}
	r, err := d.ask(ctx, mark.ref, "Component.GetExtents", screenCoordinates)
	if err != nil {
		return err
	}
	const farthest = 1 << 24
	point := [2]float64{float64(rectAt(r, 0).X), float64(rectAt(r, 0).Y)}
	size := [2]int{view.W, view.H}
	point[axis] -= max(-farthest, min(pages*float64(size[axis])*pageOverlap, farthest))
	return d.send(ctx, mark.ref, "Component.ScrollToPoint", screenCoordinates, int32(point[horizontal]), int32(point[vertical]))
}

func (d *delivery) reveal(ctx context.Context, o *object) error {
	if o.page != nil {
		const anywhere = uint32(6)
		return d.send(ctx, o.ref, "Component.ScrollTo", anywhere)
	}
	pane := o.pane()
	if pane == nil {
		return surface.Errorf(surface.ActionNotSupported, "the app offers no way to scroll there").With("check", "supported")
	}
	bars, err := pane.readBars(ctx, d.batch)
	if err != nil {
		return err
	}
	switch down := bars[vertical]; {
	case o.rect() != nil:
		return d.centre(ctx, bars, o.extents, pane.extents)
	case o.parent == o.table && o.table.grid.Rows > 1:
		return d.setNumber(ctx, down.ref, down.end*float64(o.index)/float64(o.table.grid.Rows-1))
	}
	for _, axis := range []int{vertical, horizontal} {
		if found, err := d.pageUntilShown(ctx, o, bars[axis]); found || err != nil {
			return err
		}
	}
	return nil
}

func (d *delivery) centre(ctx context.Context, bars [2]bar, target, view surface.Rect) error {
	starts := [2]int{target.X - view.X, target.Y - view.Y}
	for axis, size := range [2]int{target.W, target.H} {
		b := bars[axis]
		start := float64(starts[axis])
		if b.isNull() || start >= 0 && start < b.page {
			continue
		}
		if err := d.setNumber(ctx, b.ref, max(0, b.value+start-max(0, b.page-float64(size))/2)); err != nil {
			return err
		}
	}
	return nil
}

// pageUntilShown pages through a pane, since GTK 3 gives no position for a widget that
// is out of view. The pane ends up where it was if the widget never shows.
func (d *delivery) pageUntilShown(ctx context.Context, o *object, b bar) (bool, error) {
	if b.isNull() || b.end <= 0 || b.page <= 0 {
		return false, nil
	}
	for position := 0.0; position < b.end+b.page; position += b.page {
		if err := d.setNumber(ctx, b.ref, min(position, b.end)); err != nil {
			return false, err
		}
		if r, err := d.ask(ctx, o.ref, "Accessible.GetState"); err != nil || statesAt(r, 0).has(stateShowing) {
			return true, err
		}
	}
	return false, d.setNumber(ctx, b.ref, b.value)
}
