package command

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// pageToolChoices are a developer's rows in the menu of a page, or of anything on one.
func pageToolChoices(s scene.Scene, page target.Target) []dialog.Choice {
	if page.View.Surface.Kind != surface.KindPage {
		return nil
	}
	choices := []dialog.Choice{{Label: "Console and requests", Shortcut: "console", Does: action.Do(func() action.Action { return consoleOf(page.View.Surface) })}}
	if !s.ReadOnly && page.Supports(surface.Resize) {
		choices = append(choices, dialog.Choice{Label: "Size and dark mode…", Does: later(chooseLook, page)})
	}
	if !s.ReadOnly && page.Supports(surface.Eval) {
		choices = append(choices, dialog.Choice{Label: "Run JavaScript…", Does: action.Do(func() action.Action { return askForScript(page, "") })})
	}
	return choices
}

func chooseLook(s scene.Scene, page target.Target) action.Action {
	look := func(label, size string, scheme surface.ColorScheme) dialog.Choice {
		a := surface.Action{Verb: surface.Resize, Text: size, Scheme: scheme}
		return dialog.Choice{
			Label: label, Note: widget.Text(theme.Faint, size), Does: scene.Act{Target: page, Action: a},
			Command: func() string { return s.Commands.For(page, a, nil) },
		}
	}
	other := action.Do(func() action.Action { return dialog.Edit(page, surface.Resize) })
	return dialog.NewMenu("Size and dark mode",
		look("Phone", "390x844", ""), look("Tablet", "820x1180", ""), look("Laptop", "1440x900", ""), dialog.Choice{Label: "Another size…", Does: other},
		look("Dark", "", surface.Dark), look("Light", "", surface.Light), look("As it was", "reset", ""))
}

func askForScript(page target.Target, last string) action.Action {
	prompt := dialog.NewPrompt("Run JavaScript in the page", widget.FieldOptions{Placeholder: "document.title"}, func(script string) action.Action {
		if strings.TrimSpace(script) == "" {
			return nil
		}
		return scene.Command(func(s scene.Scene) action.Action { return runScript(s.Env, page, script) })
	})
	prompt.Field.Set(last)
	return prompt
}

// runScript keeps the script and its value out of the log, since either may hold a secret.
func runScript(env *scene.Env, page target.Target, script string) action.Action {
	entry := &outbox.Entry{Summary: "run a script in " + page.String(), Command: env.Commands.Example(page, surface.Action{Verb: surface.Eval})}
	done := func(result *engine.Result, err error) action.Action {
		if err != nil {
			return action.Batch{scene.IfNoDialog(askForScript(page, script)), entry.Report()}
		}
		return action.Batch{scene.Notice{}, scene.IfNoDialog(valueMenu(page, script, result.Value))}
	}
	request := page.Request(env.Session, surface.Action{Verb: surface.Eval, Text: script}, nil)
	return action.Batch{entry.Begin(), &outbox.Job{Request: request, On: page, Entry: entry, Done: done}}
}

func valueMenu(page target.Target, script string, value json.RawMessage) action.Action {
	text := string(value)
	if bytes.HasPrefix(value, []byte(`"`)) {
		_ = json.Unmarshal(value, &text)
	}
	const longestShown = 400
	shown := plain.Cut(string(value), longestShown)
	return dialog.NewMenu("The script's value",
		dialog.Choice{Label: "Run another…", About: shown, Does: action.Do(func() action.Action { return askForScript(page, script) })},
		dialog.Choice{Label: "Copy the value", About: shown, Shortcut: "copy", Does: scene.Copy{What: "value", Text: text}})
}
