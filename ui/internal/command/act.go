// Package command is what the keys do to surfaces. Each command reads a scene, and returns the dialogs and jobs that carry it out.
package command

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
)

// Act sends an action to a target, after asking if its route has a risk.
func Act(s scene.Scene, t target.Target, a surface.Action) action.Action {
	if a.Verb == surface.Focus && !t.Supports(a.Verb) {
		return scene.Complain("Action cannot bring " + t.String() + " to the front.")
	}
	return permit(t, a, func(allow []surface.Risk) action.Action { return send(s.Env, t, a, allow) })
}

// ActAndTell is Act for a request that may want to hear of its progress.
func ActAndTell(s scene.Scene, request scene.Act) action.Action {
	if request.Progress.Began == nil {
		return Act(s, request.Target, request.Action)
	}
	return permit(request.Target, request.Action, func(allow []surface.Risk) action.Action {
		entry := &outbox.Entry{Summary: request.Target.Summary(request.Action), Command: s.Commands.For(request.Target, request.Action, allow)}
		done := func(_ *engine.Result, err error) action.Action {
			return action.Batch{request.Progress.Ended(err), entry.Report()}
		}
		// Each new paragraph of a document takes a key and a read.
		const longEdit = time.Minute
		job := &outbox.Job{Request: request.Target.Request(s.Session, request.Action, allow), On: request.Target, Entry: entry, Done: done, Timeout: timeoutFor(request.Target)}
		if request.Target.Node.Content != nil {
			job.Timeout = longEdit
		}
		return action.Batch{action.Change(request.Progress.Began), entry.Begin(), job}
	})
}

// permit goes on with the risks that the person has accepted, asking first if there are any.
func permit(t target.Target, a surface.Action, proceed func(allow []surface.Risk) action.Action) action.Action {
	route, ok := t.Route(a)
	if !ok || route.Risk == surface.RiskBackground {
		return proceed(nil)
	}
	return dialog.ConfirmRisk(t, a, route, action.Do(func() action.Action { return proceed([]surface.Risk{route.Risk}) }))
}

func send(env *scene.Env, t target.Target, a surface.Action, allow []surface.Risk) action.Action {
	entry := &outbox.Entry{Summary: t.Summary(a), Command: env.Commands.For(t, a, allow)}
	done := func(result *engine.Result, err error) action.Action {
		env.Drafts.NoteOutcome(t, a, err)
		switch {
		case err != nil && allow == nil:
			return askIfDenied(t, a, surface.AsError(err), entry.Report())
		case err == nil && len(result.Warnings) > 0:
			_, word := entry.Status()
			return scene.Announce(theme.Warning, word+", but "+strings.Join(result.Warnings, "; "))
		default:
			return entry.Report()
		}
	}
	return action.Batch{entry.Begin(), &outbox.Job{Request: t.Request(env.Session, a, allow), On: t, Entry: entry, Done: done, Timeout: timeoutFor(t)}}
}

// timeoutFor allows for a large page, which is read again before it is acted on.
func timeoutFor(t target.Target) time.Duration {
	const nodesPerSecond = 2000
	if t.View.Surface.Kind != surface.KindPage {
		return scene.ActTimeout
	}
	return scene.ActTimeout + time.Duration(t.View.Len()/nodesPerSecond)*time.Second
}

// askIfDenied handles a risk that showed only when the engine read the target again.
func askIfDenied(t target.Target, a surface.Action, failure *surface.Error, otherwise action.Action) action.Action {
	return scene.Command(func(s scene.Scene) action.Action {
		route, denied := failure.DeniedRoute()
		if !denied || s.Mode.InDialog {
			return otherwise
		}
		again := action.Do(func() action.Action { return send(s.Env, t, a, []surface.Risk{route.Risk}) })
		return action.Batch{scene.Notice{}, dialog.ConfirmRisk(t, a, route, again)}
	})
}

// GoThere moves the person's focus to the surface. The key itself is their consent.
func GoThere(s scene.Scene) action.Action {
	if s.Shown.View == nil {
		return scene.Inform("No surface is open")
	}
	there := target.Whole(s.Shown.View)
	if !there.Supports(surface.Focus) {
		return Act(s, there, surface.Action{Verb: surface.Focus})
	}
	var note action.Action
	visited := s.Shown.Surface
	// The way back is from the tmux window, which an editor knows only through its pane.
	if at := slices.IndexFunc(s.Listed.Surfaces, func(pane surface.Surface) bool { return pane.ID == visited.Pane }); at >= 0 {
		visited = s.Listed.Surfaces[at]
	}
	if s.WentTo != nil {
		note = action.Within(s.Ctx, scene.ActTimeout, func(ctx context.Context) action.Action {
			s.WentTo(ctx, visited)
			return nil
		})
	}
	return action.Batch{note, send(s.Env, there, surface.Action{Verb: surface.Focus}, []surface.Risk{surface.RiskFocus})}
}

// Run asks for a command. It does so even if the pane is busy, as the command would otherwise be read as the cockpit's keys.
func Run(s scene.Scene) action.Action {
	if !s.Shown.IsTerminal() && !s.Shown.TakesRun() {
		return scene.Inform("Select a terminal, or an editor that has one, to run a command in")
	}
	return dialog.Edit(target.Whole(s.Shown.View), surface.Run)
}

// Type edits the selected field, or else types into a terminal.
func Type(s scene.Scene) action.Action {
	var focus action.Action
	if s.Active == scene.Surfaces && s.Shown.Selected != nil && !s.Shown.IsTerminal() {
		focus = scene.Focus{Panel: scene.Viewer}
	}
	return action.Batch{focus, scene.OnTarget(func(s scene.Scene, t target.Target) action.Action {
		whole, hasText := t.WholeText()
		switch {
		case hasText && t.View.Surface.Kind == surface.KindWindow && (s.Shown.AsText || t.Node.Content != nil):
			return dialog.Write(whole, t.Node)
		case t.Field().Node.Takes(surface.Fill):
			return dialog.Edit(t.Field(), surface.Fill)
		case t.Node.Takes(surface.Choose):
			return dialog.Edit(t, surface.Choose)
		case t.InTerminal() && t.View.Tree.Takes(surface.Type):
			return typeInto(t.Root())
		case opensInPlace(s, t):
			return scene.Act{Target: t, Action: surface.Action{Verb: surface.Click}}
		case t.Node.Takes(surface.Select):
			return chooseOption(t)
		case t.Node.Takes(surface.Type):
			return dialog.Edit(t, surface.Type)
		case t.Root().TakesMessage():
			return dialog.Edit(t.Root(), surface.Type)
		case s.Shown.AsText:
			return action.Batch{panel.ToViewer(panel.NearestField{}), scene.OnTarget(editField)}
		default:
			return scene.Inform("Select a field to type into")
		}
	})}
}

func editField(_ scene.Scene, t target.Target) action.Action {
	if !t.Node.Takes(surface.Fill) {
		return scene.Inform("This page shows no field to type into")
	}
	return dialog.Edit(t, surface.Fill)
}

// opensInPlace reports a drop-down in a page's text whose options are unknown until a click shows them there.
func opensInPlace(s scene.Scene, t target.Target) bool {
	return s.Shown.AsText && t.Node.OptionsAppear && t.Node.Takes(surface.Click) && !t.Node.Takes(surface.Fill)
}

func typeInto(pane target.Target) action.Action {
	return permit(pane, surface.Action{Verb: surface.Type}, func(allow []surface.Risk) action.Action { return dialog.Type(pane, allow) })
}
