package dialog

import (
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// filter passes keys to the active panel's filter, which the panel draws.
type filter struct{ base }

// Filter starts typing into the active panel's filter.
func Filter(scene.Scene) action.Action { return &filter{} }

func (*filter) Mode() scene.Mode { return scene.Mode{Filtering: true} }

func (d *filter) Key(_ scene.Scene, in keys.Input) action.Action {
	switch {
	case in.Cancels():
		return closing(d, panel.ClearFilter{})
	case in.Is("enter"):
		return closing(d)
	case in.Step() != 0:
		return panel.Move{By: in.Step()}
	default:
		return panel.EditFilter{Input: in}
	}
}

func (*filter) Wheel(_ scene.Scene, by int) action.Action { return panel.Move{By: by} }

func (*filter) Tips(scene.Scene) []widget.Tip {
	return []widget.Tip{{Key: "⏎", Does: "keep"}, {Key: "↑↓", Does: "move"}, {Key: "esc", Does: "clear"}}
}
