package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/ui/internal/clipboard"
)

// copy says only what is known: a terminal never confirms OSC 52.
func (c *cockpit) copy(what, words string) {
	if words = plain.Text(words); words == "" {
		c.inform("There is no " + what + " to copy")
		return
	}
	c.commands = append(c.commands, tea.SetClipboard(words))
	c.background(c.ctx, func(post func(reply)) {
		tool := clipboard.Copy(c.ctx, words)
		post(func() {
			switch tool {
			case "":
				c.inform("Asked the terminal to copy the " + what + "; some ignore that")
			case "tmux":
				c.say(text(good, "✓"), "Copied the "+what+" to a tmux buffer")
			default:
				c.say(text(good, "✓"), "Copied the "+what+" with "+tool)
			}
		})
	})
}

func (c *cockpit) copySelection() {
	switch {
	case c.active == activityPanel:
		c.copyCommand()
		return
	case c.active == surfacesPanel && c.viewer.real():
		c.copy("id", c.viewer.surface.ID)
		return
	}
	s, ok := c.subject()
	switch {
	case !ok:
	case s.isRoot() || s.view.Screen != nil || len(s.node.Actions) == 0 || s.node.Value != "":
		c.copy(textNoun(s), s.view.Text(s.node))
	default:
		c.copy("selector", s.view.Selector(s.node))
	}
}

func (c *cockpit) copyCommand() {
	if c.active != activityPanel {
		if s, ok := c.subject(); ok {
			c.copy("command", c.defaultCommand(s))
		}
	} else if e := c.activity.selected(); e != nil && e.command == "" {
		c.copy("text", e.summary)
	} else if e != nil {
		c.copy("command", e.command)
	}
}

func textNoun(s subject) string {
	switch {
	case s.view.Screen != nil && s.isRoot():
		return "screen"
	case s.view.Screen != nil && s.node.IsTarget():
		return string(s.node.Role)
	case s.view.Screen != nil:
		return "line"
	case s.node.Value != "":
		return "value"
	default:
		return "text"
	}
}
