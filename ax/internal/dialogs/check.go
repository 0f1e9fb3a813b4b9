package dialogs

import (
	"path/filepath"
	"strings"

	"github.com/action-tui/action/surface"
)

// Check refuses what can be refused without touching the window.
func (p *Picker) Check(target Target, listing Listing, overwrite bool) error {
	path := target.Path
	switch {
	case p.kit == qt && strings.Contains(path, `"`):
		return surface.Errorf(surface.ActionNotSupported, "Qt's dialog would read a path with a double quote as several")
	case p.kit == thunar && p.field == nil:
		return surface.Errorf(surface.ActionNotSupported, "Thunar shows no location field").
			Suggest("Switch to View > Location Selector > Entry Style.")
	case p.Mode == Save:
		return p.checkSave(target, overwrite)
	case target.info == nil:
		return surface.Errorf(surface.InvalidArgs, "%q does not exist", path).Suggest("A relative path starts at your working folder, not the window's.")
	case target.isFolder():
		return nil
	case p.Mode == Folder:
		return surface.Errorf(surface.InvalidArgs, "the dialog asks for a folder, and %q is a file", path)
	case p.kit == thunar && p.NoItems != "":
		return surface.Errorf(surface.ActionNotSupported, "a file cannot be selected: %s", p.NoItems).Suggest("Switch to the list view, or choose its folder.")
	}
	if item := listing.find(path); item != nil && item.Disabled {
		return p.filtered(path)
	}
	if passes, known := matchFilter(p.Filter, path); known && !passes && listing.find(path) == nil {
		return p.filtered(path)
	}
	return nil
}

func (p *Picker) checkSave(target Target, overwrite bool) error {
	switch folder := filepath.Dir(target.Path); {
	case target.isFolder():
		return surface.Errorf(surface.InvalidArgs, "%q is a folder", target.Path).Suggest("Add the name to save under.")
	case existingFolder(folder) == "":
		return surface.Errorf(surface.InvalidArgs, "the folder %q does not exist", folder).Suggest("Create it first.")
	case p.kit == mac && strings.Contains(filepath.Base(target.Path), ":"):
		return surface.Errorf(surface.InvalidArgs, "a save panel takes no name with a colon")
	case target.info != nil && !overwrite:
		return surface.Errorf(surface.PolicyDenied, "%q exists", target.Path).With("check", "overwrite").Suggest("Pass --overwrite to replace it.")
	}
	return nil
}

func (p *Picker) filtered(path string) error {
	failure := surface.Errorf(surface.InvalidArgs, "the dialog does not offer %q", path)
	if p.Filter != "" {
		failure = surface.Errorf(surface.InvalidArgs, "the dialog's filter %q hides %q", p.Filter, path)
	}
	return failure.With("check", "filter").Suggest("Select another file type in the dialog, if it has one.")
}

// Shortcut returns the keys that the window needs before it takes this path. There are none
// where accessibility actions are enough.
func (p *Picker) Shortcut(path string, listing Listing) string {
	switch {
	case p.kit == mac && p.macNeedsGoTo(path, listing):
		return "cmd+shift+g"
	case p.kit != mac && p.kit != thunar && p.field == nil && p.locator == nil:
		return "ctrl+l"
	}
	return ""
}
