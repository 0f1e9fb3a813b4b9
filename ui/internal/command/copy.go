package command

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/clipboard"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
)

// Copy puts text on the clipboard. It says only what is known: a terminal never confirms OSC 52.
func Copy(ctx context.Context, what, text string) action.Action {
	text = plain.Text(text)
	if text == "" {
		return scene.Inform("There is no " + what + " to copy")
	}
	return action.Batch{action.Terminal{Cmd: tea.SetClipboard(text)}, action.Background(ctx, func() action.Action {
		switch tool := clipboard.Copy(ctx, text); tool {
		case "":
			return scene.Inform("Asked the terminal to copy the " + what + "; some ignore that")
		case "tmux":
			return scene.Say(theme.Done, "Copied the "+what+" to a tmux buffer")
		default:
			return scene.Say(theme.Done, "Copied the "+what+" with "+tool)
		}
	})}
}
