package ax

import (
	"cmp"
	"context"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const cursorLeft = "the row is selected, but could not be clicked, so the app's cursor has not moved to it; the app's commands may go by the cursor"

// rowToClick returns the item that a step selects, if that takes a click sent to the app's process, and otherwise nil.
func rowToClick(step surface.Step) *surface.Node {
	var item *surface.Node
	switch action := step.Action; {
	case action.Verb == surface.Click && !action.IsGesture():
		item = step.Target
	case action.Verb == surface.Select && len(action.MoreOptions) == 0:
		item = step.Option
	}
	if item == nil || item.Rect == nil || item.Is(surface.StateOffscreen) || step.Observation.Surface.Is(surface.Minimized) {
		return nil
	}
	if element := originOf(item).element; element == nil || !element.KeepsCursor || !element.Can.Has(platform.Choose) {
		return nil
	}
	return item
}

func hasCursor(item *surface.Node) bool {
	return item.Is(surface.StateFocused) || slices.ContainsFunc(item.Children, hasCursor)
}

// clickRow selects an item as a person's click does, without the pointer or the focus.
func (in *inputAction) clickRow(ctx context.Context) (surface.Outcome, error) {
	item := rowToClick(in.Step)
	// A second click could start to rename it.
	if !item.Is(surface.StateSelected) || !hasCursor(item) {
		if err := in.postClick(ctx, item); err != nil {
			return surface.Outcome{}, err
		}
	}
	// A list in which each click toggles would keep its other rows.
	err := in.backend.Perform(ctx, originOf(item).element, platform.Operation{Do: platform.Choose})
	selected := err == nil && wait.Within(ctx, effectWait, pollInterval, func() bool {
		now, err := in.Refresh(ctx, in.Observation, item)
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

func (in *inputAction) postClick(ctx context.Context, item *surface.Node) error {
	// The middle of a row may be on a cell that does something of its own, as a checkbox does.
	var cell *surface.Node
	if i := slices.IndexFunc(item.Children, func(cell *surface.Node) bool { return cell.Name != "" && cell.Rect != nil }); i >= 0 {
		cell = item.Children[i]
	}
	cell = cmp.Or(cell, item)
	point, err := in.pointOn(in.Observation, cell, nil)
	there := false
	if err == nil {
		there, _ = in.inspector.IsAt(ctx, originOf(cell).element, point.X, point.Y)
	}
	if !there {
		// The next route is tried.
		return unsupported(in.Step)
	}
	return in.session.PostClick(ctx, point)
}
