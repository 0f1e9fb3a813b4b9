package dialog

import (
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// answerField takes the words of an answer. They reach no log and no draft.
type answerField struct {
	*widget.Field
	// does is what Enter does, in the footer's words.
	does string
	send func(s scene.Scene, text string) action.Action
	// isOptional is set if the person opened the field, and Escape only closes it.
	isOptional bool
	// warnsIfEmpty asks for a second Enter. The first may be meant to start typing.
	warnsIfEmpty bool
}

func (d *answer) fieldKey(s scene.Scene, in keys.Input) action.Action {
	c := d.card
	f := c.field
	switch {
	case in.Cancels() && f.isOptional && c.stage == replying:
		return d.finish(s)
	case in.Cancels() && f.isOptional:
		c.field = nil
	case in.Cancels(), s.Keys.NameOf(in) == keys.StopTyping:
		return d.leave()
	case in.Is("tab"):
		return d.skip(s, 1)
	case in.Is(goThereFromField):
		return d.goThere()
	case in.Is("pagedown", "pageup", "up", "down"):
		c.move(in.Step())
	case !c.armed && !in.Pasted && in.String() == d.lastKey && f.String() == "":
	case !in.Is("enter"):
		f.Edit(in)
		c.status = nil
	case !c.armed && c.stage == asking:
		c.sayTooSoon()
	case f.String() == "" && f.warnsIfEmpty:
		f.warnsIfEmpty = false
		c.status = widget.Text(theme.Faint, "Type the answer. Enter again sends an empty one.")
	default:
		return d.guarded(s, in, func(s scene.Scene) action.Action { return f.send(s, f.String()) })
	}
	return nil
}

// lineField answers a terminal that offers no choices.
func (d *answer) lineField() *answerField {
	asker := d.card.shown.view.Surface
	isSecret := asker.Is(surface.PasswordPrompt) || asker.Is(surface.CredentialPrompt)
	send := func(s scene.Scene, text string) action.Action {
		a := surface.Action{Verb: surface.Type, Text: text, Enter: true}
		if text == "" {
			a = pressing("enter")
		}
		return d.deliver(s, delivery{on: target.Whole(d.card.shown.view), action: a, then: d.awaitFollowUp})
	}
	field := widget.NewField(widget.FieldOptions{Placeholder: "type the answer", Masked: isSecret})
	return &answerField{Field: field, does: "send", send: send, warnsIfEmpty: !wantsEnter.MatchString(d.card.shown.Title)}
}

// ownWordsField is for an agent's choice that stands for whatever the person types.
func (d *answer) ownWordsField(chosen option) *answerField {
	send := func(s scene.Scene, text string) action.Action {
		if text == "" {
			return nil
		}
		on := target.Target{View: d.card.shown.view, Node: chosen.node}
		return d.deliver(s, delivery{on: on, action: surface.Action{Verb: surface.Click}, words: text})
	}
	return &answerField{Field: widget.NewField(widget.FieldOptions{Placeholder: "your own answer"}), does: "send", send: send, isOptional: true}
}

// messageField is for an agent that is between turns.
func (d *answer) messageField(placeholder string) *answerField {
	send := func(s scene.Scene, text string) action.Action {
		c := d.card
		if text == "" || c.liveView == nil {
			return d.finish(s)
		}
		return d.deliver(s, delivery{on: target.Whole(c.liveView), action: surface.Action{Verb: surface.Type, Text: text, Enter: true}, isMessage: true})
	}
	return &answerField{Field: widget.NewField(widget.FieldOptions{Placeholder: placeholder}), does: "send", send: send, isOptional: true}
}

// fillField edits a native dialog's field, and leaves its buttons to be chosen afterwards.
func (d *answer) fillField(node *surface.Node) *answerField {
	on := target.Target{View: d.card.shown.view, Node: node}
	field := widget.NewField(widget.FieldOptions{Placeholder: node.Name, Masked: node.Is(surface.StateSecure)})
	if !field.Masked {
		field.Set(node.Value)
	}
	send := func(s scene.Scene, text string) action.Action {
		return d.deliver(s, delivery{on: on, action: surface.Action{Verb: surface.Fill, Text: text}, keepsQuestion: true})
	}
	return &answerField{Field: field, does: "fill", send: send, isOptional: true}
}

// pageField takes the answer to a page's prompt().
func (d *answer) pageField() *answerField {
	send := func(s scene.Scene, text string) action.Action {
		return d.deliver(s, delivery{action: surface.Action{Verb: surface.Accept, Text: text, EmptyAnswer: text == ""}})
	}
	return &answerField{Field: widget.NewField(widget.FieldOptions{Placeholder: "the answer"}), does: "send", send: send, isOptional: true}
}
