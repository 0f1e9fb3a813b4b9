package dialog

import (
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// editor takes what a verb asks for: text, a command, a path or the names of keys.
type editor struct {
	base
	on      target.Target
	verb    surface.Verb
	field   *widget.Field
	problem string
	// recalled counts back through the commands that were run, and draft is what was typed before that.
	recalled int
	draft    string
}

// Edit asks for a verb's text, and then acts.
func Edit(t target.Target, verb surface.Verb) action.Action {
	return scene.Command(func(s scene.Scene) action.Action {
		if verb == surface.Fill && t.HasLines() && (!s.Shown.AsText || t.View.Surface.Kind != surface.KindPage) {
			return Write(t, nil)
		}
		options := widget.FieldOptions{
			Placeholder: verb.Info().Asks,
			Masked:      t.Node.Is(surface.StateSecure),
			Multiline:   verb == surface.Run || verb != surface.Press && (t.Node.Is(surface.StateMultiline) || t.Node.Content != nil),
		}
		if t.TakesMessage() {
			options.Placeholder = "a message to send"
		}
		if t.Node.Formula != "" {
			options.Placeholder = "in place of " + t.Node.Formula
		}
		field := widget.NewField(options)
		if refused, ok := s.Drafts.TakeRefused(t, verb); ok {
			field.Set(refused)
		} else if verb == surface.Fill && !options.Masked {
			field.Set(startingText(t.Node))
		}
		if s.Shown.AsText && verb == surface.Fill && t.Node.Range == nil {
			if options.Masked || field.String() == "" {
				field.Placeholder = t.Node.Name
			}
			return &pageField{on: t, field: field, initial: t.Node.Value}
		}
		return &editor{on: t, verb: verb, field: field}
	})
}

// startingText leaves out a formula of which only the start is known.
func startingText(node *surface.Node) string {
	if strings.HasSuffix(node.Formula, surface.FormulaCut) {
		return ""
	}
	return node.Entry()
}

func (d *editor) Key(s scene.Scene, in keys.Input) action.Action {
	switch {
	case in.Cancels():
		return closing(d)
	case in.Is("enter"):
		return d.submit(s)
	case d.isInForm() && in.Is("tab", "shift+tab"):
		return d.goOn(s, in.Step())
	case d.verb == surface.Run && in.Is("up", "down", "ctrl+p", "ctrl+n"):
		d.recall(s.Drafts.Commands, -in.Step())
	case d.field.Edit(in):
		d.problem = ""
	}
	return nil
}

// isInForm reports a field that Tab leaves. In a text of several lines, a stray Tab must not send half an edit.
func (d *editor) isInForm() bool {
	return d.verb == surface.Fill && !d.field.Multiline && d.on.View.Surface.Kind == surface.KindWindow
}

// goOn fills the field, unless its text is unchanged, and goes to the next control.
func (d *editor) goOn(s scene.Scene, by int) action.Action {
	if d.field.String() == d.on.Node.Value {
		return closing(d, editNext(d.on, by))
	}
	return action.Batch{d.submit(s), editNext(d.on, by)}
}

func (d *editor) recall(history []string, back int) {
	if d.recalled == 0 {
		d.draft = d.field.String()
	}
	d.recalled = widget.Clamp(d.recalled+back, 0, len(history))
	if d.recalled == 0 {
		d.field.Set(d.draft)
	} else {
		d.field.Set(history[len(history)-d.recalled])
	}
}

func (d *editor) submit(s scene.Scene) action.Action {
	text := d.field.String()
	// A cell may hold more than it shows, so its own text is not written back.
	if text == "" && d.verb != surface.Fill || d.on.Node.Cell != nil && text == startingText(d.on.Node) {
		return closing(d)
	}
	a := surface.Action{Verb: d.verb}
	switch d.verb {
	case surface.Press:
		for name := range strings.FieldsSeq(text) {
			pressed, err := surface.ParseKey(name)
			if err != nil {
				d.problem = surface.AsError(err).Message
				return nil
			}
			a.Keys = append(a.Keys, pressed)
		}
	case surface.Upload:
		a.Files = []string{s.Folders.Full(text)}
	case surface.Run:
		a.Text = text
		s.Drafts.AddCommand(text)
	default:
		a.Text = text
		a.Enter = d.verb == surface.Type && d.on.TakesMessage()
	}
	return closing(d, scene.Act{Target: d.on, Action: a})
}

func (d *editor) Draw(s scene.Scene, area widget.Area) {
	title := d.on.String()
	route, _ := d.on.Route(surface.Action{Verb: d.verb})
	via := widget.Text(theme.Faint, phrase.Route(route))
	var notes []widget.Line
	if d.verb == surface.Run {
		title = "Run in " + title
		notes = append(notes, d.whereItRuns(s))
		if route.Risk == surface.RiskBackground {
			via = nil
		}
	}
	if r := d.on.Node.Range; r != nil {
		notes = append(notes, widget.Text(theme.Faint, phrase.Range(r)))
	}
	notes = append(notes, widget.Paragraphs(theme.Bad, d.problem, area.PopupTextWidth())...)
	rows := d.field.Height(area.PopupTextWidth())
	field, rest := area.Popup(rows+len(notes), widget.Text(theme.Heading, title), via).Inset(1, 1).SplitTop(rows)
	d.field.Draw(field, true)
	rest.PutLines(notes)
}

func (d *editor) whereItRuns(s scene.Scene) widget.Line {
	if now := s.Shown; now.IsTerminal() && now.Surface.ID == d.on.View.Surface.ID && (target.IsBusy(now.View.Surface) || !now.TakesRun()) {
		return widget.Text(theme.Bad, "Not at a shell prompt now")
	}
	return widget.Text(theme.Faint, "  "+s.Folders.Where(d.on.View.Surface))
}

func (d *editor) Tips(s scene.Scene) []widget.Tip {
	tips := []widget.Tip{{Key: "⏎", Does: string(d.verb), Click: scene.Command(d.submit)}}
	if d.verb == surface.Run && len(s.Drafts.Commands) > 0 {
		tips = append(tips, widget.Tip{Key: "↑", Does: "earlier"})
	}
	if d.isInForm() {
		tips = append(tips, widget.Tip{Key: "tab", Does: "next"})
	}
	if d.field.Multiline {
		tips = append(tips, widget.Tip{Key: "ctrl+j", Does: "new line"})
	}
	return append(tips, widget.Tip{Key: "ctrl+u", Does: "clear"}, cancelTip(d))
}
