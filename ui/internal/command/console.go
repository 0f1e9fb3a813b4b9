package command

import (
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/review"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// Console shows the console and the requests of the selected page, or of the page that the selected pane serves.
func Console(s scene.Scene) action.Action {
	selected := s.Shown.Surface
	if selected.Kind == surface.KindPage {
		return consoleOf(selected)
	}
	for _, page := range s.Listed.Surfaces {
		if _, serves := surface.ServerOf(page, []surface.Surface{selected}); serves {
			return consoleOf(page)
		}
	}
	return scene.Inform("Select a page, or the pane that serves one")
}

func consoleOf(page surface.Surface) action.Action {
	return dialog.ShowSheet(consoleSheet{review.NewConsole(page)})
}

type consoleSheet struct{ *review.Console }

func (c consoleSheet) Heading(scene.Scene) (title, note widget.Line) { return c.Console.Heading() }

func (c consoleSheet) Draw(s scene.Scene, area widget.Area, _ action.Action) {
	c.Open = action.Do(func() action.Action { return c.open(s) })
	c.Console.Draw(s, area)
}

func (c consoleSheet) Key(s scene.Scene, in keys.Input, leave action.Action) action.Action {
	if !c.Ready() {
		return action.Hold{}
	}
	switch name := s.Keys.NameOf(in); name {
	case "console":
		return leave
	case "answer", "help":
		return action.Batch{leave, scene.Invoke{Name: name}}
	case "open":
		return c.open(s)
	case "right", "next-panel":
		c.Step(1)
	case "left", "previous-panel":
		c.Step(-1)
	case "filter":
		return c.askForFilter()
	case "open-link":
		return c.edit(s)
	case "mark":
		return mark(s, c.Piece())
	case "send":
		return sendMarks(s, c.Piece())
	case "copy":
		return c.copyEntry()
	case "restart":
		return actOnPage(s, c.Surface(), surface.Action{Verb: surface.Reload})
	default:
		scroll(c, name)
	}
	return nil
}

func (c consoleSheet) open(s scene.Scene) action.Action {
	if c.OnCall() {
		return c.edit(s)
	}
	c.Toggle()
	return nil
}

// edit shows a path outside the project first, since only the page has named it.
func (c consoleSheet) edit(s scene.Scene) action.Action {
	call, ok := c.Call()
	_, isServed := surface.ServerOf(c.Surface(), s.Listed.Surfaces)
	switch source := call.Source; {
	case !ok:
		return scene.Inform("This names no place in the code")
	case source.Path == "" && !isServed:
		return scene.Inform("No pane serves this page, so its files are not known")
	case source.Path == "":
		return scene.Inform("No file of the project is known to be that code")
	case source.Outside && !s.ReadOnly:
		about := "The page names a file outside its project: " + plain.Line(source.Path)
		return dialog.NewMenu("Open it?", dialog.Choice{Label: "Leave it closed", About: about}, dialog.Choice{Label: "Open it", About: about, Does: edit(s, source.Location)})
	default:
		return edit(s, source.Location)
	}
}

func (c consoleSheet) askForFilter() action.Action {
	prompt := dialog.NewPrompt("Show only entries with", widget.FieldOptions{Placeholder: "any text"}, func(text string) action.Action {
		return action.Change(func() { c.SetFilter(text) })
	})
	prompt.Field.Set(c.Filter())
	return prompt
}

func (c consoleSheet) copyEntry() action.Action {
	piece := c.Piece()
	if piece.IsEmpty() {
		return scene.Inform("There is nothing here to copy")
	}
	return scene.Copy{What: "entry", Text: piece.Text}
}

func (c consoleSheet) Tips(s scene.Scene, _ action.Action) []widget.Tip {
	var tips []widget.Tip
	if call, _ := c.Call(); call.Source.Path != "" {
		tips = append(tips, sheetTip(s, "open-link", "edit", func() action.Action { return c.edit(s) }))
	}
	if !c.Piece().IsEmpty() {
		if !c.OnCall() {
			tips = append(tips, sheetTip(s, "open", "details", func() action.Action { return c.open(s) }))
		}
		tips = append(tips, markTips(s, c.Piece)...)
	}
	return append(tips,
		widget.Tip{Key: s.Keys.Label("next-panel"), Does: "kind", Click: action.Change(func() { c.Step(1) })},
		sheetTip(s, "filter", "filter", c.askForFilter),
		sheetTip(s, "restart", "reload", func() action.Action { return actOnPage(s, c.Surface(), surface.Action{Verb: surface.Reload}) }))
}

// actOnPage reads the page first, since the viewer may be on another surface.
func actOnPage(s scene.Scene, page surface.Surface, a surface.Action) action.Action {
	if s.ReadOnly {
		return scene.Inform("Read-only: nothing can be sent")
	}
	return actOnWhole(s.Env, page.ID, a)
}
