package atspi

import (
	"context"
	"encoding/json"
	"maps"
	"strings"

	"github.com/godbus/dbus/v5"
)

const (
	// cellsNote is the X11 property through which all Action processes share their knownCells.
	cellsNote = "_ACTION_SHEET_CELLS"
	// maxKnownCells is several screens.
	maxKnownCells = 8000
	objectPrefix  = "/org/a11y/atspi/accessible/"
)

// knownCells holds a sheet's objects by row*columns+column. Calc makes a new object of 7 kB whenever
// it is asked for a cell, and never frees it. Asking the old object again costs it nothing.
type knownCells struct {
	Sheet string         `json:"sheet"`
	Paths map[int]string `json:"paths"`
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
	if json.Unmarshal([]byte(note), &known) != nil || known.Sheet != name || known.Paths == nil || len(known.Paths) > maxKnownCells {
		return knownCells{Sheet: name, Paths: map[int]string{}}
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

// readSheet is eachCell for a spreadsheet, and also runs the walker. It reuses known cells.
func (b *backend) readSheet(ctx context.Context, w *walker, sheet *object, rows []int, then func(at, column int, cell ref)) error {
	known := b.loadKnownCells(ctx, sheet)
	before := maps.Clone(known.Paths)
	w.lookUpRows(sheet, len(rows), func(i, column int, found func(ref)) {
		index := rows[i]*sheet.grid.Columns + column
		askSheet := func() {
			w.call(sheet.ref, "Table.GetAccessibleAt", func(r reply) {
				cell := refAt(r, 0)
				known.Paths[index] = strings.TrimPrefix(string(cell.path), objectPrefix)
				found(cell)
			}, int32(rows[i]), int32(column))
		}
		old := ref{sheet.owner, dbus.ObjectPath(objectPrefix + known.Paths[index])}
		if !old.path.IsValid() {
			askSheet()
			return
		}
		w.call(old, "Accessible.GetState", func(states reply) {
			w.call(old, "Accessible.GetIndexInParent", func(r reply) {
				if statesAt(states, 0).has(stateDefunct) || len(r) == 0 || at[int32](r, 0) != int32(index) {
					askSheet()
				} else {
					found(old)
				}
			})
		})
	}, then)
	if err := w.run(ctx); err != nil {
		return err
	}
	if !maps.Equal(before, known.Paths) {
		b.saveKnownCells(ctx, sheet, known)
	}
	return nil
}
