package command

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Menu lists what can be done to a target, default first.
func Menu(s scene.Scene, t target.Target) action.Action {
	var choices []dialog.Choice
	if !s.ReadOnly {
		choices = actingChoices(s, t)
	}
	choices = append(choices, copyingChoices(s, t)...)
	choices = append(choices, dialog.Choice{Label: "Capture", Shortcut: "capture", Does: later(Capture, t)})
	if !t.InTerminal() {
		choices = append(choices, dialog.Choice{Label: "Show as a picture", Shortcut: "picture", Does: later(Picture, t)})
	}
	for _, verb := range []surface.Verb{surface.Focus, surface.Goto, surface.Close} {
		if !s.ReadOnly && t.Root().Supports(verb) {
			choices = append(choices, actionChoice(s.Commands, t.Root(), surface.Action{Verb: verb}))
		}
	}
	choices = append(choices, pageToolChoices(s, t.Root())...)
	choices = append(choices, dialog.Choice{Label: "Mark for an agent", Shortcut: "mark", Does: later(markTarget, t)})
	menu := dialog.NewMenu(t.String(), choices...)
	switch {
	case t.Node.Is(surface.StateCovered):
		menu.Note = widget.Text(theme.Bad, string(surface.StateCovered))
	case t.Node.Is(surface.StateDisabled):
		menu.Note = widget.Text(theme.Bad, string(surface.StateDisabled))
	case !t.InTerminal():
		menu.Note = widget.Plain(t.View.Pick(t.Node).Within())
	}
	return menu
}

// later runs a command on a target when its row is taken.
func later(do func(scene.Scene, target.Target) action.Action, t target.Target) action.Action {
	return scene.Command(func(s scene.Scene) action.Action { return do(s, t) })
}

func actingChoices(s scene.Scene, t target.Target) []dialog.Choice {
	var choices []dialog.Choice
	if own, isBound := s.Actions.For(t.View.Surface, t.Node); isBound {
		choices = append(choices, dialog.Choice{Label: "Run " + own.Label, Does: runOwn(own)})
	}
	if t.URL() != "" && s.OpenURL != nil && len(t.Node.Actions) == 0 {
		choices = append(choices, dialog.Choice{Label: "Open in the browser", Shortcut: "open-link", Does: openPage(t.URL())})
	}
	if t.Node.Role == surface.RolePath && len(t.Node.Actions) == 0 {
		choices = append(choices, dialog.Choice{Label: "Open in the editor", Shortcut: "open-link", Does: later(openFile, t)})
	}
	if field := t.Field(); field.Node != t.Node {
		choices = append(choices, actionChoice(s.Commands, field, surface.Action{Verb: surface.Fill}))
		choices = append(choices, actionChoice(s.Commands, field, surface.Action{Verb: surface.Press}))
	}
	actions := t.Actions()
	if opensInPlace(s, t) {
		order := func(a surface.Action) int {
			return target.LastIf(a.Verb != surface.Click || a.Double || a.Button == surface.RightButton)
		}
		slices.SortStableFunc(actions, func(a, b surface.Action) int { return order(a) - order(b) })
	}
	for _, a := range actions {
		choices = append(choices, actionChoice(s.Commands, t, a))
	}
	if s.Shown.View != nil {
		choices = append(choices, recipeActions(s.Env, target.Target{View: s.Shown.View, Node: t.Node}, s.Shown.Recipes)...)
	}
	return choices
}

func copyingChoices(s scene.Scene, t target.Target) []dialog.Choice {
	var choices []dialog.Choice
	if text := panel.CopyText(t); text.Text != "" {
		choice := dialog.Choice{Label: "Copy " + text.What, Does: text}
		if t.InTerminal() && !t.IsRoot() {
			choice.Shortcut = "copy"
		}
		choices = append(choices, choice)
	}
	if t.Pasteable() != "" && !s.ReadOnly {
		choices = append(choices, dialog.Choice{Label: "Paste into…", Shortcut: "paste", Does: later(Paste, t)})
	}
	// A selector costs a pass over the tree, so it is worked out only on demand.
	copying := func(what string, text func() string) dialog.Choice {
		return dialog.Choice{Label: "Copy " + what, Does: action.Do(func() action.Action { return scene.Copy{What: what, Text: text()} })}
	}
	if t.IsRoot() {
		choices = append(choices, copying("id", func() string { return t.View.Surface.ID }))
	} else {
		choices = append(choices, copying("selector", func() string { return t.View.Selector(t.Node) }))
	}
	return append(choices, copying("command", func() string { return s.Commands.Default(t) }))
}

func actionChoice(commands target.Commands, t target.Target, a surface.Action) dialog.Choice {
	route, _ := t.Route(a)
	choice := dialog.Choice{
		Label: labelOf(t, a), Note: widget.Text(theme.Faint, phrase.Route(route)), Does: scene.Act{Target: t, Action: a},
		Command: func() string { return commands.Example(t, a) },
	}
	if route.Risk != surface.RiskBackground {
		choice.Note = widget.Join(widget.Text(theme.Faint, string(route.Channel)+" · "), widget.Text(theme.Bad, string(route.Risk)))
	}
	if a.Verb.Info().Asks == "" {
		return choice
	}
	choice.Label += "…"
	switch {
	case a.Verb == surface.Type && t.IsRoot() && t.InTerminal():
		choice.Does = action.Do(func() action.Action { return typeInto(t) })
	case a.Verb == surface.Select:
		choice.Does = action.Do(func() action.Action { return chooseOption(t) })
	default:
		choice.Does = dialog.Edit(t, a.Verb)
	}
	return choice
}

func labelOf(t target.Target, a surface.Action) string {
	switch word := phrase.Verb(a); {
	case a.Verb == surface.Goto:
		return "Go to an address"
	case a.Verb == surface.Close:
		return "Close the tab"
	case a.Verb == surface.Focus:
		return "Go there"
	case t.IsChoice() && a.Verb.Info().Asks == "":
		return "Answer with this"
	case a.Verb == surface.Scroll && a.Direction == surface.IntoView:
		return "Scroll into view"
	case a.Verb == surface.Scroll:
		return "Scroll " + string(a.Direction)
	default:
		return strings.ToUpper(word[:1]) + word[1:]
	}
}

// chooseOption lists a control's options, or asks for a name if it shows them only once it is open.
func chooseOption(t target.Target) action.Action {
	if t.Node.OptionsAppear {
		return dialog.Edit(t, surface.Select)
	}
	var choices []dialog.Choice
	selected := 0
	for i, option := range t.View.Options(t.Node) {
		name := t.View.OptionName(option)
		choice := dialog.Choice{Label: name, Does: scene.Act{Target: t, Action: surface.Action{Verb: surface.Select, Text: name}}}
		if option.Is(surface.StateSelected) || name == t.Node.Value {
			choice.Note = widget.Text(theme.Faint, "selected")
			selected = i
		} else if option.Is(surface.StateDisabled) {
			choice.Note = widget.Text(theme.Faint, "disabled")
		}
		choices = append(choices, choice)
	}
	if len(choices) == 0 {
		return scene.Inform(t.String() + " shows no options")
	}
	route, _ := t.Route(surface.Action{Verb: surface.Select})
	menu := dialog.NewSearchableMenu(t.String(), "filter", choices...)
	menu.Note = widget.Text(theme.Faint, phrase.Route(route))
	menu.Move(selected)
	return menu
}
