package ui

import (
	"slices"
	"strings"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// command returns the shell line for an action, or "" if no selector names the node.
func (c *cockpit) command(s subject, action surface.Action, allow []surface.Risk, flags ...string) string {
	equivalent := ops.Equivalent{
		Surface: s.view.Surface.ID, Action: action, Allow: allow,
		Secret: s.node.Is(surface.StateSecure) || s.isRoot() && s.view.Screen != nil,
	}
	if !s.isRoot() {
		if equivalent.Selector = s.view.Selector(s.node); equivalent.Selector == "" {
			return ""
		}
	}
	return c.commandLine(equivalent, flags...)
}

// commandLine adds flags, the cockpit's own too, straight after the verb, where no "--" can come before them.
func (c *cockpit) commandLine(equivalent ops.Equivalent, flags ...string) string {
	programAndVerb := 1 + len(strings.Fields(ops.CommandOf(equivalent.Action.Verb)))
	words := strings.SplitN(ops.CommandLine(equivalent), " ", programAndVerb+1)
	for i, flag := range slices.Concat(c.commandFlags, flags) {
		words = slices.Insert(words, programAndVerb+i, plain.ShellWord(flag))
	}
	return strings.Join(words, " ")
}

// defaultCommand does a node's default action, or reads a node that has none.
func (c *cockpit) defaultCommand(s subject) string {
	if actions := actionsOf(s); len(actions) > 0 && !s.isRoot() {
		return c.example(s, actions[0])
	}
	return c.command(s, surface.Action{Verb: "read"}, nil)
}

// example is the command for an action whose text has not been given. The present value stands in.
func (c *cockpit) example(s subject, action surface.Action) string {
	switch action.Verb {
	case surface.Fill, surface.Select:
		action.Text = s.node.Value
	case surface.Press:
		action.Keys = []surface.Key{{Name: "enter"}}
	case surface.Run:
		action.Text = "pwd"
	case surface.Choose:
		action.Text = "PATH"
	case surface.Upload:
		action.Files = []string{"PATH"}
	case surface.Goto:
		action.Text = s.view.Surface.URL
	default:
	}
	return c.command(s, action, s.needs(routedAs(action)))
}
