package dialogs

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// crumb is a button of GTK's path bar.
type crumb struct {
	folder string
	button *element
}

func gtkPicker(_ platform.Window, root *element) *Picker {
	widget := findFirst(root, func(e *element) bool {
		return !hasState(e, surface.StateHidden) && (e.NativeRole == "file chooser" || e.Identifier == "GtkFileChooserWidget")
	})
	if widget == nil || root.Role != surface.RoleDialog || root.NativeRole != "file chooser" && widget.Identifier == "" {
		return nil
	}
	p := &Picker{Mode: Open, top: root}
	panes := findFirst(widget, func(e *element) bool { return e.NativeRole == "split pane" || e.Identifier == "GtkPaned" })
	if widget.Identifier == "" {
		p.readGTK3(widget, panes)
	} else {
		p.readGTK4(widget, panes)
	}
	if field := gtkNameField(root, widget, panes); field != nil {
		p.Mode = Save
		p.field = field
	}
	return p
}

// gtkNameField returns the field that only a dialog for saving has, or nil.
func gtkNameField(root, widget, panes *element) *element {
	isField := isShown(surface.RoleTextbox)
	// It comes before the panes, and an app's own fields after them.
	if field := findFirst(widget, func(e *element) bool { return e == panes || isField(e) }); field != nil && field != panes {
		return field
	}
	// A dialog with a header bar moves it there. The modal parts are popovers, with fields of their own.
	for _, part := range root.Children {
		if field := findFirst(part, isField); field != nil && !contains(part, widget) && !hasState(part, surface.StateModal) {
			return field
		}
	}
	return nil
}

func (p *Picker) readGTK3(widget, panes *element) {
	p.kit = gtk3
	p.view = findFirst(panes, func(e *element) bool { return isGrid(e) && !hasState(e, surface.StateHidden) })
	if widget.Can.Has(platform.Locate) {
		p.locator = widget
	}
	// A search field shows in the same place, but Locate replaces it.
	if p.locator != nil {
		p.field = findFirst(panes, isShown(surface.RoleTextbox))
	}
	if filter := last(findAll(widget, func(e *element) bool { return e.Role == surface.RoleCombobox })); filter != nil && !hasState(filter, surface.StateHidden) {
		p.Filter = filter.Value
	}
	// The path bar is the only row of toggle buttons with arrows beside them.
	bar := findFirst(panes, func(e *element) bool {
		return slices.ContainsFunc(e.Children, hasNativeRole("toggle button")) && slices.ContainsFunc(e.Children, hasNativeRole("push button"))
	})
	buttons := findAll(bar, hasNativeRole("toggle button"))
	slices.Reverse(buttons)
	p.readCrumbs(bar, buttons)
	if findFirst(panes, func(e *element) bool {
		return e.NativeRole == "toggle button" && !hasState(e, surface.StateHidden) && e.Description != "" && !contains(bar, e)
	}) != nil {
		// Only dialogs that save or take a folder can create one.
		p.Mode = Folder
	}
}

func (p *Picker) readGTK4(widget, panes *element) {
	p.kit = gtk4
	p.NoItems = "GTK 4's file list is not accessible"
	usable := func(id string) predicate {
		return func(e *element) bool { return e.Identifier == id && !hasState(e, surface.StateHidden) }
	}
	p.field = findFirst(panes, usable("GtkFileChooserEntry"))
	if filter := findFirst(widget, usable("GtkDropDown")); filter != nil {
		p.Filter = filter.Value
	}
	bar := findFirst(panes, hasIdentifier("GtkPathBar"))
	if buttons := findAll(bar, func(e *element) bool { return e.Role == surface.RoleButton }); len(buttons) > 2 {
		p.readCrumbs(bar, buttons[1:len(buttons)-1])
	}
	if findFirst(panes, func(e *element) bool { return isShown(surface.RoleButton)(e) && e.PressGrabs && e.Description != "" }) != nil {
		p.Mode = Folder
	}
	buttons := slices.DeleteFunc(findAll(p.top, isShown(surface.RoleButton)), func(e *element) bool {
		return contains(widget, e) || findFirst(e, isShown(surface.RoleText)) == nil
	})
	const cancelAndAccept = 2
	if len(buttons) == cancelAndAccept && !Declines(buttonName(buttons[1])) {
		p.accept = buttons[1]
	}
}

// readCrumbs takes the path bar's buttons, the root's first. They show only names, so each folder is checked on disk.
func (p *Picker) readCrumbs(bar *element, buttons []*element) {
	folder := "/"
	for i, button := range buttons {
		if i > 0 {
			folder = filepath.Join(folder, caption(button))
		}
		if i > 0 && caption(button) == "" || existingFolder(folder) == "" {
			return
		}
		p.crumbs = append(p.crumbs, crumb{folder, button})
		if hasState(button, surface.StatePressed) && !hasState(bar, surface.StateHidden) {
			p.folder = folder
		}
	}
}

// qtPicker knows Qt's own dialog in English, as only its captions tell opening from saving.
func qtPicker(window platform.Window, root *element) *Picker {
	named := func(role surface.Role, names ...string) *element {
		return findFirst(root, func(e *element) bool { return e.Role == role && slices.Contains(names, e.Name) })
	}
	if !strings.HasPrefix(window.Toolkit, "Qt") || named(surface.RoleText, "Look in:") == nil {
		return nil
	}
	p := &Picker{kit: qt, top: root, field: findFirst(root, isShown(surface.RoleTextbox)), accept: named(surface.RoleButton, "Open", "Save", "Choose")}
	boxes := findAll(root, isShown(surface.RoleCombobox))
	if p.field == nil || p.accept == nil || len(boxes) < 2 {
		return nil
	}
	p.Mode = map[string]Mode{"Open": Open, "Save": Save, "Choose": Folder}[p.accept.Name]
	p.folder = existingFolder(boxes[0].Value)
	p.Filter = boxes[1].Value
	p.view = findFirst(root, func(e *element) bool { return isGrid(e) && e.Role == "tree" })
	return p
}

func isThunar(window platform.Window) bool { return strings.EqualFold(window.App, "thunar") }

func thunarPicker(window platform.Window, root *element) *Picker {
	if !isThunar(window) || root.Role != surface.RoleWindow {
		return nil
	}
	p := &Picker{kit: thunar, Mode: Browse, top: root, field: findFirst(findFirst(root, isShown("toolbar")), isShown(surface.RoleTextbox))}
	// The side pane's table is outside the tabs.
	pages := findAll(root, isShown("tabpanel"))
	if len(pages) == 1 {
		p.view = findFirst(pages[0], isGrid)
	}
	switch {
	case len(pages) > 1:
		p.NoItems = "Thunar does not say which half of a split view is active"
	case p.view == nil:
		p.NoItems = "Thunar's icon and compact views publish no files"
	}
	// The title follows the folder, while the field may hold what someone is typing.
	if folder := existingFolder(p.Name()); folder == "/" || folder != "" && isTitleOf(window.Title, folder) {
		p.folder = folder
	}
	return p
}

func isTitleOf(title, folder string) bool {
	title = strings.TrimSuffix(title, " - Thunar")
	return title == filepath.Base(folder) || title == folder
}
