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

// searches reports a terminal, in which the query finds lines and hides none.
func searches(s scene.Scene) bool { return s.Active == scene.Viewer && s.Shown.IsTerminal() }

func readsPage(s scene.Scene) bool { return s.Active == scene.Viewer && s.Shown.AsText }

// Filter starts typing into the active panel's filter.
func Filter(scene.Scene) action.Action { return action.Batch{&filter{}, panel.BeginFilter{}} }

func (*filter) Mode() scene.Mode { return scene.Mode{Filtering: true} }

func (d *filter) Key(s scene.Scene, in keys.Input) action.Action {
	switch {
	case in.Cancels():
		return closing(d, panel.ClearFilter{Cancels: true})
	case in.Is("enter"):
		return closing(d)
	// The next match is an older one, and so further up.
	case searches(s) && in.Is("ctrl+n", "tab", "up", "ctrl+k"):
		return panel.NextMatch{By: 1}
	case searches(s) && in.Is("ctrl+p", "shift+tab", "down", "ctrl+j"):
		return panel.NextMatch{By: -1}
	case readsPage(s) && in.Step() != 0:
		return panel.NextMatch{By: widget.Clamp(in.Step(), -1, 1)}
	case in.Step() != 0:
		return panel.Move{By: in.Step()}
	default:
		return panel.EditFilter{Input: in}
	}
}

func (*filter) Wheel(_ scene.Scene, by int) action.Action {
	return panel.Move{By: by, Wheel: true}
}

func (*filter) Tips(s scene.Scene) []widget.Tip {
	if searches(s) || readsPage(s) {
		return []widget.Tip{{Key: "⏎", Does: "keep"}, {Key: "↑↓", Does: "matches"}, {Key: "esc", Does: "clear"}}
	}
	return []widget.Tip{{Key: "⏎", Does: "keep"}, {Key: "↑↓", Does: "move"}, {Key: "esc", Does: "clear"}}
}
