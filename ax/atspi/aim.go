package atspi

import (
	"context"
	"image"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

var _ platform.Inspector = (*backend)(nil)

const windowCoordinates uint32 = 1

// objectsOf returns the objects that make up an element. A row is several cells.
func objectsOf(element *platform.Element) []*object {
	objects := []*object{objectOf(element)}
	if element.Role == surface.RoleRow && objects[0].table != nil {
		for _, cell := range element.Children {
			objects = append(objects, objectOf(cell))
		}
	}
	return objects
}

func (b *backend) IsAt(ctx context.Context, element *platform.Element, x, y int) (bool, error) {
	for _, o := range objectsOf(element) {
		if there, err := o.isAt(ctx, x, y); err != nil {
			return false, o.tree.app.failure(err)
		} else if there {
			return true, nil
		}
	}
	return false, nil
}

// isAt asks each ancestor, from the top down, what it has at the point.
// A toolkit may answer with a child, with the deepest descendant, or with nothing.
func (o *object) isAt(ctx context.Context, x, y int) (bool, error) {
	s := o.tree
	calls := o.tree.app.batch(readTimeout)
	system := screenCoordinates
	point := image.Pt(x-s.left, y-s.top).Div(s.scale)
	if s.toolkit == gtk4 {
		system = windowCoordinates
	}
	extents, err := calls.ask(ctx, o.ref, "Component.GetExtents", screenCoordinates)
	if err != nil || !point.Sub(o.shift).In(rectAt(extents, 0).Bounds()) {
		return false, err
	}
	if o.isUnderHeader(point) {
		return false, nil
	}
	var path []ref
	var points []image.Point
	// An open list is drawn over everything, outside its combobox.
	for step := o; step != nil && (step == o || step.role != roleComboBox); step = step.parent {
		path = append(path, step.ref)
		points = append(points, point.Sub(step.shift))
		if step.isPopup {
			break
		}
	}
	for level := len(path) - 1; level > 0; {
		r, err := calls.ask(ctx, path[level], "Component.GetAccessibleAtPoint", int32(points[level].X), int32(points[level].Y), system)
		if err != nil {
			return false, err
		}
		hit := refAt(r, 0)
		if hit.isNull() || slices.Index(path, hit) >= level {
			level--
			continue
		}
		if next := slices.Index(path, hit); next >= 0 {
			level = next
			continue
		}
		if o.table != nil && o.table.isQtTree() || o.isSheetCell() {
			var same bool
			o.compareByPlace(calls, hit, &same)
			err := calls.run(ctx)
			return same, err
		}
		return isInside(ctx, calls, hit, o.ref)
	}
	return true, nil
}

func isInside(ctx context.Context, calls *batch, inner, outer ref) (bool, error) {
	for range maxDepth {
		if inner == outer || inner.isNull() || inner.path == rootPath {
			break
		}
		child := inner
		inner = ref{}
		calls.get(child, "Accessible.Parent", func(r reply) { inner = refAt(r, 0) })
		if err := calls.run(ctx); err != nil {
			return false, err
		}
	}
	return inner == outer, nil
}

func (b *backend) HasFocus(ctx context.Context, element *platform.Element) (bool, error) {
	objects := objectsOf(element)
	wanted := stateFocused
	o := objects[0]
	if o.parent == nil && o.tree.toolkit == gtk4 {
		// GTK 4.8 marks no window as active. It takes only real keys, so X11 knows where they go.
		return true, nil
	}
	if o.parent == nil {
		wanted = stateActive
	} else if o.isField() || o.role == roleComboBox {
		// The focus may be on a part of it.
		objects = append(objects, o.children...)
	}
	calls := o.tree.app.batch(readTimeout)
	has := false
	for _, part := range objects {
		calls.call(part.ref, "Accessible.GetState", func(r reply) { has = has || statesAt(r, 0).has(wanted) })
	}
	if err := calls.run(ctx); err != nil {
		return false, o.tree.app.failure(err)
	}
	return has, nil
}

func (b *backend) Focus(ctx context.Context, element *platform.Element) error {
	o := objectOf(element)
	r, err := o.tree.app.batch(readTimeout).ask(ctx, o.ref, "Component.GrabFocus")
	switch {
	case err != nil:
		return o.tree.app.failure(err)
	case !at[bool](r, 0):
		return surface.Errorf(surface.ActionNotSupported, "the app cannot be asked to focus this %s", o.role.native()).With("check", "supported")
	}
	return nil
}
