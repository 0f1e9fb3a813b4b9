package atspi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// embedded marks the place of each child in a block's text.
const embedded = "\uFFFC"

func (o *object) windowElement() *platform.Element {
	element := o.element()
	element.Quirks = o.tree.quirks()
	switch element.Role {
	case "alert":
		element.Role = "alertdialog"
	case surface.RoleWindow, surface.RoleDialog:
	default:
		element.Role = surface.RoleDialog
	}
	return element
}

func (o *object) element() *platform.Element {
	e := &platform.Element{
		Handle: o.owner + string(o.path), Role: o.ariaRole(), NativeRole: o.role.native(), Name: o.ownName(),
		Label: o.label, Placeholder: o.placeholder, Description: o.description, Shortcut: o.shortcut,
		Rect: o.rect(), Can: o.abilities(), PressGrabs: o.opensMenu(), Grid: o.grid, Cut: o.cut, Native: o,
		KeepsCursor: o.keepsCursor(),
	}
	if o.tree.toolkit == gtk4 {
		e.Name = o.drawnName(e.Name)
		e.Label = o.drawnName(e.Label)
		if o.role != roleLabel && isClassName(o.name) {
			e.Identifier = o.name
		}
	}
	if o.page != nil {
		e.Document = string(o.page.path)
	}
	if e.Role == surface.RoleCheckbox && o.table != nil {
		// A click on it would select the row and leave the box alone.
		e.Label = o.heading
		e.Can = 0
	}
	e.States = o.ariaStates()
	for _, child := range o.children {
		if !child.states.has(stateDefunct) {
			e.Children = append(e.Children, child.element())
			e.Children = append(e.Children, child.popovers()...)
		}
	}
	switch {
	case o.role == roleComboBox:
		o.describeCombobox(e)
	case o.ifaces.has(ifaceValue) && o.hasNumber():
		e.Value = platform.FormatNumber(o.number)
		e.Range = &surface.Range{Min: o.low, Max: o.high}
		if _, err := strconv.ParseFloat(e.Description, 64); err == nil {
			// GTK describes a scale by the value that it draws.
			e.Description = ""
		}
	case o.isField() || o.role == roleTerminal:
		e.Value = o.text
		if o.tree.toolkit == gecko {
			// Firefox pads each character beyond 16 bits, to keep its offsets.
			e.Value = strings.ReplaceAll(e.Value, "\uFEFF", "")
		}
		if o.page != nil {
			e.Children = nil
		}
	case e.Role == surface.RoleText:
		e.Name = cmp.Or(e.Name, o.text)
	case o.text != "":
		o.interleaveText(e)
	case o.role == rolePageTabList && o.tree.toolkit == gtk3:
		return separatePages(e)
	}
	switch {
	case o.role == roleLabel && o.page != nil, o.role == rolePageTabList && o.tree.toolkit == qt:
		// These are named after a value, which changes.
		e.Name = ""
	case o.role == roleTableCell && o.table != nil && len(o.children) > 0:
		mergeRenderers(e)
	case o.role.isMenuItem() && o.tree.toolkit == gtk4:
		takeShortcutLabel(e)
	case o.pressTarget() != o && o.role != roleComboBox:
		e.Children = o.pressTarget().element().Children
	}
	o.describeCell(e)
	o.describeRichText(e)
	return e
}

// drawnName returns the name that is on screen. GTK 4 may give an icon's class instead, or keep the underscore of a mnemonic.
func (o *object) drawnName(name string) string {
	if o.role != roleLabel && isClassName(name) {
		return ""
	}
	plain := strings.Replace(name, "_", "", 1)
	if plain != name && o.find(func(inner *object) bool { return inner.role == roleLabel && inner.name == plain }) != nil {
		return plain
	}
	return name
}

func (o *object) ariaRole() surface.Role {
	switch {
	case o.declaredRole.IsKnown():
		return o.declaredRole
	case o.role == roleLabel && o.page != nil:
		return surface.RoleGeneric
	case o.isOpenPopoverMenu():
		return "menu"
	case o.page == nil && o.action == "toggle" && (o.role == roleToggleButton || o.role == roleCheckBox):
		return "switch"
	case o.role == roleTableCell && o.action == "toggle":
		return surface.RoleCheckbox
	case o.isChoosable() && (o.role == roleListItem || o.role == roleIcon), o.swingCombobox() != nil:
		return surface.RoleOption
	case o.role == roleList && o.grid != nil,
		o.role.aria() == surface.RoleGeneric && o.ifaces.has(ifaceSelection) && len(o.children) > 0 && o.children[0].role == roleIcon:
		return "listbox"
	}
	return o.role.aria()
}

func (o *object) rect() *surface.Rect {
	r := o.extents
	s := o.tree
	const nowhere = -1 << 30
	if r.W <= 0 || r.H <= 0 || r.X < nowhere || r.Y < nowhere {
		return nil
	}
	return &surface.Rect{X: (r.X+o.shift.X)*s.scale + s.left, Y: (r.Y+o.shift.Y)*s.scale + s.top, W: r.W * s.scale, H: r.H * s.scale}
}

// describeCombobox separates the name from the choice, which toolkits use as the name.
func (o *object) describeCombobox(e *platform.Element) {
	if o.tree.toolkit == swing {
		o.liftSwingOptions(e)
	}
	switch field := o.find(func(inner *object) bool { return inner.isField() && inner.visibility() == "" }); {
	case o.isField():
		e.Value = o.text
	case field != nil:
		e.Value = field.text
	case o.hasChoice:
		e.Value = o.choice
	case o.tree.toolkit == qt:
		e.Value = o.name
	case o.tree.toolkit == gtk4:
		e.Value = firstText(e, func(inner *platform.Element) bool { return inner.Role == surface.RoleText && inner.Rect != nil })
		e.Children = slices.DeleteFunc(e.Children, func(child *platform.Element) bool { return child.Role != surface.RoleTextbox })
		if list := o.find(func(inner *object) bool { return inner.role == roleList && inner.visibility() == "" }); list != nil {
			// The open list is only to be read: choosing moves its highlight, and its rectangles are not the screen's.
			for _, item := range list.element().Children {
				item.Can = 0
				item.Rect = nil
				e.Children = append(e.Children, item)
			}
		}
	default:
		e.Value = firstText(e, func(inner *platform.Element) bool { return slices.Contains(inner.States, surface.StateSelected) })
	}
	// GTK 3 takes the name from the choice's first column, which may be an icon's name.
	if o.page == nil && (e.Name == e.Value || e.Label != "" || strings.HasSuffix(e.Name, "-symbolic")) {
		e.Name = ""
	}
}

func firstText(e *platform.Element, fits func(*platform.Element) bool) string {
	for _, child := range e.Children {
		if fits(child) {
			return child.Name
		}
		if text := firstText(child, fits); text != "" {
			return text
		}
	}
	return ""
}

// interleaveText gives a block's words nodes of their own, between its children.
func (o *object) interleaveText(e *platform.Element) {
	rest := e.Children
	e.Children = nil
	for i, words := range strings.Split(o.text, embedded) {
		if i > 0 && len(rest) > 0 {
			e.Children = append(e.Children, rest[0])
			rest = rest[1:]
		}
		if strings.TrimSpace(words) != "" {
			run := &platform.Element{Role: surface.RoleText, Name: words, Document: e.Document, Native: o}
			if visibility := o.visibility(); visibility != "" {
				run.States = []surface.State{visibility}
			}
			e.Children = append(e.Children, run)
		}
	}
	e.Children = append(e.Children, rest...)
}

// separatePages moves each page of a GTK 3 notebook out of its tab.
func separatePages(list *platform.Element) *platform.Element {
	book := &platform.Element{Role: surface.RoleGeneric, Native: list.Native, Children: []*platform.Element{list}}
	for _, tab := range list.Children {
		page := &platform.Element{Role: "tabpanel", Children: tab.Children, Native: tab.Native}
		if !slices.Contains(tab.States, surface.StateSelected) || slices.Contains(list.States, surface.StateHidden) {
			page.States = []surface.State{surface.StateHidden}
		}
		tab.Children = nil
		if len(page.Children) > 0 {
			page.Name = tab.Name
			book.Children = append(book.Children, page)
		}
	}
	return book
}

// mergeRenderers makes one cell of the icon and the texts that GTK 3 draws in it.
func mergeRenderers(cell *platform.Element) {
	var names []string
	cell.Children = slices.DeleteFunc(cell.Children, func(part *platform.Element) bool {
		if part.Role == surface.RoleCell {
			names = append(names, part.Name)
		}
		return part.Role == surface.RoleCell
	})
	cell.Name = cmp.Or(joinParts(names), cell.Name)
}

// joinParts names a cell. Apps often give one text to several renderers and draw only one of them.
func joinParts(names []string) string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	return strings.Join(slices.Compact(names), " ")
}
