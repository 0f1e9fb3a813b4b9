package macos

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/ax/macos/internal/axapi"
	"github.com/action-tui/action/surface"
)

const (
	maxDepth = 300
	maxNodes = 1_000_000
)

// node is an element as it was read. It is an Element's Native.
type node struct {
	element *axapi.Element
	window  *window
	// parent is nil for the window. page, row and scroller are the nearest ancestors of those kinds, or the node itself.
	parent, page, row, scroller *node
	depth                       int

	role, subrole string
	values        axapi.Values
	actions       []string
	// writable is whether AXValue may be set, and selects whether the list of chosen items may.
	writable, selects bool
	label             string
	grid              *platform.Grid
	children          []*node
	// cut is set when children were left unread.
	cut bool
}

func nodeOf(element *platform.Element) *node { return element.Native.(*node) }

// walker reads a tree. With namesOnly it skips elements' labels and abilities.
type walker struct {
	seen      axapi.Set
	count     int
	namesOnly bool
	sawPage   bool
}

func (b *backend) Read(ctx context.Context, id string) (platform.Window, *platform.Element, error) {
	w, err := b.find(ctx, id)
	if err != nil {
		return platform.Window{}, nil, err
	}
	if w.element == nil {
		return w.Window, nil, nil
	}
	root, err := w.readWithPages(ctx)
	if err == nil && w.menuBar != nil && platform.NeedsMenus(ctx) {
		err = (&walker{seen: axapi.Set{}}).addChildren(ctx, root, []*axapi.Element{w.menuBar})
	}
	if err != nil {
		return platform.Window{}, nil, w.app.windowFailure(id, err)
	}
	return w.Window, root.describe(), nil
}

func (b *backend) Glance(ctx context.Context, id string) (platform.Window, *platform.Element, error) {
	w, err := b.find(ctx, id)
	if err != nil {
		return platform.Window{}, nil, err
	}
	if w.element == nil {
		return w.Window, nil, nil
	}
	root, _, err := w.readTree(ctx)
	if err != nil {
		return platform.Window{}, nil, w.app.windowFailure(id, err)
	}
	return w.Window, root.describe(), nil
}

func (w *window) readTree(ctx context.Context) (root *node, sawPage bool, err error) {
	walk := &walker{seen: axapi.Set{}}
	walk.seen.Add(w.element)
	root = &node{element: w.element, window: w}
	err = walk.walk(ctx, root)
	return root, walk.sawPage, err
}

func (b *backend) Reread(ctx context.Context, element *platform.Element) (*platform.Element, error) {
	if _, err := b.ready(); err != nil {
		return nil, err
	}
	old := nodeOf(element)
	n, err := old.reread(ctx)
	if err != nil {
		return nil, old.window.app.failure(err)
	}
	fresh := n.describe()
	if n.is("AXScrollArea") {
		view, err := n.viewport(ctx)
		if err != nil {
			return nil, n.window.app.failure(err)
		}
		fresh.Offset = view.offset
	}
	return fresh, nil
}

// reread reads the node once more, with the row or list item that its state comes from. Children are kept as they were.
func (n *node) reread(ctx context.Context) (*node, error) {
	if err := n.window.app.checkRunning(); err != nil {
		return nil, err
	}
	fresh := &node{element: n.element, window: n.window, parent: n.parent, children: n.children}
	if err := fresh.read(ctx, false); err != nil {
		return nil, err
	}
	if n.row != nil && n.row != n {
		row, err := n.row.reread(ctx)
		fresh.row = row
		return fresh, err
	}
	return fresh, nil
}

func (w *walker) walk(ctx context.Context, n *node) error {
	w.count++
	if w.count > maxNodes {
		return surface.Errorf(surface.ActionNotSupported, "the window has more than %d elements", maxNodes)
	}
	if err := n.read(ctx, w.namesOnly); err != nil {
		return err
	}
	w.sawPage = w.sawPage || n.page != nil
	children := n.values.Elements("AXChildren")
	switch {
	case n.is("AXSheet") && n.parent != nil:
		return nil
	case n.depth >= maxDepth:
		n.cut = len(children) > 0
		return nil
	case n.isSheetRow():
		var err error
		children, err = n.cellsInView(ctx)
		if err != nil {
			return err
		}
	case n.grid != nil && n.grid.View != nil:
		// Its header has a cell for every column.
		return nil
	case n.grid != nil:
		children = n.values.Elements("AXHeader")
	case n.is("AXMenuBar") && len(children) > 0:
		// The Apple menu is the system's, and can shut the Mac down.
		children = children[1:]
	}
	return w.addChildren(ctx, n, children)
}

func (w *walker) addChildren(ctx context.Context, parent *node, elements []*axapi.Element) error {
	for _, element := range elements {
		// Trees have cycles, and a web table lists each cell under its row and its column.
		if !w.seen.Add(element) {
			continue
		}
		child := &node{element: element, window: parent.window, parent: parent}
		if err := w.walk(ctx, child); unlessGone(err) != nil {
			return err
		} else if err == nil && !child.is("AXSheet", "AXColumn") {
			parent.children = append(parent.children, child)
		}
	}
	return nil
}

// read asks in two batches, the role first, so that it never asks for a password field's value.
func (n *node) read(ctx context.Context, namesOnly bool) (err error) {
	names := []string{"AXRole", "AXSubrole", "AXTitle", "AXIdentifier", "AXEnabled", "AXSelected", "AXPosition", "AXSize"}
	if n.parent != nil && n.parent.isMenuPart() && n.parent.page == nil {
		// Menus are most of a tree, and hold no secrets.
		names = append(names, "AXChildren", "AXMenuItemMarkChar", "AXMenuItemCmdChar", "AXMenuItemCmdModifiers", "AXMenuItemCmdGlyph")
	} else {
		names = append(names, "AXDescription", "AXHelp", "AXFocused", "AXHidden")
	}
	n.values, err = n.element.Read(ctx, names...)
	if err != nil {
		return err
	}
	n.role = n.values.Text("AXRole")
	n.subrole = n.values.Text("AXSubrole")
	n.inherit()
	if n.isMenuPart() && slices.Contains(names, "AXChildren") {
		// Assume this. Perform reads the real list before it sends anything.
		n.actions = []string{"AXPress"}
		return nil
	}
	if err := n.countRows(ctx); err != nil {
		return err
	}
	names = n.attributesForRole(namesOnly)
	if len(names) > 0 {
		more, err := n.element.Read(ctx, names...)
		if err != nil {
			return err
		}
		maps.Copy(n.values, more)
	}
	if namesOnly {
		return nil
	}
	return cmp.Or(n.readLabel(ctx), n.readAbilities(ctx))
}

func (n *node) inherit() {
	if p := n.parent; p != nil {
		n.page = p.page
		n.row = p.row
		n.scroller = p.scroller
		n.depth = p.depth + 1
	}
	switch n.role {
	case "AXWebArea":
		n.page = n
		n.row = nil
	case "AXRow":
		n.row = n
	case "AXScrollArea":
		n.scroller = n
	}
}

func (n *node) attributesForRole(namesOnly bool) []string {
	switch {
	case n.isSecure():
		return []string{"AXTitleUIElement", "AXPlaceholderValue"}
	case n.is("AXScrollBar", "AXColumn"):
		return nil
	case n.grid != nil:
		return []string{"AXTitleUIElement", "AXHeader"}
	case n.is("AXWindow", "AXSheet"):
		return []string{"AXChildren", "AXDocument"}
	case n.is("AXScrollArea"):
		return []string{"AXChildren", "AXVerticalScrollBar", "AXHorizontalScrollBar"}
	case n.isSheetRow():
		return nil
	case n.is("AXRow"):
		return []string{"AXChildren", "AXDisclosing"}
	case namesOnly:
		return []string{"AXChildren", "AXValue"}
	}
	return []string{
		"AXChildren", "AXValue", "AXTitleUIElement", "AXPlaceholderValue", "AXURL", "AXMinValue", "AXMaxValue",
		"AXExpanded", "AXElementBusy", "AXRequired", "AXInvalid", "AXDOMIdentifier", "AXMenuItemMarkChar", "AXIsMultiSelectable",
	}
}

// readLabel asks for a value only once it knows that the label is no password field.
func (n *node) readLabel(ctx context.Context) error {
	caption := n.values.Element("AXTitleUIElement")
	if caption == nil {
		return nil
	}
	values, err := caption.Read(ctx, "AXRole", "AXTitle")
	n.label = values.Text("AXTitle")
	if values.Text("AXRole") == "AXStaticText" {
		values, err = caption.Read(ctx, "AXValue")
		n.label = cmp.Or(values.Text("AXValue"), n.label)
	}
	return unlessGone(err)
}

func (n *node) readAbilities(ctx context.Context) (err error) {
	switch {
	case n.isField(), n.isSheetCell(), n.is("AXSlider", "AXIncrementor"):
		n.writable, err = n.element.Settable(ctx, "AXValue")
	case n.is("AXTable", "AXOutline"):
		n.selects, err = n.element.Settable(ctx, "AXSelectedRows")
	case n.is("AXList"):
		n.selects, err = n.element.Settable(ctx, "AXSelectedChildren")
	}
	if err == nil && !n.is("AXStaticText", "AXScrollBar", "AXColumn", "AXWindow") {
		n.actions, err = n.element.Actions(ctx)
	}
	return err
}
