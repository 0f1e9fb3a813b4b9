// Package dialog has the screens that take the keyboard from the panels for a while.
//
// A dialog is also an action: returning one opens it. To add a screen, embed base in a new
// type, and give its constructor a row in the cockpit's bindings.
package dialog

import (
	"slices"

	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// Dialog takes messages and returns actions. Its methods do no I/O.
type Dialog interface {
	action.Action
	Key(s scene.Scene, in keys.Input) action.Action
	Wheel(s scene.Scene, by int) action.Action
	// Refresh comes before each drawing, after the scene has caught up.
	Refresh(s scene.Scene) action.Action
	// Draw goes over the panels.
	Draw(s scene.Scene, area widget.Area)
	Tips(s scene.Scene) []widget.Tip
	Mode() scene.Mode

	markClosed()
}

// Close takes a dialog off the stack, if it is still there.
type Close struct {
	action.Is
	Dialog Dialog
}

// closing closes a dialog, and then does the rest.
func closing(d Dialog, then ...action.Action) action.Action {
	return append(action.Batch{Close{Dialog: d}}, then...)
}

// cancelTip is the last tip of most dialogs.
func cancelTip(d Dialog) widget.Tip { return widget.Tip{Key: "esc", Does: "cancel", Click: closing(d)} }

// base has the methods that a dialog may leave out.
type base struct {
	action.Is
	closed bool
}

func (*base) Wheel(scene.Scene, int) action.Action { return nil }
func (*base) Refresh(scene.Scene) action.Action    { return nil }
func (*base) Draw(scene.Scene, widget.Area)        {}
func (*base) Mode() scene.Mode                     { return scene.Mode{} }
func (b *base) markClosed()                        { b.closed = true }

// Closed tells work that was started for a dialog whether it is still wanted.
func (b *base) Closed() bool { return b.closed }

// Stack is the open dialogs. The last has the keyboard, and is drawn on top.
type Stack []Dialog

// Top returns the last dialog, or nil.
func (s Stack) Top() Dialog {
	if len(s) == 0 {
		return nil
	}
	return s[len(s)-1]
}

// Without returns the stack with a dialog closed.
func (s Stack) Without(d Dialog) Stack {
	d.markClosed()
	return slices.DeleteFunc(s, func(open Dialog) bool { return open == d })
}

// Mode is that of the top dialog.
func (s Stack) Mode() scene.Mode {
	if len(s) == 0 {
		return scene.Mode{}
	}
	mode := s.Top().Mode()
	mode.InDialog = true
	return mode
}
