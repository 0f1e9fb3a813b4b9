package dialog

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/widget"
)

// answer takes a choice of the viewer's prompt with one key. The viewer draws the card.
type answer struct {
	base
	card scene.Card
	// read is set once the surface has been read. The picture holds still from then on.
	read bool
}

// Answer answers the prompt of the surface that is shown.
func Answer() action.Action {
	d := &answer{}
	d.card = scene.Card{At: -1, Take: func(choice int) action.Action {
		return scene.Command(func(s scene.Scene) action.Action { return d.take(s, choice) })
	}}
	return d
}

func (d *answer) Mode() scene.Mode { return scene.Mode{Still: d.read, Transient: true, Card: &d.card} }

func (d *answer) Refresh(s scene.Scene) action.Action {
	if d.read || s.Shown.Loading() || s.Shown.Failure != nil {
		return nil
	}
	d.read = true
	if s.Shown.Wording == "" {
		return nil
	}
	d.card.At = slices.IndexFunc(choicesOf(s), func(n *surface.Node) bool { return n.Is(surface.StateSelected) })
	var actions action.Batch
	if s.Shown.IsTerminal() {
		actions = append(actions, panel.ToViewer(panel.Select{}))
	}
	arm := action.Change(func() { d.card.Armed = true })
	if left := scene.ReadingTime - time.Since(s.Shown.AskedAt); left > 0 {
		arm = action.After(s.Ctx, left, arm)
	}
	return append(actions, panel.ToViewer(panel.ClearFilter{}), arm)
}

func choicesOf(s scene.Scene) []*surface.Node {
	if s.Shown.Wording == "" {
		return nil
	}
	return target.Choices(s.Shown.PromptView())
}

func (d *answer) Key(s scene.Scene, in keys.Input) action.Action {
	name := s.Keys.NameOf(in)
	choices := choicesOf(s)
	switch chosen := choiceFor(in.Text, choices); {
	case in.Cancels(), name == "back", name == "quit":
		return closing(d)
	case !d.card.Armed, in.Pasted:
	case chosen >= 0:
		return d.take(s, chosen)
	case in.Text == submitKey && needsSubmit(choices):
		return d.submit(s)
	case name == "type", in.Is("enter") && len(choices) == 0:
		return closing(d, typeInstead(s))
	case in.Is("enter") && d.card.At >= 0:
		return d.take(s, d.card.At)
	case name == "down", in.Step() > 0:
		return d.Wheel(s, 1)
	case name == "up", in.Step() < 0:
		return d.Wheel(s, -1)
	}
	return nil
}

func (d *answer) Wheel(s scene.Scene, by int) action.Action {
	d.card.At = min(max(d.card.At+by, 0), len(choicesOf(s))-1)
	return nil
}

// choiceFor reads a choice's number, or y or n where a choice is plainly Yes or No.
func choiceFor(typed string, choices []*surface.Node) int {
	if number, err := strconv.Atoi(typed); err == nil && number <= len(choices) {
		return number - 1
	}
	word := map[string]string{"y": "yes", "n": "no"}[typed]
	return slices.IndexFunc(choices, func(n *surface.Node) bool { return word != "" && strings.EqualFold(n.Name, word) })
}

// take stays open after a box, since more may be ticked.
func (d *answer) take(s scene.Scene, at int) action.Action {
	choice := target.Target{View: s.Shown.PromptView(), Node: choicesOf(s)[at]}
	switch {
	case !choice.Node.Takes(surface.Check):
		return closing(d, scene.Act{Target: choice, Action: surface.Action{Verb: surface.Click}})
	case choice.Node.Is(surface.StateChecked):
		return scene.Act{Target: choice, Action: surface.Action{Verb: surface.Uncheck}}
	default:
		return scene.Act{Target: choice, Action: surface.Action{Verb: surface.Check}}
	}
}

const submitKey = "s"

// needsSubmit reports a list of boxes that has no choice of its own for sending it.
func needsSubmit(choices []*surface.Node) bool {
	return len(choices) > 0 && !slices.ContainsFunc(choices, func(choice *surface.Node) bool { return !choice.Takes(surface.Check) })
}

func (d *answer) submit(s scene.Scene) action.Action {
	if s.Shown.PromptHasChanged() {
		return closing(d, scene.Complain("The prompt has changed, so nothing was submitted."))
	}
	enter := surface.Action{Verb: surface.Press, Keys: []surface.Key{{Name: "enter"}}}
	return closing(d, scene.Act{Target: target.Whole(s.Shown.PromptView()), Action: enter})
}

// typeInstead goes on in the terminal, or in a dialog's only field. For an agent, it goes to its pane.
func typeInstead(s scene.Scene) action.Action {
	asker := s.Shown.View.Surface
	if asker.Kind != surface.KindAgent {
		fields := slices.DeleteFunc(slices.Collect(s.Shown.View.Tree.All()), func(n *surface.Node) bool {
			return !n.Takes(surface.Fill) || n.Is(surface.StateHidden)
		})
		if len(fields) != 1 {
			return scene.Invoke{Name: "type"}
		}
		return action.Batch{panel.ToViewer(panel.Select{Node: fields[0]}), scene.Invoke{Name: "type"}}
	}
	for _, pane := range s.Listed.Surfaces {
		if pane.ID == asker.Pane {
			return action.Batch{scene.Enter(pane), scene.Inform("This is its pane. Press " + s.Keys.Label("type") + " to type")}
		}
	}
	return scene.Inform("Answer it in " + asker.App)
}

func (d *answer) Tips(s scene.Scene) []widget.Tip {
	switch choices := len(choicesOf(s)); {
	case d.read && s.Shown.Wording == "":
		return []widget.Tip{{Key: "No longer waiting."}, cancelTip(d)}
	case !d.card.Armed:
		return []widget.Tip{cancelTip(d)}
	case choices == 0:
		return []widget.Tip{{Key: "⏎", Does: "type the answer"}, cancelTip(d)}
	case needsSubmit(choicesOf(s)):
		return []widget.Tip{{Key: "1-" + strconv.Itoa(min(choices, 9)), Does: "tick"}, {Key: submitKey, Does: "submit"}, cancelTip(d)}
	default:
		return []widget.Tip{
			{Key: "1-" + strconv.Itoa(min(choices, 9)), Does: "answer"}, {Key: s.Keys.Label("type"), Does: "type"}, {Key: "↑↓ ⏎", Does: "choose"}, cancelTip(d),
		}
	}
}
