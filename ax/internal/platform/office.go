package platform

import (
	"context"

	"github.com/action-tui/action/surface"
)

// Cell is what a cell of a spreadsheet has beyond its Value.
type Cell struct {
	surface.Cell
	// Formula starts with "=". It may end with surface.FormulaCut.
	Formula string
	// OpensEditor means that typing in the cell opens an element which Office.CellEditor finds.
	OpensEditor bool
}

// CellQuery names a block of a sheet.
type CellQuery struct {
	View
	// Exact is a cell that must be read as it is now, whatever that costs the app.
	Exact *surface.Cell
	// Repeated marks one of many reads, which may spare the app by lagging behind it.
	Repeated bool
	// Far marks a block that lies far from the view, where only the Exact cell needs its true states.
	Far bool
}

type withoutMenus struct{}

// WithoutMenus returns a context under which Read may leave out what is in a menu bar.
func WithoutMenus(ctx context.Context) context.Context {
	return context.WithValue(ctx, withoutMenus{}, true)
}

// NeedsMenus reports whether a Read must include what is in a menu bar.
func NeedsMenus(ctx context.Context) bool { return ctx.Value(withoutMenus{}) == nil }

// Splice replaces Old with New. Before is all the text that precedes it.
type Splice struct{ Before, Old, New string }

// TextChanged is the error for a Splice that does not fit the element's text.
func TextChanged() *surface.Error {
	return surface.Errorf(surface.StaleRef, "the text has changed in the app since it was read").Suggest("Read it again.")
}

// Office is a backend whose apps show documents as paragraphs, and edit a cell in an element of its own.
type Office interface {
	// Paragraphs returns, in order, the text that a paragraph is part of, or a document's main text.
	// It goes at most reach paragraphs each way, and reports whether that was all. A paragraph that is gone has none.
	Paragraphs(ctx context.Context, element *Element, reach int) (flow []*Element, whole bool, err error)
	// PlaceCaret puts the caret after the given start of a paragraph's text.
	PlaceCaret(ctx context.Context, paragraph *Element, before string) error
	// CellEditor returns the field in which some cell of a sheet is being edited, with its text as the Value, or nil.
	CellEditor(ctx context.Context, sheet *Element) (*Element, error)
	// SelectText selects all of a field's text.
	SelectText(ctx context.Context, field *Element) error
}
