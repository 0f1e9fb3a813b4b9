// Package platform is the contract between the accessibility adapter and the
// backend for one operating system. A backend reports facts and performs single
// operations; naming, paging, routing and verification are the adapter's.
package platform

import (
	"context"
	"io"
	"strconv"
	"time"

	"github.com/action-tui/action/surface"
)

// Backend is one platform's accessibility API. Its methods may be called
// concurrently, return soon after their context ends, and fail with a
// *surface.Error. An app that does not answer is AppUnresponsive.
type Backend interface {
	io.Closer
	surface.FocusSensor
	surface.Diagnoser

	// Windows lists every window. A frozen app delays it only briefly.
	Windows(ctx context.Context) ([]Window, error)
	// Read returns a window's tree without the rows of its grids, and asks
	// nothing of other apps. A window that is gone is SurfaceNotFound.
	Read(ctx context.Context, id string) (Window, *Element, error)
	// Rows reads rows of a grid, one element each, in the order asked.
	Rows(ctx context.Context, grid *Element, rows []int) ([]*Element, error)
	// Cells reads a block of a sheet, as one element for each row.
	Cells(ctx context.Context, sheet *Element, query CellQuery) ([]*Element, error)
	// Splice changes a part of an element's text, and leaves the formatting of the rest. Errors are as for Perform.
	Splice(ctx context.Context, element *Element, splice Splice) error
	// RowTexts returns the names in the first count rows of a grid, for less than Rows costs.
	RowTexts(ctx context.Context, grid *Element, count int) ([][]string, error)
	// Reread returns an element as it is now, or StaleRef. Its children need not be fresh.
	Reread(ctx context.Context, element *Element) (*Element, error)
	// Perform sends one operation that the element's abilities allow, at most
	// once, and returns when the app has begun on it. Success is only the app's
	// claim. Any error after sending is Uncertain.
	Perform(ctx context.Context, element *Element, operation Operation) error
	// Settle returns once the app is waiting for input again, and reports whether
	// it shows a window that it did not when the root was read.
	Settle(ctx context.Context, root *Element) (opened bool)
	// TryLock takes an app's lock, which every process shares. It returns nil and no error while somebody else holds it.
	TryLock(ctx context.Context, pid int) (unlock func(), err error)
	// Raise gives a window the focus, and returns once it has it.
	Raise(ctx context.Context, id string) error
	// Watch calls changed, until ctx ends, whenever the window may have changed.
	Watch(ctx context.Context, id string, changed func()) error
}

// Window is a top-level window.
type Window struct {
	// ID is short, has no scheme, and lets any process find the window again.
	ID    string
	App   string
	Title string
	PID   int
	// BundleID names the app in every language, on macOS.
	BundleID string
	// Instance changes when the process is replaced.
	Instance string
	Toolkit  string
	// Rect is nil when the window system does not know the window.
	Rect      *surface.Rect
	Modal     bool
	Minimized bool
	// Dialog marks a window that may be an alert or a file dialog. A listing reads only these, and modal ones.
	Dialog bool
	// BlockedBy is the modal dialog that takes this window's input.
	BlockedBy *Window
	Frozen    bool
	// NoTree says why the window has no elements, and how to get them.
	NoTree string
}

// Element is one node of the platform's tree. Nobody changes it once it is returned.
type Element struct {
	// Handle is the same in every process, or empty where elements have no lasting id.
	Handle string
	// Document changes when the page around the element is reloaded.
	Document   string
	Role       surface.Role
	NativeRole string
	// Identifier is the developer's name for the element, the same in every language.
	Identifier string
	// URL is what the element stands for, such as a file in a list. A file's URL holds its path.
	URL string
	// Shortcut is a menu item's key, as surface.Key spells it.
	Shortcut string
	// Name is the element's own. Label, Placeholder and Description stand in for it, in that order.
	Name, Label, Placeholder, Description string
	// Value is never read for a secure field.
	Value  string
	Range  *surface.Range
	States []surface.State
	Rect   *surface.Rect
	Can    Ability
	// Cell is set on a cell of a sheet.
	Cell *Cell
	// Content is set on a word processor's paragraphs, and on their document. Level is a heading's.
	Content *string
	Level   int
	// PressGrabs means that pressing opens a menu, which takes the keyboard.
	PressGrabs bool
	// KeepsCursor means that Choose only highlights the item. The view's cursor, which the app may go by, moves only with a click.
	KeepsCursor bool
	// EchoesWrites means that a written value reads back even when the app never saw it.
	EchoesWrites bool
	// Offset is how far a Scroll element is scrolled, in any unit. Only Reread need set it.
	Offset [2]float64
	// Grid is set on a table or list whose rows are read on request.
	Grid     *Grid
	Children []*Element
	// Cut means that children were left out, as they lie too deep or are too many.
	Cut bool
	// Quirks is set on a window's root.
	Quirks Quirks
	// Native is the backend's own reference. One that needs releasing is tied to
	// it with runtime.AddCleanup, as callers keep elements for as long as they like.
	Native any
}

// Quirks are what input must allow for in a window's toolkit.
type Quirks struct {
	// ButtonLag is how long after a key a button may click.
	ButtonLag time.Duration
	// MenusStay means that a menu stays open, and works, after it has lost the keyboard and the focus.
	MenusStay bool
	// MenusInside means that a menu may be drawn in the window itself, so that only its hold on the keyboard shows.
	MenusInside bool
}

// Grid describes a collection that may be too large to read whole.
type Grid struct {
	Rows, Columns int
	// Shown is a row that is on screen.
	Shown int
	// Clipped means that the grid has more columns than are read.
	Clipped bool
	// View is set on a spreadsheet. Other cells are read only by name.
	View *View
}

// View lists the rows and columns that are on screen.
type View struct{ Rows, Columns []int }

// IsSheet reports a grid that is far too large to read, such as a spreadsheet. Its app creates each cell that is asked for.
func IsSheet(rows, columns int) bool { return columns >= 256 && rows*columns >= 1<<20 }

// Ability is something that an element says it can do. Abilities combine as a set.
type Ability uint16

// The abilities.
const (
	// Press is the element's default action.
	Press Ability = 1 << iota
	// Toggle flips a checked state.
	Toggle
	// Choose makes the element the only selected item of its container.
	Choose
	// Confirm does what Enter would.
	Confirm
	// Disclose expands or collapses a row.
	Disclose
	SetText
	AppendText
	SetNumber
	// Scroll moves the element's content.
	Scroll
	// Reveal scrolls the element into view. Everything inside a Scroll element has it.
	Reveal
	// Locate shows a file dialog's field for a path, and focuses it within the dialog.
	Locate
)

// Has reports whether the set holds any of the given abilities.
func (a Ability) Has(abilities Ability) bool { return a&abilities != 0 }

// Operation is one ability with its arguments.
type Operation struct {
	Do Ability
	// Text may be a secret.
	Text      string
	Number    float64
	Direction surface.Direction
	Pages     float64
	// Also are further items of the same container, which Choose selects as well.
	Also []*Element
}

// Inspector is a backend that can tell where a click or a key would land. Input needs one.
type Inspector interface {
	// IsAt reports whether the element, or something inside it, is what the app
	// has at a point in screen coordinates.
	IsAt(ctx context.Context, element *Element, x, y int) (bool, error)
	// HasFocus reports whether keys sent to the element's app would reach this
	// element. For a window's root, that is any element of that window.
	HasFocus(ctx context.Context, element *Element) (bool, error)
	// Focus makes the element the focused one of its window. It may take the person's focus.
	Focus(ctx context.Context, element *Element) error
}

// MenuWatcher is a backend that can find some menus only if it sees them open.
type MenuWatcher interface {
	// WatchMenus comes before input that may open a menu. Once stop has returned, any process's Read includes that menu.
	WatchMenus(ctx context.Context, root *Element) (stop func(opened bool))
}

// Indexes returns the numbers from first up to, and not including, end.
func Indexes(first, end int) []int {
	indexes := make([]int, end-first)
	for i := range indexes {
		indexes[i] = first + i
	}
	return indexes
}

// FormatNumber spells an Element's Value, without the noise of a number that was once a float32.
func FormatNumber(number float64) string {
	if short := float32(number); float64(short) == number {
		return strconv.FormatFloat(number, 'f', -1, 32)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
