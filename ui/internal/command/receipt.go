package command

import (
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/handoff"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/review"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// Open opens the row of an agent whose turn has ended to its receipt, and that of a page in the queue to its errors.
// Anything else is the active panel's to open.
func Open(s scene.Scene) action.Action {
	if s.Active == scene.Surfaces && review.HasReceipt(s.Shown.Surface) {
		return Receipt(s, s.Shown.Surface)
	}
	if page := s.Shown.Surface; s.Active == scene.Surfaces && page.Errors != nil && page.Failure != "" {
		return action.Batch{panel.Open{}, consoleOf(page)}
	}
	return panel.Open{}
}

// Receipt shows how an agent's turn has left its project, which counts as seeing it.
func Receipt(s scene.Scene, agent surface.Surface) action.Action {
	return action.Batch{dialog.ShowSheet(receiptSheet{review.NewReceipt(agent)}), action.Background(s.Ctx, func() action.Action {
		s.Engine.MarkSeen(agent)
		return nil
	})}
}

// ReceiptKey moves through a receipt, and shows or opens a file of it. It is false for any other key, and for Enter on what leads to a pane.
func ReceiptKey(s scene.Scene, r *review.Receipt, in keys.Input) (action.Action, bool) {
	switch name := s.Keys.NameOf(in); {
	case name == "down" && !r.Ready():
		return action.Hold{}, true
	case name == "changes":
		return changesOf(s, r.Agent(), r.Choice().Path), true
	case name == "open-link":
		return editChoice(s, r.Choice()), true
	case name == "open":
		return openChoice(s, r)
	default:
		return nil, scroll(r, name)
	}
}

func editChoice(s scene.Scene, choice review.Choice) action.Action {
	if choice.Line.Node != nil && !s.ReadOnly {
		return openFile(s, choice.Line)
	}
	return edit(s, choice.At)
}

func openChoice(s scene.Scene, r *review.Receipt) (action.Action, bool) {
	switch choice := r.Choice(); {
	case choice.Folded != "":
		return action.Change(func() { r.Unfold(choice.Folded) }), true
	case choice.Path != "":
		return changesOf(s, r.Agent(), choice.Path), true
	case choice.Page.ID != "":
		return consoleOf(choice.Page), true
	case choice.At.Path != "":
		return edit(s, choice.At), true
	default:
		return nil, false
	}
}

type receiptSheet struct{ *review.Receipt }

func (r receiptSheet) Draw(s scene.Scene, area widget.Area, leave action.Action) {
	r.Open = action.Do(func() action.Action { return r.open(s, leave) })
	r.Receipt.Draw(s, area, true)
}

// Key lets the keys that a receipt has no use for go on to the agent's pane, as they would had Enter opened that.
func (r receiptSheet) Key(s scene.Scene, in keys.Input, leave action.Action) action.Action {
	if does, ok := ReceiptKey(s, r.Receipt, in); ok {
		return does
	}
	switch b := s.Keys.Named(s.Keys.NameOf(in)); {
	case b == nil || b.Does == nil:
		return nil
	case b.Name == "open":
		return r.open(s, leave)
	case b.Name == "mark":
		return mark(s, r.Choice().Piece)
	case b.Name == "send":
		return sendMarks(s, r.Choice().Piece)
	case b.Name == "left":
		return leave
	case b.Name == "right", b.Name == "next-panel":
		return action.Batch{leave, scene.Enter(r.Agent())}
	case b.Name == "copy":
		return scene.Copy{What: "message", Text: r.Message()}
	case b.NeedsView && s.Shown.Loading():
		return action.Hold{}
	case (b.NeedsView || b.Acts) && b.Name != "answer" && s.Shown.Surface.ID != r.Agent().ID:
		// The list's cursor has moved, and the key must not reach another pane.
		return scene.Inform("That agent is no longer selected")
	default:
		return action.Batch{leave, scene.Focus{Panel: scene.Viewer}, scene.Invoke{Name: b.Name}}
	}
}

func (r receiptSheet) open(s scene.Scene, leave action.Action) action.Action {
	if does, ok := openChoice(s, r.Receipt); ok {
		return does
	}
	if pane := r.Choice().Pane; pane.ID != "" {
		return action.Batch{leave, scene.Enter(pane)}
	}
	return action.Batch{leave, scene.Enter(r.Agent())}
}

func (r receiptSheet) Tips(s scene.Scene, leave action.Action) []widget.Tip {
	choice := r.Choice()
	open := func() action.Action { return r.open(s, leave) }
	onward := func(name, does string) widget.Tip {
		return sheetTip(s, name, does, func() action.Action { return action.Batch{leave, scene.Enter(r.Agent()), scene.Invoke{Name: name}} })
	}
	editing := sheetTip(s, "open-link", "edit", func() action.Action { return editChoice(s, choice) })
	var tips []widget.Tip
	switch {
	case choice.Folded != "":
		tips = []widget.Tip{sheetTip(s, "open", "more", open)}
	case choice.Path != "":
		tips = []widget.Tip{sheetTip(s, "open", "diff", open), editing}
	case choice.At.Path != "":
		tips = append([]widget.Tip{editing}, markTips(s, func() handoff.Piece { return choice.Piece })...)
	case choice.Page.ID != "":
		tips = append([]widget.Tip{sheetTip(s, "open", "console", open)}, markTips(s, func() handoff.Piece { return choice.Piece })...)
	case choice.Line.Node != nil:
		tips = []widget.Tip{sheetTip(s, "open", "pane", open), editing}
	default:
		tips = []widget.Tip{sheetTip(s, "open", "pane", open), sheetTip(s, "changes", "diff", func() action.Action { return changesOf(s, r.Agent(), "") })}
	}
	return append(tips, onward("type", "reply"), onward("go-there", "go"))
}
