package dialog

import (
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// confirm asks before an action takes the focus or the pointer, or ends a program.
type confirm struct {
	base
	title, what string
	route       surface.Route
	yes         action.Action
}

var costs = map[surface.Risk]string{surface.RiskFocus: "moves your keyboard focus", surface.RiskPointer: "moves your mouse pointer"}

// ConfirmRisk asks whether an action may take a route, and carries out yes if so.
func ConfirmRisk(t target.Target, a surface.Action, route surface.Route, yes action.Action) action.Action {
	if a.Verb == surface.Focus {
		return &confirm{title: "Go there?", what: "Your keyboard focus moves to " + t.String() + ".", route: route, yes: yes}
	}
	return &confirm{
		title: "Take the " + string(route.Risk) + "?", route: route, yes: yes,
		what: "To " + phrase.Verb(a) + " " + t.String() + ", Action " + costs[route.Risk] + ".",
	}
}

// ConfirmShortcut asks whether to press the key of a menu command that is disabled, and carries out yes if so.
func ConfirmShortcut(command string, key surface.Key, yes action.Action) action.Action {
	return &confirm{
		title: "Press " + key.String() + " instead?", yes: yes,
		what: command + " is disabled. If that is only because its window is in the background, its shortcut still works.",
	}
}

func (*confirm) Mode() scene.Mode { return scene.Mode{Transient: true} }

// Key does not take Enter for yes, as Enter is what led here.
func (d *confirm) Key(s scene.Scene, in keys.Input) action.Action {
	switch name := s.Keys.NameOf(in); {
	case in.Is("y", "Y"):
		return closing(d, d.yes)
	case in.Is("n", "N"), in.Cancels(), name == "quit":
		return closing(d)
	default:
		return nil
	}
}

func (d *confirm) Draw(_ scene.Scene, area widget.Area) {
	lines := widget.Paragraphs(theme.Plain, d.what, area.PopupTextWidth())
	lines = append(lines, nil, widget.Join(widget.Text(theme.Strong, "y"), widget.Plain(" yes   "), widget.Text(theme.Strong, "n"), widget.Plain(" no")))
	var note widget.Line
	if d.route.Channel != "" {
		note = widget.Text(theme.Faint, phrase.Route(d.route))
	}
	area.Popup(len(lines), widget.Text(theme.Heading, d.title), note).Inset(1, 1).PutLines(lines)
}

func (d *confirm) Tips(scene.Scene) []widget.Tip {
	return []widget.Tip{{Key: "y", Does: "yes", Click: closing(d, d.yes)}, cancelTip(d)}
}
