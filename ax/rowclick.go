package ax

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// cursorRows returns the items that a step selects, if their view has a cursor that only a click moves.
func cursorRows(step surface.Step) []*surface.Node {
	var items []*surface.Node
	switch action := step.Action; {
	case action.Verb == surface.Click && !action.IsGesture():
		items = []*surface.Node{step.Target}
	case action.Verb == surface.Select && step.Option != nil:
		items = step.Options()
	}
	if slices.ContainsFunc(items, func(item *surface.Node) bool { return !keepsCursor(item) }) {
		return nil
	}
	return items
}

func keepsCursor(item *surface.Node) bool {
	element := originOf(item).element
	return element != nil && element.KeepsCursor && element.Can.Has(platform.Choose)
}

// rowToClick returns the item that must be clicked for the step, or nil. To select it without a click would leave the cursor
// on another row, and the app's Delete or Open may go by the cursor.
func rowToClick(step surface.Step) *surface.Node {
	items := cursorRows(step)
	if len(items) == 0 || slices.ContainsFunc(items, hasCursor) {
		return nil
	}
	return items[max(0, slices.IndexFunc(items, isInView))]
}

func hasCursor(item *surface.Node) bool {
	return item.Is(surface.StateFocused) || slices.ContainsFunc(item.Children, hasCursor)
}

func isInView(item *surface.Node) bool { return item.Rect != nil && !item.Is(surface.StateOffscreen) }

// rowRoutes send the click to the app's process. Only the real wheel brings a row into view.
func rowRoutes(step surface.Step, item *surface.Node) []surface.Route {
	if isInView(item) && !step.Observation.Surface.Is(surface.Minimized) {
		return []surface.Route{postRoute, pointerRoute}
	}
	return []surface.Route{pointerRoute}
}

// selectRows selects items as a person's clicks do.
func (in *inputAction) selectRows(ctx context.Context) (surface.Outcome, error) {
	if err := in.moveCursor(ctx); err != nil {
		return surface.Outcome{}, err
	}
	items := cursorRows(in.Step)
	if len(items) > 1 {
		return in.selectExactly(ctx, in.Step)
	}
	// A list in which each click toggles would keep its other rows.
	element, operation := selectOperation(items)
	err := in.backend.Perform(ctx, element, operation)
	selected := err == nil && wait.Within(ctx, effectWait, pollInterval, func() bool {
		now, err := in.Refresh(ctx, in.Observation, items[0])
		return err == nil && now.Is(surface.StateSelected)
	})
	if selected {
		return verified(surface.ChannelAX, "the row is selected"), nil
	}
	if surface.CodeOf(err) == surface.StaleRef {
		// The app has answered the click with other rows.
		return surface.Outcome{}, nil
	}
	return surface.Outcome{}, err
}

// moveCursor leaves a row that has the cursor alone. A second click could start to rename it.
func (in *inputAction) moveCursor(ctx context.Context) error {
	if in.Route == pointerRoute {
		if err := in.restoreWindow(ctx); err != nil {
			return err
		}
	}
	item := rowToClick(in.Step)
	if item == nil {
		return nil
	}
	// Qt counts a row behind the column headers as in view, so any of the others may have to do.
	for _, row := range cursorRows(in.Step) {
		if point, there := in.spotOn(ctx, cellToClick(row)); there {
			return in.session.PostClick(ctx, point)
		}
	}
	if in.Route == postRoute {
		// The next route is tried.
		return surface.Errorf(surface.ActionNotSupported, "the row must be scrolled into view").With("check", "supported")
	}
	point, err := in.wheelTo(ctx, cellToClick(item))
	if err != nil {
		return err
	}
	return in.session.PostClick(ctx, point)
}

// cellToClick avoids the middle of a row, which may be on a cell that does something of its own, as a checkbox does.
func cellToClick(item *surface.Node) *surface.Node {
	var first *surface.Node
	for _, cell := range item.Children {
		if cell.Name != "" && isInView(cell) {
			return cell
		}
		if cell.Name != "" {
			first = cmp.Or(first, cell)
		}
	}
	return cmp.Or(first, item)
}

// spotOn returns a point at which the app says that the cell is.
func (in *inputAction) spotOn(ctx context.Context, cell *surface.Node) (image.Point, bool) {
	point, err := in.pointOn(in.Observation, cell, nil)
	if err != nil {
		return point, false
	}
	there, _ := in.inspector.IsAt(ctx, originOf(cell).element, point.X, point.Y)
	return point, there
}
