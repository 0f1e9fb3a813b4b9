package cockpit

import (
	"image"
	"time"

	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// Key implements loop.Program. It goes to the top dialog, or else to a binding.
func (c *Cockpit) Key(in keys.Input) action.Action {
	c.usedAt = time.Now()
	if top := c.dialogs.Top(); top != nil {
		return top.Key(c.scene(), in)
	}
	if c.textGuard.drops(in) {
		return nil
	}
	name := c.env.Keys.NameOf(in)
	if name == "" && in.Is("ctrl+c") {
		name = "quit"
	}
	switch b := c.env.Keys.Named(name); {
	case b == nil:
		return nil
	case c.mustWait(b):
		return action.Hold{}
	default:
		return c.invoke(b)
	}
}

// mustWait reports whether a binding needs something that is still on its way.
func (c *Cockpit) mustWait(b *keys.Binding) bool {
	list := c.surfaces.State()
	// The list of surfaces never waits for the surface under its cursor, except to act on it.
	usesView := b.Acts || b.Name == "capture" || b.Name == "picture" || c.active == scene.Viewer
	return b.NeedsView && (list.Starting || usesView && (c.viewer.Loading() || c.viewer.Travelling)) ||
		b.NeedsList && !list.Ready ||
		// The agent that is meant may be the last to be listed.
		b.Name == "send" && list.Incomplete ||
		// A recording must not end before what was asked for is in it.
		b.Name == "record" && c.outbox.HasJobs()
}

func (c *Cockpit) invoke(b *keys.Binding) action.Action {
	c.notice = nil
	c.surfaces.Touch()
	does := b.Does
	if !c.env.Offers(b) {
		does = scene.Inform("Read-only: nothing can be sent")
	}
	if b.TakesText {
		return action.Batch{does, scene.IfNoDialog(action.Change(c.textGuard.arm))}
	}
	return does
}

// TakesAlt implements loop.Program.
func (c *Cockpit) TakesAlt(in keys.Input, focused *widget.Field) bool {
	if c.dialogs.Mode().TypingInto != "" || c.env.Keys.NameOf(in) != "" {
		return true
	}
	// Nobody leaves a field to press a key that does nothing, so alt+. is a shell habit, and must not cost them their text.
	return focused != nil && (focused.TakesAlt(in) || c.env.Keys.NameOf(in.WithoutAlt()) == "")
}

// Click implements loop.Program.
func (c *Cockpit) Click(hit action.Action) action.Action {
	c.usedAt = time.Now()
	c.surfaces.Touch()
	if hit == nil && c.dialogs.Mode().Transient {
		return dialog.Close{Dialog: c.dialogs.Top()}
	}
	return hit
}

// Wheel implements loop.Program. It goes to the top dialog, or else to the panel under the pointer.
func (c *Cockpit) Wheel(at image.Point, by int) action.Action {
	c.usedAt = time.Now()
	if top := c.dialogs.Top(); top != nil {
		return top.Wheel(c.scene(), by)
	}
	for id := range scene.PanelCount {
		if at.In(c.areas[id]) {
			return panel.To{Panel: id, Message: panel.Move{By: by, Wheel: true}}
		}
	}
	return nil
}
