package command

import (
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// Answer takes the surface under the cursor if it waits, and else the first that does.
func Answer(scene.Scene) action.Action {
	return action.Batch{scene.Resume{}, scene.Command(showWaiting)}
}

func showWaiting(s scene.Scene) action.Action {
	shown := s.Shown.Current()
	if shown.Status == surface.StatusWaiting {
		return answerShown(s)
	}
	for _, other := range s.Listed.Surfaces {
		if other.Status == surface.StatusWaiting && other.ID != shown.ID {
			return action.Batch{panel.To{Panel: scene.Surfaces, Message: panel.ClearFilter{}}, scene.Show{Surface: other}, scene.Command(answerShown)}
		}
	}
	return scene.Inform("Nothing is waiting for an answer")
}

func answerShown(s scene.Scene) action.Action {
	var focus action.Action
	// From the list, the preview will do if it has room for the card.
	if s.ViewerSize.Y < widget.BordersFrom || s.Active != scene.Surfaces {
		focus = scene.Focus{Panel: scene.Viewer}
	}
	if shown := s.Shown.Current(); shown.Kind == surface.KindPage {
		return action.Batch{focus, answerPage(s.Env, shown)}
	}
	return action.Batch{focus, dialog.Answer()}
}

// answerPage offers a dialog's two answers as Yes and No are, with the cursor on the harmless one.
func answerPage(env *scene.Env, page surface.Surface) action.Action {
	accept := func(s scene.Scene) action.Action {
		if asked := s.Shown.Dialog(); asked == nil || asked.Type != "prompt" {
			return replyToPage(page, surface.Action{Verb: surface.Accept})
		}
		return dialog.NewPrompt(page.Question, widget.FieldOptions{Placeholder: "the answer"}, func(reply string) action.Action {
			return replyToPage(page, surface.Action{Verb: surface.Accept, Text: reply})
		})
	}
	menu := dialog.NewMenu(page.Question,
		dialog.Choice{Label: "Accept", Answers: []string{"1", "y"}, Does: scene.Command(accept)},
		dialog.Choice{Label: "Dismiss", Answers: []string{"2", "n"}, Does: replyToPage(page, surface.Action{Verb: surface.Dismiss})})
	menu.Move(1)
	menu.Unread = true
	return action.Batch{menu, action.After(env.Ctx, scene.ReadingTime, action.Change(func() { menu.Unread = false }))}
}

func replyToPage(page surface.Surface, a surface.Action) action.Action {
	return scene.Command(func(s scene.Scene) action.Action {
		if next := s.Shown.Next; next != nil && !asks(next.Err, page.Question) {
			return scene.Complain("The dialog has changed, so it was not answered.")
		}
		entry := &outbox.Entry{
			Summary: string(a.Verb) + " " + plain.Cut(page.Question, 80), Command: s.Commands.Line(ops.Equivalent{Surface: page.ID, Action: a}),
		}
		return action.Batch{outbox.Log{Entry: entry}, &outbox.Job{Request: engine.Request{Scope: s.Scope(page.ID), Action: a}, Entry: entry}}
	})
}

// asks reports whether a read failed because of a dialog with this question.
func asks(err error, question string) bool {
	if err == nil {
		return false
	}
	asked := surface.AsError(err).Dialog()
	return asked != nil && phrase.Dialog(asked) == question
}
