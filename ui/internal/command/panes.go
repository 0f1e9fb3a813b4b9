package command

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/widget"
)

// restartTimeout allows for a program that has to be told to stop three times.
const restartTimeout = 30 * time.Second

// ClosePane closes the selected row's pane, after asking if anything runs there.
func ClosePane(s scene.Scene) action.Action {
	return onPane(s, "closed", func(pane target.Target, running string) action.Action {
		a := surface.Action{Verb: surface.ClosePane, Force: running != "", Running: running}
		if running == "" {
			return manage(pane, a, scene.ActTimeout)
		}
		what := "This ends " + running + " in " + placeOf(s, pane) + "."
		return dialog.ConfirmPane("Close this pane?", what, manage(pane, a, scene.ActTimeout))
	})
}

// RestartPane asks, and then restarts what runs in the selected row's pane.
func RestartPane(s scene.Scene) action.Action {
	return onPane(s, "restarted", func(pane target.Target, running string) action.Action {
		on := pane.View.Surface
		what := "This stops " + cmp.Or(on.Program, on.App) + " in " + placeOf(s, pane) + ", and starts it again."
		switch {
		case on.Is("dead"):
			what = "This runs the command of " + placeOf(s, pane) + " again."
		case running == "":
			return scene.Inform("Nothing runs in this pane")
		}
		return dialog.ConfirmPane("Restart?", what, manage(pane, surface.Action{Verb: surface.RestartPane, Running: running}, restartTimeout))
	})
}

// RenamePane asks for a name at once, as what the person types next would otherwise be read as the cockpit's keys.
func RenamePane(s scene.Scene) action.Action {
	id := paneOf(s.Shown.Surface)
	if id == "" {
		return scene.Inform("Only a tmux pane can be renamed")
	}
	listed := s.Shown.Surface
	for _, each := range s.Listed.Surfaces {
		if each.ID == id {
			listed = each
		}
	}
	prompt := dialog.NewPrompt("Name "+phrase.Surface(listed), widget.FieldOptions{Placeholder: "a name"}, func(name string) action.Action {
		if strings.TrimSpace(name) == "" {
			return nil
		}
		return readPane(s, id, func(view *engine.View, _ string) action.Action {
			if listed.ID == id && view.Surface.Instance != listed.Instance {
				return scene.Complain("The pane has been restarted meanwhile, so it was not renamed.")
			}
			return manage(target.Whole(view), surface.Action{Verb: surface.RenamePane, Text: strings.TrimSpace(name)}, scene.ActTimeout)
		})
	})
	prompt.Field.Set(listed.Name)
	return prompt
}

// paneOf returns the id of the tmux pane that a surface is, or runs in, or "".
func paneOf(s surface.Surface) string {
	if id := cmp.Or(s.Pane, s.ID); surface.Scheme(id) == "tmux" {
		return id
	}
	return ""
}

func placeOf(s scene.Scene, pane target.Target) string {
	on := pane.View.Surface
	return strings.TrimSpace(on.Name+" "+on.Place) + " (" + s.Folders.Short(on.Cwd) + ")"
}

// onPane reads the selected row's pane afresh. What follows holds that pane by its identity, wherever the cursor goes.
func onPane(s scene.Scene, done string, then func(pane target.Target, running string) action.Action) action.Action {
	id := paneOf(s.Shown.Surface)
	if id == "" {
		return scene.Inform("Only a tmux pane can be " + done)
	}
	return readPane(s, id, func(view *engine.View, running string) action.Action {
		return scene.IfNoDialog(then(target.Whole(view), running))
	})
}

// readPane holds later keys back until it has read, so that a y typed ahead reaches the question.
func readPane(s scene.Scene, id string, then func(view *engine.View, running string) action.Action) action.Action {
	if s.Panes == nil {
		return scene.Inform("This cockpit cannot manage panes")
	}
	return dialog.Await(s, func(ctx context.Context) action.Action {
		view, err := s.Engine.Observe(ctx, id, surface.ObserveOptions{})
		if err != nil {
			return scene.Complain(phrase.Failure(err))
		}
		running, err := s.Panes.Running(ctx, view.Observation)
		if err != nil {
			return scene.Complain(phrase.Failure(err))
		}
		return action.Do(func() action.Action { return then(view, running) })
	})
}

// manage is a task and no job, since a restart takes longer than jobs may.
func manage(pane target.Target, a surface.Action, timeout time.Duration) action.Action {
	return scene.Command(func(s scene.Scene) action.Action {
		on := pane.View.Surface
		var flags []string
		if a.Force {
			flags = []string{"--force"}
		}
		entry := &outbox.Entry{
			Summary: strings.TrimPrefix(string(a.Verb), "pane ") + " " + phrase.Surface(on),
			Command: s.Commands.Line(ops.Equivalent{Surface: on.ID, Action: a}, flags...),
		}
		if a.Text != "" {
			entry.Summary += " to " + plain.Quote(a.Text)
		}
		request := pane.Request(s.Session, a, nil)
		return action.Batch{entry.Begin(), outbox.Task{Work: func() action.Action {
			ctx, cancel := context.WithTimeout(s.Ctx, timeout)
			defer cancel()
			result, err := s.Engine.Act(ctx, request)
			return action.Do(func() action.Action { return reportManaged(entry, result, err) })
		}}}
	})
}

func reportManaged(entry *outbox.Entry, result *engine.Result, err error) action.Action {
	entry.Finish(result, err)
	if err == nil {
		entry.Word = "done"
		return entry.Report()
	}
	if failure := surface.AsError(err); strings.Contains(failure.Suggestion, "--") {
		// The cockpit has no flags.
		entry.Outcome = phrase.Error(err)
	}
	return action.Batch{scene.Stay{}, entry.Report()}
}
