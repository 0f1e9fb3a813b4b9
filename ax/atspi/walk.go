package atspi

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/surface"
)

const (
	maxDepth = 256
	// maxManaged bounds a container that makes its children on demand, and may claim billions.
	maxManaged = 50_000
)

// scene is what the objects of one window share.
type scene struct {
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

// core is what the cache knows about an object.
type core struct {
	role              role
	states            stateSet
	faces             faceSet
	name, description string
}

// object is an accessible as its app reports it.
type object struct {
	ref
	core
	details
	scene    *scene
	parent   *object
	children []*object
	// index is the position among the parent's children; in a grid it is the row.
	index int
	depth int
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
}

func (o *object) child(target ref, index int) *object {
	return &object{ref: target, scene: o.scene, parent: o, index: index, depth: o.depth + 1, page: o.page, table: o.table, heading: o.heading}
}

// cached is one item of Cache.GetItems.
type cached struct {
	core
	childCount int
	children   []ref
}

// walker reads objects: from the cache where it has them, else by pipelined calls.
type walker struct {
	*batch
	cache map[ref]*cached
	seen  map[ref]bool
	// surveys fills the cache an object at a time, in place of the app's own.
	surveys bool
	// shallow leaves the children of the first object as they are.
	shallow bool
	// witness is the first control of a Firefox page that has a name, or else its last. It is sure to have an action.
	witness *object
	sheets  []*object
}

func (s *scene) walker() *walker {
	return &walker{batch: s.app.batch(readPatience), cache: map[ref]*cached{}, seen: map[ref]bool{}}
}

func (b *backend) Read(ctx context.Context, id string) (platform.Window, *platform.Element, error) {
	// A new app maps its window before it joins the bus, and a browser builds its tree when first asked.
	for deadline := time.Now().Add(time.Second); ; {
		w, err := b.locate(ctx, id)
		if err != nil {
			return platform.Window{}, nil, err
		}
		var root *object
		if w.frame != nil {
			root, err = readFrame(ctx, w)
			if err != nil {
				return platform.Window{}, nil, w.frame.app.failure(err)
			}
			if root.states.has(stateDefunct) {
				return platform.Window{}, nil, noWindow(id)
			}
		}
		if mayGrow(root, w.PID) && time.Now().Before(deadline) && pause(ctx) {
			continue
		}
		if root == nil || root.isBlankChromium() {
			w.NoTree = noTree
			return w.Window, nil, nil
		}
		return w.Window, root.windowElement(), nil
	}
}

// mayGrow reports whether a later read could find more. The root is nil while the app is off the bus.
func mayGrow(root *object, pid int) bool {
	if root == nil {
		return mayYetJoin(pid)
	}
	return root.scene.loading || root.isBlankChromium()
}

func (o *object) isBlankChromium() bool {
	return o.scene.toolkit == chromium && !o.saysAnything()
}

// isWordlessPage reports a shown page that has content, and not yet a name or a text for any of it.
func (o *object) isWordlessPage() bool {
	hasWords := func(inner *object) bool { return inner.name != "" || strings.Trim(inner.text, embedded) != "" }
	return o.page == o && o.states.has(stateShowing) && len(o.children) > 0 && o.find(hasWords) == nil
}

func (o *object) saysAnything() bool {
	return slices.ContainsFunc(o.children, func(child *object) bool { return child.name != "" || child.saysAnything() })
}

func readFrame(ctx context.Context, w window) (*object, error) {
	f := w.frame
	s := &scene{app: f.app, toolkit: f.toolkit, scale: 1, frames: w.siblings}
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
	if f.toolkit == chromium {
		// Chromium takes these two calls as the sign of an assistive tool.
		walk.call(f.ref, "Accessible.GetAttributes", func(reply) {})
		walk.call(f.ref, "Accessible.GetRelationSet", func(reply) {})
	}
	root := &object{ref: f.ref, scene: s}
	walk.surveys = f.toolkit != gtk4 && f.toolkit != qt
	if walk.surveys {
		walk.visit(root)
	} else {
		walk.call(ref{f.owner, "/org/a11y/atspi/cache"}, "Cache.GetItems", func(r reply) {
			walk.cache = parseCache(r)
			walk.visit(root)
		})
	}
	err := walk.run(ctx)
	s.hasDefaultButton = root.find(func(o *object) bool { return o.states.has(stateIsDefault) }) != nil
	if walk.witness != nil {
		s.loading = walk.witness.name == "" || walk.witness.action == ""
	} else {
		s.loading = f.toolkit == gecko && root.find((*object).isWordlessPage) != nil
	}
	for _, sheet := range walk.sheets {
		if err == nil {
			err = sheet.findView(ctx)
		}
	}
	return root, err
}

func parseCache(r reply) map[ref]*cached {
	const self, parent, index, childCount, faces, name, roleNumber, description, states, fields = 0, 2, 3, 4, 5, 6, 7, 8, 9, 10
	// An older signature has nine fields; those apps are walked.
	items := slices.DeleteFunc(at[[][]any](r, 0), func(item []any) bool { return len(item) != fields })
	cache := make(map[ref]*cached, len(items))
	for _, item := range items {
		entry := &cached{childCount: int(at[int32](item, childCount)), core: core{
			role: role(at[uint32](item, roleNumber)), states: statesAt(item, states), faces: facesAt(item, faces),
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
			// The children contradict their parent, who is asked instead.
			holder.children = nil
		}
	}
	return cache
}

func (w *walker) visit(o *object) {
	w.seen[o.ref] = true
	if entry := w.cache[o.ref]; entry != nil {
		o.core = entry.core
		w.expand(o)
		return
	}
	if w.surveys {
		w.survey(o)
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
	w.call(o.ref, "Accessible.GetInterfaces", then(func(r reply) { o.faces = facesAt(r, 0) }))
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
	case w.shallow || o.role == rolePassword:
	case o.depth >= maxDepth:
		w.get(o.ref, "Accessible.ChildCount", func(r reply) { o.cut = at[int32](r, 0) > 0 })
	case o.faces.has(faceTable) && o.page == nil:
		w.readGrid(o)
	case entry != nil && entry.childCount == 0 && !o.states.has(stateManagesDescendants):
	case entry != nil && o.scene.toolkit != gtk4 && len(entry.children) > 0 && !slices.ContainsFunc(entry.children, ref.isNull):
		w.adopt(o, entry.children)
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
	w.call(o.ref, "Accessible.GetChildren", func(r reply) { w.adopt(o, refsAt(r, 0)) })
}

func (w *walker) adopt(o *object, children []ref) {
	for i, target := range children {
		w.adoptAt(o, target, i)
	}
}

func (w *walker) adoptAt(o *object, target ref, index int) {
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
		// It comes wrapped up with its pages.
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
	walk := o.scene.walker()
	// A combobox's value is in its children.
	walk.shallow = o.role != roleComboBox
	if !walk.shallow {
		fresh.children = nil
	}
	if o.role == rolePageTab && o.scene.toolkit == qt {
		fresh.parent = new(*o.parent)
		walk.get(o.parent.ref, "Accessible.Name", into(&fresh.parent.name))
	}
	walk.visit(&fresh)
	if err := walk.run(ctx); err != nil {
		return nil, o.scene.app.failure(err)
	}
	if fresh.states.has(stateDefunct) || fresh.role != o.role {
		return nil, gone()
	}
	return &fresh, nil
}

func gone() *surface.Error {
	return surface.Errorf(surface.StaleRef, "the target is gone").Suggest("Take a new snapshot and use its refs.")
}
