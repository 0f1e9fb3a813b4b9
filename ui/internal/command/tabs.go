package command

import (
	"slices"
	"strings"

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

// Navigate takes the shown tab back or forward, or reloads it.
func Navigate(verb surface.Verb) scene.Command {
	return func(s scene.Scene) action.Action { return onTab(s, s.Shown.Surface, surface.Action{Verb: verb}, nil) }
}

// onTab acts on a tab, whichever page it has by then, so that keys can be typed ahead. Success speaks for itself.
func onTab(s scene.Scene, tab surface.Surface, a surface.Action, then action.Action) action.Action {
	shown := a
	shown.Text = plain.WithoutPassword(a.Text)
	entry := &outbox.Entry{
		Summary: strings.TrimSpace(string(a.Verb) + " " + plain.Cut(shown.Text, 80)),
		Command: s.Commands.Line(ops.Equivalent{Surface: tab.ID, Action: shown}),
	}
	job := &outbox.Job{Request: engine.Request{Scope: s.Scope(tab.ID), Action: a}, Entry: entry, Timeout: openTimeout}
	if s.Shown.View != nil && s.Shown.Surface.ID == tab.ID {
		job.On = target.Whole(s.Shown.View)
	}
	job.Done = func(result *engine.Result, err error) action.Action {
		switch {
		case err != nil, result.Delivery != surface.Verified && len(result.Warnings) == 0:
			return entry.Report()
		case len(result.Warnings) > 0:
			return scene.Inform(strings.Join(result.Warnings, "; "))
		default:
			return action.Batch{scene.Notice{}, then}
		}
	}
	return action.Batch{entry.Begin(), job}
}

// EditAddress asks where the shown tab is to go.
func EditAddress(s scene.Scene) action.Action {
	tab := s.Shown.Current()
	prompt := dialog.NewPrompt("Go to", widget.FieldOptions{Placeholder: "an address"}, func(address string) action.Action {
		if strings.TrimSpace(address) == "" {
			return nil
		}
		return scene.Command(func(s scene.Scene) action.Action {
			return onTab(s, tab, surface.Action{Verb: surface.Goto, Text: address}, nil)
		})
	})
	prompt.Propose(tab.URL)
	return prompt
}

// NewTab asks for an address to open.
func NewTab(s scene.Scene) action.Action {
	if s.OpenURL == nil {
		return scene.Inform("There is no browser to open it in")
	}
	return dialog.NewPrompt("Open in a new tab", widget.FieldOptions{Placeholder: "an address"}, func(address string) action.Action {
		if strings.TrimSpace(address) == "" {
			return nil
		}
		return openPage(address)
	})
}

// NextTab shows the next tab, or the previous one if by is -1.
func NextTab(by int) scene.Command {
	return func(s scene.Scene) action.Action {
		other, exists := otherTab(s, by)
		if !exists {
			return scene.Inform("No other tab is open")
		}
		return scene.Enter(other)
	}
}

func otherTab(s scene.Scene, by int) (other surface.Surface, exists bool) {
	tabs := s.Listed.Tabs
	at := slices.IndexFunc(tabs, func(tab surface.Surface) bool { return tab.ID == s.Shown.Surface.ID })
	switch {
	case len(tabs) == 0, at >= 0 && len(tabs) == 1:
		return surface.Surface{}, false
	case at < 0 && by < 0:
		return tabs[len(tabs)-1], true
	default:
		return tabs[(at+by+len(tabs))%len(tabs)], true
	}
}

// CloseTab closes the shown tab, and goes to the one before it. It asks first if the page has text in a field.
func CloseTab(s scene.Scene) action.Action {
	tab := s.Shown.Current()
	var then action.Action
	if other, exists := otherTab(s, -1); exists && s.Active == scene.Viewer {
		then = scene.IfNoDialog(scene.Enter(other))
	} else if !exists && s.Browsing {
		then = scene.Leave{}
	}
	closing := scene.Command(func(s scene.Scene) action.Action { return onTab(s, tab, surface.Action{Verb: surface.Close}, then) })
	if s.Shown.View != nil && !hasTypedText(s.Shown.View) {
		return closing
	}
	return dialog.ConfirmPane("Close this tab?", "What is typed in "+phrase.Surface(tab)+" is lost.", closing)
}

func hasTypedText(view *engine.View) bool {
	for node := range view.Tree.All() {
		if node.Takes(surface.Type) && node.Value != "" && !node.Is(surface.StateReadOnly) {
			return true
		}
	}
	return false
}
