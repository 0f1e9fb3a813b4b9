package ax

import (
	"context"
	"image"
	"slices"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// points returns where on the screen a step begins and, for a drag, ends.
func (a *Adapter) points(step surface.Step) (from, to image.Point, err error) {
	if step.Action.Verb == surface.Scroll {
		from, err = a.wheelPoint(step)
		return from, from, err
	}
	from, err = a.pointOn(step.Observation, step.Target, step.Action.At)
	if err != nil || step.Destination == nil {
		return from, from, err
	}
	to, err = a.pointOn(step.Observation, step.Destination, step.Action.To)
	return from, to, err
}

// shown returns the part of a node that is in view. Menus reach beyond their window.
func (a *Adapter) shown(observation *surface.Observation, node *surface.Node) (image.Rectangle, error) {
	placement, err := a.Place(context.Background(), observation, node)
	if err != nil || originOf(node).inherited.inMenu {
		return placement.Rect.Bounds(), err
	}
	shown := placement.Rect.Bounds().Intersect(placement.Window.Rect.Bounds())
	if shown.Empty() {
		return shown, surface.Refusef("visible", "%s %q lies outside its window", node.Role, node.Name)
	}
	return shown, nil
}

func (a *Adapter) pointOn(observation *surface.Observation, node *surface.Node, offset *surface.Point) (image.Point, error) {
	shown, err := a.shown(observation, node)
	if err != nil {
		return image.Point{}, err
	}
	if offset == nil {
		middle := shown.Min.Add(shown.Size().Div(2))
		if isToggle(node) && shown.Dx() > 2*shown.Dy() {
			// A checkbox may be much wider than its label, and the empty part takes no clicks. Aim at the box.
			middle.X = shown.Min.X + shown.Dy()/2
		}
		spot, found := freePoint(node, shown, middle)
		if !found {
			return spot, surface.Errorf(surface.AmbiguousTarget, "other controls fill this %s, so the pointer would be on one of them", node.Role).
				Suggest("Name the one that you mean, or give a point with --at X,Y.")
		}
		return spot, nil
	}
	whole := node.Rect.Bounds()
	switch point := whole.Min.Add(image.Pt(offset.X, offset.Y)); {
	case !point.In(whole):
		return point, surface.Errorf(surface.InvalidArgs, "%d,%d is outside the %s, which is %d by %d", offset.X, offset.Y, node.Role, whole.Dx(), whole.Dy())
	case !point.In(shown):
		return point, surface.Refusef("visible", "%d,%d of the %s is scrolled out of view", offset.X, offset.Y, node.Role)
	default:
		return point, nil
	}
}

// wheelPoint finds a spot on the target where the wheel changes no value.
func (a *Adapter) wheelPoint(step surface.Step) (image.Point, error) {
	shown, err := a.shown(step.Observation, step.Target)
	if err != nil {
		return image.Point{}, err
	}
	var wheelControls []image.Rectangle
	for node := range step.Observation.Tree.All() {
		if changesWithWheel(node) && node.Role != "tablist" && node.Rect != nil {
			wheelControls = append(wheelControls, node.Rect.Bounds())
		}
	}
	for _, eighths := range []int{4, 1, 7, 2, 6, 0} {
		point := shown.Min.Add(image.Pt(shown.Dx()*eighths/8, shown.Dy()/2))
		// Whatever is above or below the point may scroll under it.
		if !slices.ContainsFunc(wheelControls, func(r image.Rectangle) bool {
			return point.X >= r.Min.X && point.X < r.Max.X && (step.Target == step.Observation.Tree || r.Overlaps(shown) || hasNodeAt(step.Target, r))
		}) {
			return point, nil
		}
	}
	return image.Point{}, surface.Errorf(surface.ActionNotSupported, "the wheel could change a control's value here").
		With("check", "supported").Suggest("Scroll something inside it, or press PageDown.")
}

func hasNodeAt(container *surface.Node, rect image.Rectangle) bool {
	for node := range container.All() {
		if node.Rect != nil && node.Rect.Bounds() == rect {
			return true
		}
	}
	return false
}

// reaches reports whether a click at the point would land on the node.
// Both the window system and the app must say so.
func (in *inputAction) reaches(ctx context.Context, node *surface.Node, point image.Point) (bool, error) {
	from := originOf(node)
	switch hit, err := in.session.At(point); {
	case err != nil, hit == input.OnOther, hit == input.OnMenu && !from.inherited.inMenu:
		return false, err
	case hit == input.OnWindow && node == in.Observation.Tree:
		return true, nil
	case from.element == nil:
		return false, nil
	}
	return in.inspector.IsAt(ctx, from.element, point.X, point.Y)
}

// aim puts the pointer on the target, and returns where a drag would end. It
// brings the window forward if something covers it, or if a button will be pressed.
func (in *inputAction) aim(ctx context.Context, presses bool) (to image.Point, err error) {
	var from image.Point
	isClear := func() (reached bool) {
		from, to, err = in.points(in.Step)
		if err == nil {
			reached, err = in.reaches(ctx, in.Target, from)
		}
		if reached && in.Destination != nil {
			reached, err = in.reaches(ctx, in.Destination, to)
		}
		return reached
	}
	if reached := isClear(); !reached || presses {
		if err := in.comeForward(ctx); err != nil {
			return to, err
		}
		if !wait.Within(ctx, focusWait, pollInterval, isClear) && err == nil {
			err = surface.Refusef("covered", "something else is at the point where the %s should be", in.Target.Role).
				Suggest("Move or close what covers it, or choose another point with --at.")
		}
	}
	if err != nil {
		return to, err
	}
	return to, in.session.Move(ctx, from)
}

func (in *inputAction) comeForward(ctx context.Context) error {
	if err := in.session.Activate(ctx); err != nil {
		return err
	}
	// Coming forward can move a window, or change what is in it.
	return in.renewStep(ctx)
}
