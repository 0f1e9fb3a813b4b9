package atspi

import (
	"context"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	maxDepth = 256
	// maxManaged bounds a container that makes its children on demand, and may claim billions.
	maxManaged = 50_000
)

// tree is what all the objects of one window share.
type tree struct {
	app     *app
	toolkit toolkit
	// A toolkit's coordinates become the screen's when scaled and then moved.
	scale, left, top int
	// loading marks a read that came too early. Firefox fetches names, text and
	// actions from a page when first asked for them, and has none meanwhile.
	loading bool
	// native is zero for a window that X11 does not list.
	native display.WindowID
	// frames are the app's windows at the time of the read.
	frames           []ref
	hasDefaultButton bool
}

// basics is what the cache knows about an object.
type basics struct {
	role              role
	states            stateSet
	ifaces            ifaceSet
	name, description string
}

// object is an accessible as its app reports it.
type object struct {
	ref
	basics
	details
	tree     *tree
	parent   *object
	children []*object
	// index is the position among the parent's children; in a grid it is the row.
	index int
	depth int
	// shift leads from its extents to where it is drawn. See measureShift.
	shift image.Point
	// page is the web document that holds the object, itself included.
	page *object
	// grid is set on a table whose rows are read on request, and table on its cells.
	grid  *platform.Grid
	table *object
	// heading names a cell's column.
	heading string
	column  int
	// cut is set when children were left unread.
	cut bool
	// isPopup marks a context menu, which its app does not count as a part of the window.
	isPopup bool
	// isShared marks an item of one that Qt describes as it is in another menu.
	isShared bool
}

func (o *object) child(target ref, index int) *object {
	return &object{ref: target, tree: o.tree, parent: o, index: index, depth: o.depth + 1, shift: o.shift, page: o.page, table: o.table, heading: o.heading}
}

// cached is one item of Cache.GetItems.
type cached struct {
	basics
	childCount int
	children   []ref
}

// walker reads objects: from the cache where it has them, else by pipelined calls.
type walker struct {
	*batch
	cache map[ref]*cached
	seen  map[ref]bool
	// fillsCache makes the walker fill the cache itself, because the app's own is not safe to ask. See fetchBasics.
	fillsCache bool
	// outline is what one call has told of the whole window. See readOutline.
	outline map[ref]*outlined
	// shallow leaves the children of the first object as they are.
	shallow bool
	// skipsMenus leaves menu bars empty.
	skipsMenus bool
	// probe is a control of a Firefox page: the first with a name, or else the last.
	// While it lacks its name or action, the page is still loading.
	probe  *object
	sheets []*object
}

func (s *tree) walker() *walker {
	return &walker{batch: s.app.batch(readTimeout), cache: map[ref]*cached{}, seen: map[ref]bool{}}
}

func (b *backend) Read(ctx context.Context, id string) (platform.Window, *platform.Element, error) {
	var w window
	var root *object
	var err error
	// A new app maps its window before it joins the bus, and a browser builds its tree when first asked.
	wait.Within(ctx, time.Second, pollInterval, func() bool {
		w, root, err = b.readOnce(ctx, id)
		return err != nil || !mayGrow(root, w.PID)
	})
	switch {
	case err != nil:
		return platform.Window{}, nil, err
	case root == nil || root.isBlankChromium():
		w.NoTree = noTree
		return w.Window, nil, nil
	}
	return w.Window, root.windowElement(), nil
}

// readOnce returns a nil root for a window whose app is not on the bus.
func (b *backend) readOnce(ctx context.Context, id string) (window, *object, error) {
	w, err := b.locate(ctx, id)
	if err != nil || w.frame == nil {
		return w, nil, err
	}
	root, err := readFrame(ctx, w)
	if err == nil {
		err = b.addContextMenus(ctx, w, root)
	}
	switch {
	case err != nil:
		return w, nil, w.frame.app.failure(err)
	case root.states.has(stateDefunct):
		return w, nil, noWindow(id)
	}
	return w, root, nil
}

// mayGrow reports whether a later read could find more. The root is nil while the app is off the bus.
func mayGrow(root *object, pid int) bool {
	if root == nil {
		return mayJoinBusLater(pid)
	}
	return root.tree.loading || root.isBlankChromium()
}

func (o *object) isBlankChromium() bool {
	return o.tree.toolkit == chromium && !o.hasNamedDescendant()
}

// isTextlessPage reports a shown page that has content, and not yet a name or a text for any of it.
func (o *object) isTextlessPage() bool {
	hasWords := func(inner *object) bool { return inner.name != "" || strings.Trim(inner.text, embedded) != "" }
	return o.page == o && o.states.has(stateShowing) && len(o.children) > 0 && o.find(hasWords) == nil
}

func (o *object) hasNamedDescendant() bool {
	return slices.ContainsFunc(o.children, func(child *object) bool { return child.name != "" || child.hasNamedDescendant() })
}

func readFrame(ctx context.Context, w window) (*object, error) {
	f := w.frame
	s := &tree{app: f.app, toolkit: f.toolkit, scale: 1, frames: w.siblings}
	if w.native != nil {
		s.native = w.native.ID
		s.scale = f.scaleTo(*w.Rect)
		if f.toolkit == gtk4 {
			// GTK 4 counts from the window's content, inside any border that it draws.
			s.left = w.Rect.X + (w.Rect.W-f.extents.W*s.scale)/2
			s.top = w.Rect.Y + (w.Rect.H-f.extents.H*s.scale)/2
		}
	}
	walk := s.walker()
	walk.skipsMenus = !platform.NeedsMenus(ctx)
	if f.toolkit == chromium {
		// Chromium takes these two calls as the sign of an assistive tool.
		walk.call(f.ref, "Accessible.GetAttributes", func(reply) {})
		walk.call(f.ref, "Accessible.GetRelationSet", func(reply) {})
	}
	root := &object{ref: f.ref, tree: s}
	walk.fillsCache = f.toolkit != gtk4 && f.toolkit != qt
	switch {
	case f.toolkit == gtk3 && !walk.skipsMenus:
		walk.readOutline(f.ref, func() { walk.visit(root) })
	case walk.fillsCache:
		walk.visit(root)
	default:
		walk.call(ref{f.owner, "/org/a11y/atspi/cache"}, "Cache.GetItems", func(r reply) {
			walk.cache = parseCache(r)
			walk.visit(root)
		})
	}
	err := walk.run(ctx)
	if err == nil {
		err = root.measureShift(ctx)
	}
	s.hasDefaultButton = root.find(func(o *object) bool { return o.states.has(stateIsDefault) }) != nil
	if walk.probe != nil {
		s.loading = walk.probe.name == "" || walk.probe.action == ""
	} else {
		s.loading = f.toolkit == gecko && root.find((*object).isTextlessPage) != nil
	}
	for _, sheet := range walk.sheets {
		if err == nil {
			err = sheet.findView(ctx)
		}
	}
	return root, err
}

func parseCache(r reply) map[ref]*cached {
	const self, parent, index, childCount, ifaces, name, roleNumber, description, states, fields = 0, 2, 3, 4, 5, 6, 7, 8, 9, 10
	// An older signature has nine fields; those apps are walked.
	items := slices.DeleteFunc(at[[][]any](r, 0), func(item []any) bool { return len(item) != fields })
	cache := make(map[ref]*cached, len(items))
	for _, item := range items {
		entry := &cached{childCount: int(at[int32](item, childCount)), basics: basics{
			role: role(at[uint32](item, roleNumber)), states: statesAt(item, states), ifaces: ifacesAt(item, ifaces),
			name: at[string](item, name), description: at[string](item, description),
		}}
		if entry.childCount > 0 && entry.childCount <= len(items) {
			entry.children = make([]ref, entry.childCount)
		}
		cache[refAt(item, self)] = entry
	}
	for _, item := range items {
		holder := cache[refAt(item, parent)]
		i := int(at[int32](item, index))
		switch {
		case holder == nil:
		case i >= 0 && i < len(holder.children) && holder.children[i].isNull():
			holder.children[i] = refAt(item, self)
		default:
			// The cache contradicts itself, so the parent will be asked for its children.
			holder.children = nil
		}
	}
	return cache
}

func (w *walker) visit(o *object) {
	w.seen[o.ref] = true
	if entry := w.cache[o.ref]; entry != nil {
		o.basics = entry.basics
		w.expand(o)
		return
	}
	if w.fillsCache {
		w.fetchBasics(o)
		return
	}
	pending := 4
	then := func(store func(reply)) func(reply) {
		return func(r reply) {
			store(r)
			pending--
			if pending == 0 && !o.states.has(stateDefunct) {
				w.expand(o)
			}
		}
	}
	w.call(o.ref, "Accessible.GetRole", then(func(r reply) { o.role = role(at[uint32](r, 0)) }))
	w.call(o.ref, "Accessible.GetState", then(func(r reply) { o.states = statesAt(r, 0) }))
	w.call(o.ref, "Accessible.GetInterfaces", then(func(r reply) { o.ifaces = ifacesAt(r, 0) }))
	w.get(o.ref, "Accessible.Name", then(into(&o.name)))
}

// expand reads the rest of an object whose core is known, and its children.
func (w *walker) expand(o *object) {
	if o.role == roleDocumentWeb {
		o.page = o
	}
	w.readDetails(o)
	entry := w.cache[o.ref]
	switch {
	case w.shallow || o.role == rolePassword, w.skipsMenus && o.role.aria() == "menubar":
	case o.depth >= maxDepth:
		w.get(o.ref, "Accessible.ChildCount", func(r reply) { o.cut = at[int32](r, 0) > 0 })
	case o.ifaces.has(ifaceTable) && o.page == nil:
		w.readGrid(o)
	case entry != nil && entry.childCount == 0 && !o.states.has(stateManagesDescendants):
	case entry != nil && o.tree.toolkit != gtk4 && len(entry.children) > 0 && !slices.ContainsFunc(entry.children, ref.isNull):
		w.addChildren(o, entry.children)
	case o.states.has(stateManagesDescendants):
		w.get(o.ref, "Accessible.ChildCount", func(r reply) {
			o.cut = at[int32](r, 0) > maxManaged
			if !o.cut {
				w.askChildren(o)
			}
		})
	default:
		w.askChildren(o)
	}
}

func (w *walker) askChildren(o *object) {
	w.call(o.ref, "Accessible.GetChildren", func(r reply) { w.addChildren(o, refsAt(r, 0)) })
}

func (w *walker) addChildren(o *object, children []ref) {
	for i, target := range children {
		w.addChild(o, target, i)
	}
}

func (w *walker) addChild(o *object, target ref, index int) {
	if !target.isNull() && !w.seen[target] {
		child := o.child(target, index)
		o.children = append(o.children, child)
		w.visit(child)
	}
}

func (b *backend) Reread(ctx context.Context, element *platform.Element) (*platform.Element, error) {
	old := objectOf(element)
	fresh, err := old.reread(ctx)
	if err != nil {
		return nil, err
	}
	if element.Role == surface.RoleRow && old.table != nil {
		return rowElement([]*object{fresh}, element.Rect), nil
	}
	now := fresh.element()
	if element.Role == "tablist" && now.Role != element.Role {
		// separatePages has put the tab list inside a new element.
		now = now.Children[0]
	}
	if now.Can.Has(platform.Scroll) {
		now.Offset, err = fresh.offset(ctx)
	}
	return now, err
}

func objectOf(element *platform.Element) *object { return element.Native.(*object) }

func (o *object) reread(ctx context.Context) (*object, error) {
	fresh := *o
	fresh.details = details{}
	walk := o.tree.walker()
	// A combobox's value is in its children.
	walk.shallow = o.role != roleComboBox
	if !walk.shallow {
		fresh.children = nil
	}
	if o.role == rolePageTab && o.tree.toolkit == qt {
		fresh.parent = new(*o.parent)
		walk.get(o.parent.ref, "Accessible.Name", into(&fresh.parent.name))
	}
	walk.visit(&fresh)
	if o.keepsCursor() {
		// Qt also says where a row is that has scrolled away.
		walk.readExtents(&fresh)
	}
	if err := walk.run(ctx); err != nil {
		return nil, o.tree.app.failure(err)
	}
	if fresh.states.has(stateDefunct) || fresh.role != o.role {
		return nil, gone()
	}
	return &fresh, nil
}

func gone() *surface.Error {
	return surface.Errorf(surface.StaleRef, "the target is gone").Suggest("Take a new snapshot and use its refs.")
}
