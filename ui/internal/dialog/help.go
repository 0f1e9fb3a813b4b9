package dialog

import (
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Help lists the keys.
func Help(s scene.Scene) action.Action {
	var choices []Choice
	for _, b := range s.Keys {
		if s.Offers(b) {
			choice := bindingChoice(b)
			choice.About = b.Doc
			choices = append(choices, choice)
		}
	}
	return NewSearchableMenu("Keys", "search", choices...)
}

// Palette runs a binding or opens a surface by name.
func Palette(s scene.Scene) action.Action {
	var choices []Choice
	for _, b := range s.Keys {
		if s.Offers(b) && !b.Motion {
			choices = append(choices, bindingChoice(b))
		}
	}
	for _, listed := range s.Listed.Surfaces {
		choices = append(choices, Choice{Label: "Open " + phrase.Surface(listed), Does: scene.Enter(listed)})
	}
	return NewSearchableMenu("Commands", "a command or a surface", choices...)
}

func bindingChoice(b *keys.Binding) Choice {
	var labels widget.Line
	for _, name := range b.Keys.Keys() {
		labels = widget.Spaced(labels, widget.Text(theme.Accent, keys.Label(name)))
	}
	return Choice{Label: b.Title, Note: labels, Does: scene.Invoke{Name: b.Name}}
}
