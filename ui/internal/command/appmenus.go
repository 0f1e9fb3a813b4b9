package command

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

const menuStep = " › "

var plainClick = surface.Action{Verb: surface.Click}

// AppMenus lists the commands in the menus of the surface's app.
func AppMenus(s scene.Scene) action.Action {
	if s.Shown.View == nil || s.Shown.View.Surface.Kind != surface.KindWindow {
		return scene.Inform("Select an app's window to list its menus")
	}
	return menuPalette(s.Env, s.Shown.View)
}

func menuPalette(env *scene.Env, view *engine.View) action.Action {
	commands := view.MenuCommands()
	if len(commands) == 0 {
		return scene.Inform(target.Whole(view).String() + " shows no menus")
	}
	// An open menu comes first, and what cannot be run last.
	rank := func(command engine.MenuCommand) int {
		switch {
		case command.Node.Is(surface.StateDisabled):
			return 2
		case command.Node.Is(surface.StateHidden), command.Node.OpensMenu:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(commands, func(a, b engine.MenuCommand) int { return rank(a) - rank(b) })
	choices := make([]dialog.Choice, len(commands))
	for i, command := range commands {
		choices[i] = menuChoice(env, view, command)
	}
	return dialog.NewSearchableMenu("Menus of "+plain.Line(cmp.Or(view.Surface.App, view.Surface.Title)), "a command", choices...)
}

func menuChoice(env *scene.Env, view *engine.View, command engine.MenuCommand) dialog.Choice {
	t := target.Target{View: view, Node: command.Node}
	name := plain.Line(t.Node.Name)
	path := plain.Line(strings.Join(command.Path, menuStep))
	choice := dialog.Choice{
		Label: name, Where: path, About: plain.Cut(strings.TrimPrefix(path+menuStep+name, menuStep), 80), Does: scene.Act{Target: t, Action: plainClick},
	}
	switch {
	case t.Node.Is(surface.StateDisabled):
		choice.Note = widget.Text(theme.Faint, "disabled")
		choice.Unavailable = true
		if key, has := engine.CommandKey(t.Node); has {
			press := surface.Action{Verb: surface.Press, Keys: []surface.Key{key}}
			choice.Does = dialog.ConfirmShortcut(name, key, scene.Act{Target: target.Whole(view), Action: press})
		}
		return choice
	case engine.HidesItems(t.Node):
		choice.Where = cmp.Or(path, t.Node.Place)
		choice.Note = widget.Text(theme.Faint, "open…")
		choice.About = "Its items can be read only once it is open."
		choice.Does = action.Do(func() action.Action {
			return permit(t, plainClick, func(allow []surface.Risk) action.Action { return openAppMenu(env, t, allow) })
		})
	case t.Node.Is(surface.StateChecked):
		choice.Note = widget.Text(theme.Faint, "on")
	}
	if t.Node.Shortcut != "" {
		choice.Note = widget.Spaced(choice.Note, widget.Text(theme.Accent, t.Node.Shortcut))
	}
	return choice
}

// openAppMenu opens a menu whose items exist only then, and lists them.
func openAppMenu(env *scene.Env, button target.Target, allow []surface.Risk) action.Action {
	entry := &outbox.Entry{Summary: button.Summary(plainClick), Command: env.Commands.For(button, plainClick, allow)}
	done := func(_ *engine.Result, err error) action.Action {
		if err != nil {
			return entry.Report()
		}
		return action.Batch{scene.Notice{}, scene.IfNoDialog(scene.Command(func(s scene.Scene) action.Action {
			return dialog.Await(s, func(ctx context.Context) action.Action { return listOpenMenu(ctx, env, button) })
		}))}
	}
	return action.Batch{entry.Begin(), &outbox.Job{Request: button.Request(env.Session, plainClick, allow), On: button, Entry: entry, Done: done, Timeout: scene.ActTimeout}}
}

func listOpenMenu(ctx context.Context, env *scene.Env, button target.Target) action.Action {
	view, err := scene.Read(ctx, env.Engine, button.View.Surface.ID, env.Session)
	if err != nil {
		return scene.Complain(phrase.Error(err))
	}
	palette := menuPalette(env, view)
	menu, isMenu := palette.(*dialog.Menu)
	// A menu that has let go of the keyboard would stay on the screen for good.
	if now, _ := view.Locate(button.Pin()); isMenu && now != nil && now.Is(surface.StateExpanded) && !now.OpensMenu {
		menu.Cancelled = scene.Act{Target: target.Target{View: view, Node: now}, Action: plainClick}
	}
	return palette
}
