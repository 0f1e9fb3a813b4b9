package ax

import (
	"cmp"
	"image"
	"slices"

	"github.com/action-tui/action/surface"
)

// freePoint returns the point of a node that is nearest to the preferred one, and on no other control inside it.
func freePoint(node *surface.Node, shown image.Rectangle, preferred image.Point) (image.Point, bool) {
	// A control's border and padding take clicks too, though they lie outside its rectangle.
	const margin = 2
	controls := controlsIn(node, node)
	xs := []int{shown.Min.X, shown.Max.X}
	ys := []int{shown.Min.Y, shown.Max.Y}
	for i, control := range controls {
		controls[i] = control.Inset(-margin).Intersect(shown)
		if !controls[i].Empty() {
			xs = append(xs, controls[i].Min.X, controls[i].Max.X)
			ys = append(ys, controls[i].Min.Y, controls[i].Max.Y)
		}
	}
	isFree := func(point image.Point) bool { return !slices.ContainsFunc(controls, point.In) }
	if isFree(preferred) {
		return preferred, true
	}
	var free []image.Point
	for _, y := range middles(ys) {
		for _, x := range middles(xs) {
			if isFree(image.Pt(x, y)) {
				free = append(free, image.Pt(x, y))
			}
		}
	}
	if len(free) == 0 {
		return preferred, false
	}
	distance := func(point image.Point) int {
		away := point.Sub(preferred)
		return away.X*away.X + away.Y*away.Y
	}
	return slices.MinFunc(free, func(a, b image.Point) int { return cmp.Compare(distance(a), distance(b)) }), true
}

// middles returns the middle of each stretch between edges that is wide enough to aim at.
func middles(edges []int) (points []int) {
	const narrowest = 4
	slices.Sort(edges)
	for i := 1; i < len(edges); i++ {
		if edges[i]-edges[i-1] >= narrowest {
			points = append(points, (edges[i]+edges[i-1])/2)
		}
	}
	return points
}

// controlsIn returns where the things below a node are that would take a click meant for the container.
func controlsIn(container, node *surface.Node) (controls []image.Rectangle) {
	for _, child := range node.Children {
		switch {
		case child.Is(surface.StateHidden):
		case child.Rect != nil && takesClicks(child) && !isPartOf(container, child):
			controls = append(controls, child.Rect.Bounds())
		default:
			controls = append(controls, controlsIn(container, child)...)
		}
	}
	return controls
}

func takesClicks(node *surface.Node) bool {
	return node.Role.IsTarget() || node.Takes(surface.Click)
}

// isPartOf reports an inner node on which a click is a click on the container.
func isPartOf(container, inner *surface.Node) bool {
	switch {
	case inner.Role == surface.RoleCell:
		return container.Role == surface.RoleRow && slices.Contains(container.Children, inner)
	case isField(inner):
		return isField(container) || container.Role == surface.RoleCombobox || container.Role == "spinbutton"
	}
	// A wrapper takes the name of its only control. The roles must differ, since a folder can be named like its child.
	return inner.Name == container.Name && inner.Role != container.Role && len(container.Children) == 1 && container.Role.IsTarget() && inner.Name != ""
}
