package iterm

import (
	"context"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/apps"
)

// broadcastOff is the menu item that is ticked while the current window does not broadcast.
const broadcastOff = "Send Input to Current Session Only"

// CheckBroadcast refuses if iTerm2's Broadcast Input may be on. It copies scripted input to other sessions
// of the same window, and no script can see whether it is on.
func (h host) CheckBroadcast(ctx context.Context, t *apps.Terminal) error {
	s := t.Private.(session)
	if s.Siblings == 0 || s.InCurrentWindow && h.showsBroadcastOff(ctx) {
		return nil
	}
	return surface.Errorf(surface.ActionNotSupported, "Broadcast Input may be on, and would copy the input to other sessions of the window; nothing was sent").
		With("check", "supported").
		Suggest("Start tmux or `action-tui shell` in that session, or move it to a window of its own. " +
			"Or allow Accessibility, bring the window to the front, and turn Broadcast Input off.")
}

// showsBroadcastOff reads the menu through accessibility. A disabled item does not count, since its tick may be out of date.
func (h host) showsBroadcastOff(ctx context.Context) bool {
	windows, _ := apps.Windows(ctx, h.desktop, "", func(s surface.Surface) bool { return s.App == "iTerm2" || s.App == "iTerm" })
	for _, window := range windows {
		for node := range window.Tree.All() {
			if node.NativeRole == "AXMenuItem" && node.Name == broadcastOff {
				return node.Is(surface.StateChecked) && !node.Is(surface.StateDisabled)
			}
		}
	}
	return false
}
