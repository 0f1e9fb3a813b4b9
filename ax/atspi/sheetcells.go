package atspi

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

const (
	// cellsNote is the X11 property through which all Action processes share their knownCells.
	cellsNote = "_ACTION_SHEET_CELLS"
	// maxKnownCells is several screens.
	maxKnownCells = 8000
	// renewalPause is the least time between two renewals for a live view.
	renewalPause = 30 * time.Second
	// trustTime is how long other reads rely on a window that looks the same. An edit may leave no mark on it.
	trustTime    = 2 * time.Second
	objectPrefix = "/org/a11y/atspi/accessible/"
)

// knownCells holds a sheet's objects by row*columns+column. Calc makes a new object of 7 kB whenever
// it is asked for a cell, and never frees it. Asking the old object again costs it nothing.
type knownCells struct {
	Sheet string         `json:"sheet"`
	Paths map[int]string `json:"paths"`
	// Current has the cells whose objects are no older than Since.
	Current map[int]bool `json:"current"`
	Since   time.Time    `json:"since"`
	// Window digests the rest of the window at the last read, and Edited says that it has changed after Since.
	Window uint64 `json:"window"`
	Edited bool   `json:"edited"`
	// Cursor is the cursor's cell as it was when its text was first seen.
	Cursor cellText `json:"cursor"`
}

// cellText holds digests, since any X11 client can read the note.
type cellText struct {
	Text   uint64 `json:"text"`
	Source uint64 `json:"source"`
}

func (b *backend) loadKnownCells(ctx context.Context, sheet *object) knownCells {
	a := sheet.tree.app
	a.mu.Lock()
	note := a.cellsNote
	a.mu.Unlock()
	if shared, _ := b.screen.Note(ctx, sheet.tree.native, cellsNote); shared != "" {
		note = shared
	}
	var known knownCells
	name := sheet.owner + string(sheet.path)
	if json.Unmarshal([]byte(note), &known) != nil || known.Sheet != name || known.Paths == nil || known.Current == nil || len(known.Paths) > maxKnownCells {
		return knownCells{Sheet: name, Paths: map[int]string{}, Current: map[int]bool{}}
	}
	return known
}

func (b *backend) saveKnownCells(ctx context.Context, sheet *object, known knownCells) {
	note, err := json.Marshal(known)
	if err != nil {
		return
	}
	a := sheet.tree.app
	a.mu.Lock()
	a.cellsNote = string(note)
	a.mu.Unlock()
	// Without X11 only this process remembers.
	_ = b.screen.SetNote(ctx, sheet.tree.native, cellsNote, string(note))
}

// sheetReader reads cells, and reuses the objects of those that are known.
type sheetReader struct {
	*walker
	sheet   *object
	known   knownCells
	changed bool
	// cursor is the cell that has the app's cursor, if it is among those read.
	cursor *object
}

func (b *backend) Cells(ctx context.Context, element *platform.Element, query platform.CellQuery) ([]*platform.Element, error) {
	sheet := objectOf(element)
	s := &sheetReader{walker: sheet.tree.walker(), sheet: sheet, known: b.loadKnownCells(ctx, sheet)}
	s.doubt(query)
	rows, err := s.read(ctx, query)
	if err == nil && s.forgetLost(rows) {
		rows, err = s.read(ctx, query)
		if err == nil && s.forgetLost(rows) {
			return nil, surface.Errorf(surface.StaleRef, "the sheet changed while it was read").Suggest("Try again.")
		}
	}
	if err == nil {
		err = s.correct(ctx, slices.Concat(rows...))
	}
	if err != nil {
		return nil, sheet.tree.app.failure(err)
	}
	if s.changed {
		b.saveKnownCells(ctx, sheet, s.known)
	}
	return rowElements(rows), nil
}

func (s *sheetReader) read(ctx context.Context, query platform.CellQuery) ([][]*object, error) {
	rows := make([][]*object, len(query.Rows))
	s.lookUpRows(len(rows), query.Columns, func(i, column int, found func(ref)) {
		s.lookUp(surface.Cell{Row: query.Rows[i], Column: column}, found)
	}, func(i, column int, target ref) {
		cell := s.sheet.child(target, query.Rows[i])
		cell.table = s.sheet
		cell.column = column
		rows[i] = append(rows[i], cell)
		if query.Far && (query.Exact == nil || *query.Exact != cell.place()) {
			s.visitFar(cell)
		} else {
			s.visit(cell)
		}
	})
	return rows, s.run(ctx)
}

// forgetLost forgets the objects that went while they were read, and reports whether there were any.
// To leave such a cell out would move the rest of its row one column to the left.
func (s *sheetReader) forgetLost(rows [][]*object) bool {
	lost := false
	for _, cell := range slices.Concat(rows...) {
		if cell.states.has(stateDefunct) {
			delete(s.known.Paths, s.indexOf(cell.place()))
			delete(s.cache, cell.ref)
			lost = true
		}
	}
	return lost
}

func (s *sheetReader) indexOf(place surface.Cell) int {
	return place.Row*s.sheet.grid.Columns + place.Column
}

func (s *sheetReader) lookUp(place surface.Cell, found func(ref)) {
	index := s.indexOf(place)
	old := ref{s.sheet.owner, dbus.ObjectPath(objectPrefix + s.known.Paths[index])}
	if !old.path.IsValid() {
		s.askSheet(place, found)
		return
	}
	s.call(old, "Accessible.GetIndexInParent", func(r reply) {
		if len(r) == 0 || at[int32](r, 0) != int32(index) || at[int32](r, 0) == -1 {
			s.askSheet(place, found)
		} else {
			found(old)
		}
	})
}

// visitFar does not ask for a cell's states. To tell whether it is showing, Calc adds up the heights of all the rows in between.
func (s *sheetReader) visitFar(cell *object) {
	cell.role = roleTableCell
	cell.states = stateEnabled | stateVisible | stateSelectable | stateEditable
	s.get(cell.ref, "Accessible.Name", into(&cell.name))
	s.call(cell.ref, "Accessible.GetInterfaces", func(r reply) {
		cell.ifaces = ifacesAt(r, 0)
		s.readCellValue(cell)
	})
}

func (s *sheetReader) askSheet(place surface.Cell, found func(ref)) {
	s.call(s.sheet.ref, "Table.GetAccessibleAt", func(r reply) {
		cell := refAt(r, 0)
		s.known.Paths[s.indexOf(place)] = strings.TrimPrefix(string(cell.path), objectPrefix)
		s.known.Current[s.indexOf(place)] = true
		s.changed = true
		found(cell)
	}, int32(place.Row), int32(place.Column))
}

// mayBeEmptied reports a cell that has only its text to show for itself. In Calc 7.4, an object keeps its last text
// once its cell is empty, or its formula gives nothing or an error.
func (o *object) mayBeEmptied() bool { return o.text != "" && o.number == 0 }

// doubt decides which objects are too old to tell an emptied cell. Most edits change the formula bar, the status bar or Undo.
func (s *sheetReader) doubt(query platform.CellQuery) {
	digest := fnv.New64a()
	s.sheet.root().digestOutsideMenus(digest)
	if digest.Sum64() != s.known.Window {
		s.known.Window = digest.Sum64()
		s.known.Edited = true
		s.changed = true
	}
	age := time.Since(s.known.Since)
	renews := s.known.Edited || age > trustTime
	if query.Repeated {
		renews = s.known.Edited && age > renewalPause
	}
	if renews {
		clear(s.known.Current)
		s.known.Since = time.Now()
		s.known.Edited = false
		s.changed = true
	}
	if query.Exact != nil {
		delete(s.known.Current, s.indexOf(*query.Exact))
	}
}

func (o *object) digestOutsideMenus(digest io.Writer) {
	if o.role.aria() == "menubar" {
		return
	}
	fmt.Fprintln(digest, o.name, o.description, o.text, o.isDisabled())
	for _, child := range o.children {
		child.digestOutsideMenus(digest)
	}
}

// correct asks for new objects where the old ones may mislead.
func (s *sheetReader) correct(ctx context.Context, cells []*object) error {
	for _, cell := range cells {
		if !cell.mayBeEmptied() || s.known.Current[s.indexOf(cell.place())] {
			continue
		}
		s.askSheet(cell.place(), func(fresh ref) {
			if fresh == cell.ref {
				s.cursor = cell
			}
			s.call(fresh, "Text.GetText", into(&cell.text), int32(0), int32(-1))
		})
	}
	if err := s.run(ctx); err != nil {
		return err
	}
	s.consultFormulaBar(cells)
	if err := s.run(ctx); err != nil || s.cursor == nil {
		return err
	}
	s.askSheet(s.cursor.place(), s.doubtCursor)
	return s.run(ctx)
}

// doubtCursor drops a result that has stayed the same while its formula changed or its number went.
// The cursor's cell cannot be given a new object.
func (s *sheetReader) doubtCursor(kept ref) {
	cell := s.cursor
	// Its object is no newer for having been asked for.
	delete(s.known.Current, s.indexOf(cell.place()))
	seen := cellText{Text: digestOf(kept.path, cell.text), Source: digestOf(cell.formula, cell.number)}
	switch {
	case seen.Text != s.known.Cursor.Text:
		s.known.Cursor = seen
	case seen != s.known.Cursor && cell.formula != "" && cell.mayBeEmptied():
		cell.text = ""
	}
}

func digestOf(values ...any) uint64 {
	digest := fnv.New64a()
	fmt.Fprintln(digest, values...)
	return digest.Sum64()
}
