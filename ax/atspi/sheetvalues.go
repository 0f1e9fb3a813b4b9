package atspi

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

const roleToolBar role = 63

func (o *object) isSheetCell() bool {
	return o.table != nil && o.parent == o.table && o.table.isSheet()
}

func (o *object) place() surface.Cell { return surface.Cell{Row: o.index, Column: o.column} }

func (w *walker) readCellValue(o *object) {
	if !o.isSheetCell() || !o.ifaces.has(ifaceText) {
		return
	}
	w.call(o.ref, "Accessible.GetAttributes", func(r reply) { o.formula = parseFormula(at[map[string]string](r, 0)["Formula"]) })
	w.call(o.ref, "Text.GetText", func(r reply) {
		o.text = at[string](r, 0)
		if len(r) == 0 {
			// The object has gone since its states were read, and the cell must not pass for empty.
			o.states |= stateDefunct
		}
		if o.text != "" && o.ifaces.has(ifaceValue) {
			w.get(o.ref, "Value.CurrentValue", into(&o.number))
		}
	}, int32(0), int32(-1))
}

// parseFormula undoes Calc's escapes. Its bridge cuts an attribute at a colon or a semicolon, and leaves the backslash before it.
func parseFormula(attribute string) string {
	if attribute == "" {
		return ""
	}
	formula := []rune{'='}
	escaped := false
	for _, r := range attribute {
		escaped = r == '\\' && !escaped
		if !escaped {
			formula = append(formula, r)
		}
	}
	if escaped {
		return string(formula) + surface.FormulaCut
	}
	return string(formula)
}

func (o *object) describeCell(e *platform.Element) {
	if !o.isSheetCell() {
		return
	}
	hasText := o.ifaces.has(ifaceText)
	e.Cell = &platform.Cell{Cell: o.place(), Formula: o.formula, OpensEditor: hasText && o.table.parent.role.aria() == "document"}
	// The app's own objects come and go.
	e.Handle = o.table.owner + string(o.table.path) + "#" + o.place().String()
	e.Value = o.name
	if hasText {
		e.Value = o.text
	}
	if hasText && o.text == "" && o.formula != "" {
		e.Value = surface.NoResult
	}
	if hasText && !o.states.has(stateEditable) {
		e.States = append(e.States, surface.StateReadOnly)
	}
}

// formulaBar finds the line that shows what the cursor's cell holds, and the field that names the cell. Either may be nil.
func (o *object) formulaBar() (line, nameBox *object) {
	isLine := func(inner *object) bool {
		return slices.ContainsFunc(inner.children, func(child *object) bool { return child.role == roleParagraph })
	}
	bar := o.root().find(func(inner *object) bool {
		return inner.role == roleToolBar && inner.states.has(stateShowing) && inner.find(isLine) != nil
	})
	if bar == nil {
		return nil, nil
	}
	return bar.find(isLine), bar.find((*object).isField)
}

func (o *object) root() *object {
	for o.parent != nil {
		o = o.parent
	}
	return o
}

// readLines reads the paragraphs of an editor as they are now, and passes on the first with the text of all.
func (w *walker) readLines(editor ref, then func(first ref, text string)) {
	w.call(editor, "Accessible.GetChildren", func(r reply) {
		paragraphs := refsAt(r, 0)
		lines := make([]string, len(paragraphs))
		pending := len(paragraphs)
		for i, paragraph := range paragraphs {
			w.call(paragraph, "Text.GetText", func(r reply) {
				lines[i] = at[string](r, 0)
				pending--
				if pending == 0 {
					then(paragraphs[0], strings.Join(lines, "\n"))
				}
			}, int32(0), int32(-1))
		}
	})
}

// consultFormulaBar completes the cursor's cell, which has its whole formula there. Calc also keeps one object
// for that cell, so only the bar shows that it has been emptied.
func (s *sheetReader) consultFormulaBar(cells []*object) {
	line, nameBox := s.sheet.formulaBar()
	if line == nil || nameBox == nil {
		return
	}
	s.call(nameBox.ref, "Text.GetText", func(r reply) {
		place, isCell := surface.ParseCell(at[string](r, 0))
		if i := slices.IndexFunc(cells, func(cell *object) bool { return cell.place() == place }); isCell && i >= 0 {
			s.cursor = cells[i]
		}
		cursor := s.cursor
		if cursor == nil {
			return
		}
		s.readLines(line.ref, func(_ ref, entry string) {
			start, isCut := strings.CutSuffix(cursor.formula, surface.FormulaCut)
			switch {
			case entry == "" && cursor.mayBeEmptied() && cursor.formula == "":
				cursor.text = ""
			case isCut && strings.HasPrefix(strings.ToUpper(entry), strings.ToUpper(start)):
				cursor.formula = entry
			}
		})
	}, int32(0), int32(-1))
}

// moveCursor does what a click on a cell does. Selecting its row would select thousands of cells.
func (d *delivery) moveCursor(ctx context.Context, cell *object) error {
	if err := d.send(ctx, cell.table.ref, "Selection.ClearSelection"); err != nil {
		return err
	}
	return d.send(ctx, cell.ref, "Component.GrabFocus")
}

// CellEditor finds the editor beside the sheet: the one thing there that holds a paragraph with the focus or the caret.
func (b *backend) CellEditor(ctx context.Context, sheet *platform.Element) (*platform.Element, error) {
	table := objectOf(sheet)
	walk := table.tree.walker()
	var editor *platform.Element
	walk.call(table.parent.ref, "Accessible.GetChildren", func(r reply) {
		for _, other := range refsAt(r, 0) {
			if other == table.ref {
				continue
			}
			walk.readLines(other, func(first ref, text string) {
				walk.call(first, "Accessible.GetState", func(r reply) {
					if statesAt(r, 0).has(stateFocused | stateActive) {
						editor = &platform.Element{Value: text, Native: table.parent.child(first, 0)}
					}
				})
			})
		}
	})
	if err := walk.run(ctx); err != nil {
		return nil, table.tree.app.failure(err)
	}
	return editor, nil
}
