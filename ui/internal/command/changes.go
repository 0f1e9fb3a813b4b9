package command

import (
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/project"
	"github.com/action-tui/action/ui/internal/review"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// Changes shows the diff of the selected surface's project.
func Changes(s scene.Scene) action.Action { return changesOf(s, s.Shown.Surface, "") }

// changesOf starts on the file with that path, if there is one.
func changesOf(s scene.Scene, of surface.Surface, path string) action.Action {
	folder := project.Folder(of)
	if p, ok := s.Projects.Of(of); ok {
		folder = p.Root
	}
	if folder == "" {
		return scene.Inform("Select something that works in a folder of this machine")
	}
	return dialog.ShowSheet(diffSheet{review.NewDiff(folder, path)})
}

// OnlyInDiff is what the diff's own keys do elsewhere.
func OnlyInDiff(scene.Scene) action.Action {
	return scene.Inform("That key moves through a diff or a page")
}

type diffSheet struct{ *review.Diff }

func (d diffSheet) Heading(scene.Scene) (title, note widget.Line) { return d.Diff.Heading() }

func (d diffSheet) Draw(_ scene.Scene, area widget.Area, _ action.Action) { d.Diff.Draw(area) }

func (d diffSheet) Key(s scene.Scene, in keys.Input, leave action.Action) action.Action {
	name := s.Keys.NameOf(in)
	if !d.Ready() {
		return action.Hold{}
	}
	switch name {
	case "changes":
		return leave
	case "answer", "help":
		return action.Batch{leave, scene.Invoke{Name: name}}
	case "open":
		d.Open()
	case "right", "next-panel":
		d.StepFile(1)
	case "left", "previous-panel":
		d.StepFile(-1)
	case "next-hunk":
		d.StepHunk(1)
	case "previous-hunk":
		d.StepHunk(-1)
	case "find":
		d.Page(2)
	case "open-link":
		return d.edit(s)
	case "mark":
		return mark(s, d.Piece())
	case "send":
		return sendMarks(s, d.Piece())
	case "copy":
		return d.copyPlace()
	default:
		scroll(d, name)
	}
	return nil
}

func (d diffSheet) edit(s scene.Scene) action.Action {
	at, _ := d.Location()
	return edit(s, at)
}

func (d diffSheet) copyPlace() action.Action {
	at, ok := d.Location()
	if !ok {
		return scene.Inform("There is no file here")
	}
	if at.Line == 0 {
		return scene.Copy{What: "path", Text: at.Path}
	}
	return scene.Copy{What: "path", Text: at.Path + ":" + strconv.Itoa(at.Line)}
}

func edit(s scene.Scene, at surface.Location) action.Action {
	switch {
	case s.ReadOnly:
		return scene.Inform("Read-only: nothing can be sent")
	case at.Path == "":
		return scene.Inform("There is no file here to open")
	default:
		return openInItsEditor(s.Env, at)
	}
}

type scroller interface {
	Move(by int)
	Page(by int)
}

// scroll is false for a binding that moves no cursor.
func scroll(text scroller, binding string) bool {
	lines := map[string]int{"down": 1, "up": -1, "bottom": widget.Farthest, "top": -widget.Farthest}[binding]
	pages := map[string]int{"page-down": 1, "page-up": -1}[binding]
	switch {
	case lines != 0:
		text.Move(lines)
	case pages != 0:
		text.Page(pages)
	default:
		return false
	}
	return true
}

// sheetTip offers a binding that a sheet carries out in its own way.
func sheetTip(s scene.Scene, name, does string, click action.Do) widget.Tip {
	tip := s.Tip(name, does)
	tip.Click = click
	return tip
}

func (d diffSheet) Tips(s scene.Scene, _ action.Action) []widget.Tip {
	if d.FileCount() == 0 {
		return nil
	}
	both := func(previous, next, does string, step func(int)) widget.Tip {
		return widget.Tip{Key: strings.TrimSpace(s.Keys.Label(previous) + " " + s.Keys.Label(next)), Does: does, Click: action.Change(func() { step(1) })}
	}
	var tips []widget.Tip
	if d.OnList() {
		tips = append(tips, widget.Tip{Key: s.Keys.Label("open"), Does: "show", Click: action.Change(d.Open)})
	}
	tips = append(tips, sheetTip(s, "open-link", "edit", func() action.Action { return d.edit(s) }))
	tips = append(tips, markTips(s, d.Piece)...)
	if d.FileCount() > 1 {
		tips = append(tips, both("left", "right", "file", d.StepFile))
	}
	return append(tips, both("previous-hunk", "next-hunk", "hunk", d.StepHunk), sheetTip(s, "copy", "copy path", d.copyPlace))
}
