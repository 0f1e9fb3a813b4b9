package target

import (
	"slices"
	"strings"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// Commands spells the shell lines that do what the cockpit does.
type Commands struct {
	// Flags go into each of them.
	Flags []string
}

// For returns the line for an action, or "" if no selector names the node.
func (c Commands) For(t Target, a surface.Action, allow []surface.Risk, flags ...string) string {
	equivalent := ops.Equivalent{
		Surface: t.View.Surface.ID, Action: a, Allow: allow,
		Secret: t.Node.Is(surface.StateSecure) || t.IsRoot() && t.InTerminal(),
	}
	if !t.IsRoot() {
		equivalent.Selector = t.View.Selector(t.Node)
		if equivalent.Selector == "" {
			return ""
		}
	}
	return c.Line(equivalent, flags...)
}

// Line adds flags straight after the verb, where no "--" can come before them.
func (c Commands) Line(equivalent ops.Equivalent, flags ...string) string {
	programAndVerb := 1 + len(strings.Fields(equivalent.Action.Verb.CommandName()))
	words := strings.SplitN(ops.CommandLine(equivalent), " ", programAndVerb+1)
	for i, flag := range slices.Concat(c.Flags, flags) {
		words = slices.Insert(words, programAndVerb+i, plain.ShellWord(flag))
	}
	return strings.Join(words, " ")
}

// Default does a node's default action, or reads a node that has none.
func (c Commands) Default(t Target) string {
	if actions := t.Actions(); len(actions) > 0 && !t.IsRoot() {
		return c.Example(t, actions[0])
	}
	return c.For(t, surface.Action{Verb: "read"}, nil)
}

// Example is the line for an action whose text has not been given. The present value stands in.
func (c Commands) Example(t Target, a surface.Action) string {
	allow := t.Risks(a)
	switch a.Verb {
	case surface.Fill, surface.Select:
		a.Text = t.Node.Value
	case surface.Press:
		a.Keys = []surface.Key{{Name: "enter"}}
	case surface.Run:
		a.Text = "pwd"
	case surface.Choose:
		a.Text = "PATH"
	case surface.Upload:
		a.Files = []string{"PATH"}
	case surface.Goto:
		a.Text = t.View.Surface.URL
	default:
	}
	return c.For(t, a, allow)
}

// WithValues spells a command that takes named values, and leaves their text out.
func (c Commands) WithValues(values []string, words ...string) string {
	words = slices.Concat([]string{"action-tui"}, words, c.Flags)
	for _, name := range values {
		words = append(words, "--value", name+"=TEXT")
	}
	for i, word := range words {
		words[i] = plain.ShellWord(word)
	}
	return strings.Join(words, " ")
}
