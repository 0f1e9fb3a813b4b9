package dialogs

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

const finder = "com.apple.finder"

func isPanel(e *element) bool { return hasIdentifier("open-panel", "save-panel")(e) }

// macPicker goes by identifiers, as a panel may be a dialog, a sheet or a standard window.
func macPicker(window platform.Window, root *element) *Picker {
	p := &Picker{kit: mac, Mode: Open, top: selfOrFirst(root, isPanel)}
	switch {
	case p.top != nil:
		p.accept = findFirst(p.top, hasIdentifier("OKButton"))
		if where := findFirst(p.top, hasIdentifier("where popup")); where != nil {
			p.place = where.Value
		}
		if p.top.Identifier == "save-panel" {
			p.Mode = Save
			p.field = findFirst(p.top, hasIdentifier("saveAsNameTextField"))
		}
	case window.BundleID == finder && root.Identifier == "FinderWindow":
		p.Mode = Browse
		p.top = root
		p.place = window.Title
		p.folder = existingFolder(pathOf(root))
	default:
		return nil
	}
	p.view = findFirst(p.top, hasIdentifier("ListView", "IconView", "ColumnView", "GalleryView"))
	if p.view == nil {
		p.NoItems = "the window shows no list of files"
	}
	return p
}

func pathOf(e *element) string {
	address, err := url.Parse(e.URL)
	if err != nil || address.Scheme != "file" || address.Path == "" {
		return ""
	}
	return filepath.Clean(address.Path)
}

// macItems goes by URL, as the names on screen are translated and may lack their extension.
func macItems(top *element, rows map[*element][]*element) []Item {
	if top == nil {
		return nil
	}
	var items []Item
	for _, child := range slices.Concat(top.Children, rows[top]) {
		file := selfOrFirst(child, func(e *element) bool { return pathOf(e) != "" })
		if file == nil || file != child && !child.Can.Has(platform.Choose) {
			items = append(items, macItems(child, rows)...)
			continue
		}
		item := itemOf(child, filepath.Base(pathOf(file)))
		item.Path = pathOf(file)
		item.Disabled = item.Disabled || hasState(file, surface.StateDisabled)
		items = append(items, item)
	}
	return items
}

func (p *Picker) hasColumns() bool { return p.view != nil && p.view.Identifier == "ColumnView" }

// macFolder finds the folder among the items' own. Columns and expanded rows show several.
func (p *Picker) macFolder(items []Item) string {
	var folders []string
	for _, item := range items {
		folders = append(folders, filepath.Dir(item.Path))
		if p.hasColumns() && item.Selected && existingFolder(item.Path) != "" {
			// A selected folder that is empty has no items to give its path.
			folders = append(folders, item.Path)
		}
	}
	slices.Sort(folders)
	folders = slices.Compact(folders)
	if len(folders) > 1 || p.hasColumns() {
		folders = slices.DeleteFunc(folders, func(folder string) bool { return !p.isPlace(folder) })
	}
	if len(folders) != 1 {
		return p.folder
	}
	return cmp.Or(p.folder, folders[0])
}

func (p *Picker) isPlace(folder string) bool {
	return surface.FoldText(p.place) == surface.FoldText(filepath.Base(folder))
}

func (p *Picker) macNeedsGoTo(path string, listing Listing) bool {
	switch {
	case p.Mode == Save:
		return !sameFolder(listing.Folder, filepath.Dir(path))
	case existingFolder(path) != "":
		return !sameFolder(listing.Folder, path)
	}
	return listing.find(path) == nil
}

func (c *choice) onMac(ctx context.Context) (surface.Outcome, error) {
	folder := filepath.Dir(c.Path)
	if c.Mode != Save && c.isFolder() {
		folder = c.Path
	}
	if c.Press != nil {
		// Going to a file selects it, even a hidden one.
		destination := c.Path
		if c.Mode == Save {
			destination = folder
		}
		if err := c.goTo(ctx, destination); err != nil {
			return surface.Outcome{}, err
		}
	}
	var listing Listing
	if !c.waitFor(ctx, func() bool {
		var err error
		listing, err = c.listNamed(ctx, c.Backend, filepath.Base(c.Path))
		return err == nil && (sameFolder(listing.Folder, folder) || listing.find(c.Path) != nil && !c.isFolder() && c.Mode != Save ||
			len(listing.Items) == 0 && c.isPlace(folder))
	}) {
		return surface.Outcome{}, c.failf("the window did not go to %q", folder)
	}
	var err error
	switch {
	case c.Mode == Save:
		err = c.write(ctx, filepath.Base(c.Path))
	case !c.isFolder():
		err = c.selectFile(ctx)
	case c.Mode == Browse || c.accept == nil || hasState(c.accept, surface.StateDisabled):
		return verified("the window shows " + c.Path), nil
	case listing.selectsOther(c.Path) || listing.Unread > 0 && c.Press == nil:
		err = c.failf("something inside %q may be selected, which the panel would take instead", c.Path)
	}
	switch {
	case err != nil:
		return surface.Outcome{}, err
	case c.Mode == Browse:
		return verified(c.Path + " is selected"), nil
	}
	return c.submit(ctx)
}

// goTo fills in the Go to Folder sheet.
func (c *choice) goTo(ctx context.Context, path string) error {
	if err := c.Press(ctx); err != nil {
		return err
	}
	var field *element
	sheetIsUp := func() bool {
		field = nil
		if c.window.BlockedBy != nil {
			_, sheet, _ := c.Backend.Read(ctx, c.window.BlockedBy.ID)
			field = findFirst(sheet, hasIdentifier("PathTextField"))
		}
		return field != nil
	}
	if !c.waitFor(ctx, sheetIsUp) {
		return surface.Errorf(surface.ActionNotSupported, "the window ignored Command-Shift-G").
			Suggest("Expand the panel if it is collapsed.")
	}
	if err := c.prepare(ctx, field, platform.Operation{Do: platform.SetText, Text: path}); err != nil {
		return err
	}
	if !c.waitFor(ctx, func() bool {
		return sheetIsUp() && strings.TrimSuffix(field.Value, "/") == strings.TrimSuffix(path, "/")
	}) {
		return c.failf("Go to Folder does not hold the path")
	}
	if err := c.prepare(ctx, field, platform.Operation{Do: platform.Confirm}); err != nil {
		return err
	}
	if !c.waitFor(ctx, func() bool { return c.window.BlockedBy == nil }) {
		return c.failf("Go to Folder holds the path, but did not take it")
	}
	return nil
}
