package atspi

import (
	"context"

	"github.com/action-tui/action/ax/internal/platform"
)

// swingCombobox returns the combobox of which the object is an option, or nil. Swing's options are labels in a list, deep inside it.
func (o *object) swingCombobox() *object {
	if o.tree.toolkit != swing || o.parent == nil || o.parent.role != roleList {
		return nil
	}
	for around := o.parent; around != nil; around = around.parent {
		if around.role == roleComboBox {
			return around
		}
	}
	return nil
}

// liftSwingOptions puts the options straight under their combobox, in place of the popup that holds them.
func (o *object) liftSwingOptions(box *platform.Element) {
	box.Children = nil
	for _, child := range o.children {
		if list := child.find(func(inner *object) bool { return inner.role == roleList }); list != nil {
			box.Children = append(box.Children, list.element())
		} else {
			box.Children = append(box.Children, child.element())
		}
	}
}

// chooseInSwing asks the combobox, since its list would only move the highlight. Options are made anew for each look, so they go by name.
func (d *delivery) chooseInSwing(ctx context.Context, box, option *object) error {
	inPlace := false
	d.call(option.parent.ref, "Accessible.GetChildAtIndex", func(r reply) {
		if now := refAt(r, 0); !now.isNull() {
			d.get(now, "Accessible.Name", func(r reply) { inPlace = at[string](r, 0) == option.name })
		}
	}, int32(option.index))
	if err := d.run(ctx); err != nil {
		return err
	}
	if !inPlace {
		return gone()
	}
	return d.send(ctx, box.ref, "Selection.SelectChild", int32(option.index))
}
