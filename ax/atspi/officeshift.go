package atspi

import (
	"context"
	"image"
)

// measureShift finds how far LibreOffice's own rectangles are from where they are drawn. In 7.4 they leave out
// the height of GTK's menu bar, while those of the GTK widgets among them are right.
func (o *object) measureShift(ctx context.Context) error {
	if o.tree.toolkit != gtk3 {
		return nil
	}
	pane := o.find(func(inner *object) bool { return inner.role == roleRootPane })
	if pane == nil {
		return nil
	}
	walk := o.tree.walker()
	walk.readExtents(pane)
	walk.readExtents(pane.parent)
	if err := walk.run(ctx); err != nil {
		return err
	}
	told := pane.extents.Bounds()
	drawn := pane.parent.extents.Bounds()
	if told != drawn && told.Size() == drawn.Size() {
		walk.spreadShift(pane, drawn.Min.Sub(told.Min))
	}
	return walk.run(ctx)
}

// spreadShift stops at GTK's own widgets. Each group of those begins with a panel.
func (w *walker) spreadShift(o *object, shift image.Point) {
	spread := func() {
		o.shift = shift
		for _, child := range o.children {
			w.spreadShift(child, shift)
		}
	}
	if o.role != rolePanel {
		spread()
		return
	}
	w.call(o.ref, "Accessible.GetAttributes", func(r reply) {
		if at[map[string]string](r, 0)["toolkit"] != "gtk" {
			spread()
		}
	})
}
