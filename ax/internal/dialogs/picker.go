package dialogs

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// Mode is what a picker is for.
type Mode string

// The modes. Browse is a file manager's.
const (
	Open   Mode = "open"
	Save   Mode = "save"
	Folder Mode = "folder"
	Browse Mode = "browse"
)

// Picker is a file dialog or a file manager's window, as it was at one moment.
type Picker struct {
	Mode Mode
	// Filter is the name of the chosen file type, if the dialog offers any.
	Filter string
	// NoItems says why the view's files cannot be read.
	NoItems string

	kit    toolkit
	window platform.Window
	// folder is empty where it is unknown, or where only the items can tell.
	folder string
	// place is what a Mac calls the folder.
	place string
	// top is the dialog, and view holds its files. Any of the others may be nil.
	top, view, field, accept, locator *element
	crumbs                            []crumb
}

type toolkit int

const (
	gtk3 toolkit = iota
	gtk4
	qt
	thunar
	mac
)

// PickerIn returns the picker that a window is or holds, or nil.
func PickerIn(window platform.Window, root *element) *Picker {
	for _, recognise := range []func(platform.Window, *element) *Picker{macPicker, thunarPicker, gtkPicker, qtPicker} {
		if p := recognise(window, root); p != nil {
			p.window = window
			return p
		}
	}
	return nil
}

// IsFileManager tells a file manager's window without its tree.
func IsFileManager(window platform.Window) bool {
	return (isThunar(window) || window.BundleID == finder) && !window.Dialog && !window.Modal && window.NoTree == ""
}

// Name returns the file name that a save dialog holds.
func (p *Picker) Name() string {
	if p.field == nil {
		return ""
	}
	return p.field.Value
}

// Item is one file or folder in a view.
type Item struct {
	Name string
	// Path is empty where the folder is unknown.
	Path               string
	Selected, Disabled bool

	element *element
}

// Listing is what a picker shows.
type Listing struct {
	// Folder is empty for a view such as Recent.
	Folder string
	Items  []Item
	// Unread counts the rows that paging left out.
	Unread int
}

// List describes the view from the rows that have been read of each grid.
func (p *Picker) List(rows map[*element][]*element) Listing {
	listing := Listing{Folder: p.folder}
	for _, grid := range p.grids() {
		listing.Unread += max(0, grid.Grid.Rows-len(rows[grid]))
	}
	if p.kit == mac {
		listing.Items = macItems(p.view, rows)
		listing.Folder = p.macFolder(listing.Items)
		if p.hasColumns() && listing.Folder != "" {
			// The other columns only lead to the folder.
			listing.Items = slices.DeleteFunc(listing.Items, func(item Item) bool { return filepath.Dir(item.Path) != listing.Folder })
		}
		return listing
	}
	for _, row := range rows[p.view] {
		item := itemOf(row, caption(row))
		if p.folder != "" {
			item.Path = filepath.Join(p.folder, item.Name)
		}
		listing.Items = append(listing.Items, item)
	}
	return listing
}

func itemOf(e *element, name string) Item {
	return Item{Name: name, Selected: hasState(e, surface.StateSelected), Disabled: hasState(e, surface.StateDisabled), element: e}
}

func isGrid(e *element) bool { return e.Grid != nil }

func (p *Picker) grids() []*element {
	if p.view != nil && isGrid(p.view) {
		return []*element{p.view}
	}
	return findAll(p.view, isGrid)
}

// listNamed reads only the rows that might be the named file, as a folder can be huge.
func (p *Picker) listNamed(ctx context.Context, backend platform.Backend, name string) (Listing, error) {
	const fewRows = 30
	// A Mac may hide the extension.
	stem := surface.FoldText(strings.TrimSuffix(name, filepath.Ext(name)))
	rows := map[*element][]*element{}
	for _, grid := range p.grids() {
		var texts [][]string
		var err error
		if grid.Grid.Rows > fewRows {
			texts, err = backend.RowTexts(ctx, grid, grid.Grid.Rows)
			if err != nil {
				return Listing{}, err
			}
		}
		var wanted []int
		for row := range grid.Grid.Rows {
			// On a Mac, the folder is derived from an item's URL, so one row is always needed.
			if row == 0 || row >= len(texts) || strings.Contains(surface.FoldText(strings.Join(texts[row], " ")), stem) {
				wanted = append(wanted, row)
			}
		}
		rows[grid], err = backend.Rows(ctx, grid, wanted)
		if err != nil {
			return Listing{}, err
		}
	}
	return p.List(rows), nil
}

// find returns the item that is this very path, or nil.
func (l Listing) find(path string) *Item {
	for i, item := range l.Items {
		if samePath(item.Path, path) {
			return &l.Items[i]
		}
	}
	return nil
}

// selectsOther reports whether anything but the path is selected, leaving out the folders that lead to it.
func (l Listing) selectsOther(path string) bool {
	for _, item := range l.Items {
		if item.Selected && !samePath(item.Path, path) && !isAncestor(item.Path, path) {
			return true
		}
	}
	return false
}
