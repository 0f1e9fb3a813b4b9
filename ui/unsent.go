package ui

import (
	"fmt"

	"github.com/action-tui/action/surface"
)

// unsent is text that was refused. It is there again when the person next edits that field.
type unsent struct {
	field, text string
}

func fieldOf(s subject, verb surface.Verb) string {
	return fmt.Sprintln(s.view.Surface.ID, verb, s.node.Role, s.node.Name)
}

func (c *cockpit) noteUnsent(s subject, action surface.Action, err error) {
	if action.Verb != surface.Fill && action.Verb != surface.Type {
		return
	}
	c.unsent = unsent{}
	if err != nil && surface.AsError(err).Delivery == surface.NotDelivered && !s.node.Is(surface.StateSecure) {
		c.unsent = unsent{field: fieldOf(s, action.Verb), text: action.Text}
	}
}
