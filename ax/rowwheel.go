package ax

import (
	"context"
	"image"
	"slices"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// maxNudges ends the search in a view so small that each notch goes past the cell.
const maxNudges = 12

// wheelsToRow reports a step that brings an item into view, in a view that only the wheel scrolls.
func wheelsToRow(step surface.Step) bool {
	return step.Action.Verb == surface.Scroll && step.Action.Direction == surface.IntoView && keepsCursor(step.Target)
}

func (in *inputAction) revealRow(ctx context.Context) (surface.Outcome, error) {
	if err := in.restoreWindow(ctx); err != nil {
		return surface.Outcome{}, err
	}
	if _, err := in.wheelTo(ctx, cellToClick(in.Target)); err != nil {
		return surface.Outcome{}, err
	}
	return verified(surface.ChannelAX, "the target is in view"), nil
}

// restoreWindow gives a minimized window its place back.
func (in *inputAction) restoreWindow(ctx context.Context) error {
	if !in.Observation.Surface.Is(surface.Minimized) {
		return nil
	}
	return in.comeForward(ctx)
}

// wheelTo scrolls a cell's view until the cell can be clicked, and returns where.
func (in *inputAction) wheelTo(ctx context.Context, cell *surface.Node) (image.Point, error) {
	stuck := surface.Refusef("visible", "the wheel does not bring %s %q into view", cell.Role, cell.Name).
		Suggest("Search or filter in the app, so that it shows.")
	view := viewOf(in.Observation.Tree, cell)
	cell, err := in.Refresh(ctx, in.Observation, cell)
	if err != nil {
		return image.Point{}, err
	}
	if view == nil || view.Rect == nil || cell.Rect == nil {
		return image.Point{}, stuck
	}
	overView := *in
	overView.Step = surface.Step{Observation: in.Observation, Target: view, Action: surface.Action{Verb: surface.Scroll}}
	if _, err := overView.aim(ctx, false); err != nil {
		return image.Point{}, err
	}
	// How far a notch goes is the person's setting, so the first turn in each direction measures it.
	notchSize := map[surface.Direction]int{}
	atEnd := map[surface.Direction]bool{}
	for nudges := 0; nudges < maxNudges; {
		if point, there := in.spotOn(ctx, cell); there {
			return point, nil
		}
		ways := waysTo(cell.Rect.Bounds(), view.Rect.Bounds())
		open := slices.IndexFunc(ways, func(w way) bool { return !atEnd[w.direction] })
		if open < 0 {
			break
		}
		direction := ways[open].direction
		notches := 1
		if size := notchSize[direction]; size > 0 {
			notches = max(1, min(ways[open].pixels/size, maxNotches))
		}
		if notches == 1 {
			nudges++
		}
		if err := in.session.Wheel(ctx, direction, notches); err != nil {
			return image.Point{}, err
		}
		now, err := in.waitForMove(ctx, cell)
		if err != nil {
			return image.Point{}, err
		}
		shift := now.Rect.Bounds().Min.Sub(cell.Rect.Bounds().Min)
		notchSize[direction] = max(shift.X, -shift.X, shift.Y, -shift.Y) / notches
		atEnd[direction] = shift == image.Point{}
		cell = now
	}
	return image.Point{}, stuck
}

// waitForMove returns the cell once it is somewhere else, or has stayed where it was.
func (in *inputAction) waitForMove(ctx context.Context, cell *surface.Node) (now *surface.Node, err error) {
	wait.Within(ctx, scrollWait, pollInterval, func() bool {
		now, err = in.Refresh(ctx, in.Observation, cell)
		return err != nil || now.Rect == nil || *now.Rect != *cell.Rect
	})
	if err == nil && (now.Rect == nil || now.Name != cell.Name) {
		err = surface.Errorf(surface.StaleRef, "%s %q changed while its view was scrolled", cell.Role, cell.Name)
	}
	return now, err
}

type way struct {
	direction surface.Direction
	pixels    int
}

// waysTo returns how to scroll so that the cell is in the middle of the view. The axis on which it is further out comes first.
func waysTo(cell, view image.Rectangle) []way {
	gap := cell.Min.Add(cell.Max).Sub(view.Min.Add(view.Max)).Div(2)
	vertical := way{surface.Down, gap.Y}
	if gap.Y < 0 {
		vertical = way{surface.Up, -gap.Y}
	}
	horizontal := way{surface.Right, gap.X}
	if gap.X < 0 {
		horizontal = way{surface.Left, -gap.X}
	}
	if horizontal.pixels*view.Dy() > vertical.pixels*view.Dx() {
		return []way{horizontal, vertical}
	}
	return []way{vertical, horizontal}
}

// viewOf returns the list, table or tree that holds a row or a cell.
func viewOf(tree, item *surface.Node) *surface.Node {
	holdsItem := func(row *surface.Node) bool { return row == item || slices.Contains(row.Children, item) }
	for node := range tree.All() {
		if element := originOf(node).element; element != nil && element.Grid != nil && slices.ContainsFunc(node.Children, holdsItem) {
			return node
		}
	}
	return nil
}
