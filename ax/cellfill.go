package ax

import (
	"context"
	"strings"
	"unicode"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

func fillsCell(step surface.Step) bool {
	return step.Action.Verb == surface.Fill && step.Target.Cell != nil
}

// setCell is for an app that lets a cell's value be written.
func (a *Adapter) setCell(ctx context.Context, step surface.Step, operation platform.Operation) (surface.Outcome, error) {
	if err := a.backend.Perform(ctx, originOf(step.Target).element, operation); err != nil {
		return surface.Outcome{}, err
	}
	return a.readCellBack(ctx, step)
}

// fillCell makes an entry as a person does, so that the app's rules for the cell apply and one Undo takes it back.
func (in *inputAction) fillCell(ctx context.Context) (surface.Outcome, error) {
	if err := in.openKeyboard(ctx, nil); err != nil {
		return surface.Outcome{}, err
	}
	enter := in.typeEntry
	if office, ok := in.backend.(platform.Office); ok && originOf(in.Target).element.Cell.OpensEditor {
		enter = func(ctx context.Context) error { return in.writeEntry(ctx, office) }
		editor, err := office.CellEditor(ctx, sheetOf(in.Step))
		if err != nil {
			return surface.Outcome{}, err
		}
		if editor != nil {
			return surface.Outcome{}, surface.Refusef("editable", "a cell of this sheet is being edited").Suggest("Finish that with Enter or Escape first.")
		}
	}
	if err := in.waitForFocus(ctx, in.Route != pointerRoute); err != nil {
		return surface.Outcome{}, err
	}
	// This opens an empty entry. Delete would empty every selected cell.
	if _, err := in.session.Press(ctx, surface.Key{Name: "space"}, surface.Key{Name: "backspace"}); err != nil {
		return surface.Outcome{}, err
	}
	if err := enter(ctx); err != nil {
		cancelling, cancel := context.WithTimeout(context.WithoutCancel(ctx), effectWait)
		defer cancel()
		_, _ = in.session.Press(cancelling, surface.Key{Name: "escape"})
		return surface.Outcome{}, err
	}
	if _, err := in.session.Press(ctx, surface.Key{Name: "enter"}); err != nil {
		return surface.Outcome{}, err
	}
	_ = in.session.Settle(ctx)
	return in.readCellBack(ctx, in.Step)
}

// typeEntry ends with Delete, which drops what the app has offered to complete the text with.
func (in *inputAction) typeEntry(ctx context.Context) error {
	text := input.Strokes(in.Action.Text)
	hasKeys := func() (bool, error) { return true, nil }
	if sent, err := in.session.Type(ctx, text, in.lineBreak(), hasKeys); err != nil {
		return in.partialFailure(err, sent, len(text), "characters")
	}
	_, err := in.session.Press(ctx, surface.Key{Name: "delete"})
	return err
}

// writeEntry puts the text in whole, and selects it. Calc would complete and correct typed words, and corrects the one at the caret.
func (in *inputAction) writeEntry(ctx context.Context, office platform.Office) error {
	text := in.Action.Text
	sheet := sheetOf(in.Step)
	var editor *platform.Element
	holds := func(want string) bool {
		return wait.Within(ctx, catchUpWait(ctx), pollInterval, func() bool {
			editor, _ = office.CellEditor(ctx, sheet)
			return editor != nil && editor.Value == want
		})
	}
	failure := surface.Errorf(surface.ActionFailed, "the app did not take an entry for the cell").Suggest("Look at it before you try again.")
	if err := in.session.Settle(ctx); err != nil {
		return err
	}
	if !holds("") {
		return failure
	}
	if text == "" {
		return nil
	}
	if err := in.backend.Splice(ctx, editor, platform.Splice{New: text}); err != nil {
		return err
	}
	if !holds(text) {
		return failure
	}
	return office.SelectText(ctx, editor)
}

// readCellBack allows for a sheet that shows a formula's result, and that turns text into numbers and dates.
func (a *Adapter) readCellBack(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	before := step.Target
	text := step.Action.Text
	sheet := sheetOf(step)
	query := platform.CellQuery{View: platform.View{Rows: []int{before.Cell.Row}, Columns: []int{before.Cell.Column}}, Exact: before.Cell}
	var now *platform.Element
	var asWanted bool
	settled := wait.Within(ctx, effectWait, pollInterval, func() bool {
		rows, err := a.backend.Cells(ctx, sheet, query)
		if err != nil || len(rows) != 1 || len(rows[0].Children) != 1 || rows[0].Children[0].Cell == nil {
			return false
		}
		now = rows[0].Children[0]
		asWanted = holdsEntry(now, text)
		return asWanted || now.Value != before.Value || now.Cell.Formula != before.Formula
	})
	unsure := func(warning string) (surface.Outcome, error) {
		return surface.Outcome{Unverifiable: true, Warnings: []string{warning}}, nil
	}
	switch {
	case now == nil:
		return unsure("the cell could not be read back")
	case !settled:
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "the entry was made, but the cell shows what it showed before").
			After(surface.Delivered).Suggest("The app may be asking about it in a dialog. Look at it before you try again.")
	case !asWanted:
		return unsure("the cell shows something else now, such as a result, a number or a date; read it to see what")
	case now.Cell.Formula == "":
		return verified(surface.ChannelAX, "the value reads back"), nil
	case now.Value == "", now.Value == surface.NoResult:
		return unsure("the cell has the formula, but its result is empty or an error")
	case strings.HasSuffix(now.Cell.Formula, surface.FormulaCut):
		return verified(surface.ChannelAX, "the entry read back before Enter, and the cell has a formula that starts with it"), nil
	}
	return verified(surface.ChannelAX, "the formula reads back"), nil
}

func holdsEntry(cell *platform.Element, text string) bool {
	formula := cell.Cell.Formula
	if formula == "" {
		// An apostrophe says that what follows is text.
		return cell.Value == text || "'"+cell.Value == text
	}
	start, isCut := strings.CutSuffix(formula, surface.FormulaCut)
	return foldFormula(text) == foldFormula(formula) || isCut && strings.HasPrefix(foldFormula(text), foldFormula(start))
}

// foldFormula leaves out what an app may respell: capitals, spaces and the sign between arguments.
func foldFormula(formula string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ':
			return -1
		case ';':
			return ','
		}
		return unicode.ToUpper(r)
	}, formula)
}
