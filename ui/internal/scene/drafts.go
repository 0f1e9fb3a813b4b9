package scene

import (
	"fmt"
	"slices"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/target"
)

const keptCommands = 100

// Drafts is text that outlives the dialog in which it was typed.
type Drafts struct {
	// Commands are those that were run, newest last.
	Commands []string
	// refused is the last text that was not sent, and refusedBy is the field that it was for.
	refused, refusedBy string
}

// AddCommand remembers a command.
func (d *Drafts) AddCommand(line string) {
	d.Commands = append(slices.DeleteFunc(d.Commands, func(old string) bool { return old == line }), line)
	d.Commands = d.Commands[max(len(d.Commands)-keptCommands, 0):]
}

// NoteOutcome keeps the text of an action that was refused, unless it is a secret.
func (d *Drafts) NoteOutcome(t target.Target, a surface.Action, err error) {
	if a.Verb != surface.Fill && a.Verb != surface.Type {
		return
	}
	*d = Drafts{Commands: d.Commands}
	if err != nil && surface.AsError(err).Delivery == surface.NotDelivered && !t.Node.Is(surface.StateSecure) {
		d.refused = a.Text
		d.refusedBy = fieldOf(t, a.Verb)
	}
}

// TakeRefused gives refused text back once, to the field that it was for.
func (d *Drafts) TakeRefused(t target.Target, verb surface.Verb) (string, bool) {
	if d.refusedBy != fieldOf(t, verb) {
		return "", false
	}
	text := d.refused
	*d = Drafts{Commands: d.Commands}
	return text, true
}

func fieldOf(t target.Target, verb surface.Verb) string {
	return fmt.Sprintln(t.View.Surface.ID, verb, t.Node.Role, t.Node.Name)
}
