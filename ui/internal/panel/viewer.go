package panel

import (
	"cmp"
	"context"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/reader"
	"github.com/action-tui/action/ui/internal/recipes"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/widget"
)

const (
	// followDelay keeps a cursor that is passing over surfaces from reading each one.
	followDelay = 25 * time.Millisecond
	// afterimage is how long the last surface stays up in place of a flash of "Reading…".
	afterimage = 200 * time.Millisecond
	// RecipeMark stands before what recipes have named.
	RecipeMark = "◆"
)

// The messages for the viewer alone.
type (
	// Select puts the cursor on a node of the view. With none, a terminal follows its output.
	Select struct {
		message
		Node *surface.Node
	}
	// Seek selects a node of another view of the surface, now or once it has been read.
	// With no Pin, the cursor goes to where it starts.
	Seek struct {
		message
		Pin *engine.Pin
	}
	// ToggleWrap shows a terminal's rows whole, or wraps them again.
	ToggleWrap struct{ message }
	// SetRecipes replaces what recipes say about a view, if that is still shown.
	SetRecipes struct {
		message
		View    *engine.View
		Matches recipes.Matches
	}
)

// ToViewer sends a message to the viewer, whichever panel is active.
func ToViewer(msg Message) action.Action { return To{Panel: scene.Viewer, Message: msg} }

// content is a view made ready to draw: a tree or a screen.
type content interface {
	// arrange applies the viewer's filter and folds, and returns the best match.
	arrange(v *Viewer) *surface.Node
	// start is what is selected at first.
	start() *surface.Node
	// step and side return the node that a move from the selection reaches.
	step(v *Viewer, by int) *surface.Node
	side(v *Viewer, by int) (to *surface.Node, moved bool)
	// reveal unfolds what hides a node, and returns the nearest node that has a row.
	reveal(v *Viewer, node *surface.Node) *surface.Node
	draw(v *Viewer, s scene.Scene, area widget.Area, focused bool)
}

// reading is a report of the surface with all that is slow to work out, which is done off the loop.
type reading struct {
	scene.Reading
	content content
	// page is nil unless the view has a document.
	page *reader.Page
	// grid is nil unless the view has a sheet.
	grid    *grid
	recipes recipes.Matches
}

func (v *Viewer) prepare(view *engine.View, err error) *reading {
	r := &reading{Reading: scene.Reading{View: view, Err: err}, page: v.pages.layOut(view)}
	switch {
	case err != nil:
	case view.Screen != nil:
		r.content = newScreen(view)
	default:
		r.content = newTree(view)
		r.grid = newGrid(view, v.sought)
	}
	return r
}

// Viewer is panel 2: one surface, followed live. Another surface gets another Viewer.
type Viewer struct {
	scene.Shown
	filter
	content content
	// content is one of these two, if the view has a sheet. sought is the cell that it was asked to show.
	tree   content
	grid   *grid
	sought string
	next   *reading
	stop   func()
	// previous is drawn until there is something to show.
	previous *Viewer

	list widget.List
	// seeking is set until a pin from another view has been looked for in this one.
	seeking bool
	folds   map[string]bool
	// unwrapped shows a terminal's rows whole, from the column pan.
	unwrapped bool
	pan       int

	pages *pages
	text  *reader.Reader

	// env and ctx are set once there is a surface. ctx ends with the viewer.
	env *scene.Env
	ctx context.Context
	// place is nil unless a terminal's history is shown.
	place        *place
	search       search
	scrolling    scrolling
	cancelTrip   func()
	readingAhead bool
	// opening is the last click, while it may yet open a panel.
	opening *opening
	// wanted is a line to go to once the terminal has been read.
	wanted *scene.ShowLine
}

// NewViewer returns a viewer with no surface.
func NewViewer() *Viewer { return newViewer(newPages()) }

func newViewer(shared *pages) *Viewer {
	return &Viewer{filter: newFilter(), stop: func() {}, cancelTrip: func() {}, folds: map[string]bool{}, pages: shared, text: reader.New(shared.memory)}
}

// Follow stops the viewer, and returns the one for another surface with the work that feeds it.
func (v *Viewer) Follow(env *scene.Env, s surface.Surface, seek *surface.Seek) (*Viewer, action.Action) {
	v.stop()
	next := newViewer(v.pages)
	next.Surface = s
	if seek != nil {
		next.sought = seek.Exact
	}
	if !next.Exists() {
		return next, nil
	}
	ctx, stop := context.WithCancel(env.Ctx)
	next.stop = stop
	next.env = env
	next.ctx = ctx
	next.previous = cmp.Or(v.previous, v)
	follow := func(post func(action.Action)) {
		if !wait.Sleep(ctx, followDelay) {
			return
		}
		env.Engine.Follow(ctx, s.ID, surface.ObserveOptions{Colour: true, Request: true, Document: true, Seek: seek}, func(view *engine.View, err error) {
			r := next.prepare(view, err)
			if err == nil {
				r.recipes = env.Recipes.Match(view)
			}
			post(action.Change(func() { next.report(r) }))
		})
	}
	return next, action.Batch{action.Stream{Ctx: ctx, Work: follow}, action.After(ctx, afterimage, action.Change(func() { next.previous = nil }))}
}

// Report gives the viewer a view that was read already.
func (v *Viewer) Report(view *engine.View) { v.report(v.prepare(view, nil)) }

func (v *Viewer) report(r *reading) {
	v.next = r
	v.Next = &r.Reading
}

// CatchUp shows the last report, and keeps the cursor with its node.
func (v *Viewer) CatchUp(s scene.Scene) action.Action {
	if v.next != nil {
		v.show(v.next)
	}
	// Typing and a prompt's card are about the live screen.
	if v.place != nil && (s.Mode.TypingInto != "" || s.ShowsCard()) {
		v.FollowOutput()
	}
	if line := v.wanted; line != nil && v.IsTerminal() {
		v.wanted = nil
		return v.showLine(*line)
	}
	return nil
}

func (v *Viewer) show(r *reading) {
	if r.Err != nil || r.View.Screen == nil || v.View != nil && r.View.Surface.Instance != v.View.Surface.Instance {
		v.FollowOutput()
	}
	old := v.Shown
	v.next = nil
	v.previous = nil
	v.tree = r.content
	v.grid = r.grid
	v.content = r.content
	if r.Err != nil {
		v.Shown = scene.Shown{Surface: old.Surface, Pin: old.Pin, Failure: surface.AsError(r.Err)}
		return
	}
	v.Shown = scene.Shown{Surface: old.Surface, Pin: old.Pin, View: r.View, Recipes: r.recipes, Wording: target.Wording(r.View)}
	v.Travelling = old.Travelling
	v.pickContent()
	if r.page != nil {
		v.showPage(r.page, old)
	}
	if v.AsText {
		return
	}
	v.content.arrange(v)
	switch {
	case v.place != nil:
		v.Past = old.Past
		v.Lines = old.Lines
		v.Selected = old.Selected
	case v.seeking:
		v.seek(v.Pin)
	case v.Pin == nil:
		v.choose(v.content.start())
	default:
		found := v.track(old)
		// A line that has scrolled away is forgotten, and the screen follows the output again.
		if found != nil || v.IsTerminal() {
			v.choose(found)
		}
	}
	v.followPanel()
}

// track returns the node that was selected in an earlier view, or nil.
func (v *Viewer) track(old scene.Shown) *surface.Node {
	found, _ := v.View.Track(v.Pin)
	if found == nil && old.Selected != nil {
		return renamed(old.View, old.Selected, v.View)
	}
	return found
}

// renamed finds the very same element in the same row or group, as when Play has become Pause.
// A field that has the page's focus and shows suggestions is also the same, though they change the words around it.
func renamed(old *engine.View, was *surface.Node, view *engine.View) *surface.Node {
	if was.Handle == "" || old.Screen != nil || old.Surface.Instance != view.Surface.Instance {
		return nil
	}
	for node := range view.Tree.All() {
		if node.Handle != was.Handle {
			continue
		}
		if node.Takes(surface.Fill) && node.Is(surface.StateFocused) && node.Name == was.Name && node.Is(surface.StateExpanded) {
			return node
		}
		if node.Role == was.Role && node.Name != was.Name && view.Pick(node).Within() == old.Pick(was).Within() {
			return node
		}
	}
	return nil
}

// visible is the content that is drawn.
func (v *Viewer) visible() content {
	if v.place != nil {
		return v.place.window
	}
	return v.content
}

func (v *Viewer) choose(node *surface.Node) {
	if v.place != nil && node != nil {
		if at, found := v.place.window.positionOf(node); found {
			v.place.cursor = at
			v.place.block = ""
			v.Selected = node
			v.publish()
		}
		return
	}
	if v.place != nil {
		v.FollowOutput()
	}
	v.Selected = node
	v.Pin = nil
	v.seeking = false
	if node != nil {
		v.Pin = v.View.Pin(node)
	}
}

func (v *Viewer) seek(pin *engine.Pin) {
	v.FollowOutput()
	v.endSearch()
	v.Pin = pin
	v.Selected = nil
	v.seeking = v.View == nil
	if v.seeking {
		return
	}
	v.query.Set("")
	v.text.EndSearch()
	node, err := v.View.Track(pin)
	if err == nil {
		v.makeRoomFor(node)
	}
	v.content.arrange(v)
	switch {
	case err != nil:
	case v.AsText:
		v.text.Select(node)
		v.takeSelection()
	default:
		v.choose(v.content.reveal(v, node))
	}
}

// Update implements Panel.
func (v *Viewer) Update(s scene.Scene, msg Message) action.Action {
	if _, isNews := msg.(SetRecipes); !isNews {
		// The person has moved on.
		v.opening = nil
	}
	if v.AsText {
		if next, isTaken := v.updatePage(s, msg); isTaken {
			return next
		}
	}
	if v.IsTerminal() {
		if next, isTaken := v.updateTerminal(msg); isTaken {
			return next
		}
	}
	if next := v.leaveGrid(msg); next != nil {
		return next
	}
	if v.edit(msg) && v.View != nil {
		v.refilter()
	}
	switch msg := msg.(type) {
	case Move:
		if v.View != nil {
			v.choose(v.content.step(v, msg.By))
		}
	case Left:
		if !v.side(-1) {
			return scene.Focus{Panel: scene.Surfaces}
		}
	case Right:
		v.side(1)
	case NextTarget:
		if t, isTree := v.content.(*tree); isTree && v.Selected != nil {
			v.choose(t.nextControl(v, msg.By))
		}
	case ToggleTree:
		return v.toggleTree()
	case Back:
		if s.Browsing && v.Surface.Kind == surface.KindPage {
			return nil
		}
		if !v.IsTerminal() || v.Selected == nil {
			return scene.Focus{Panel: scene.Surfaces}
		}
		v.choose(nil)
	case Open:
		return listActions
	case Copy:
		return copySelection(msg)
	case Select:
		v.choose(msg.Node)
	case Seek:
		if msg.Pin != nil {
			v.seek(msg.Pin)
		} else if v.View != nil && !v.AsText {
			v.choose(v.content.start())
		}
	case GoToLine:
		v.wanted = &msg.Line
	case ToggleWrap:
		v.unwrapped = !v.unwrapped
	case SetRecipes:
		if msg.View == v.View {
			v.Recipes = msg.Matches
		}
	}
	return nil
}

func (v *Viewer) side(by int) bool {
	if v.View == nil {
		return false
	}
	node, moved := v.visible().side(v, by)
	if moved {
		v.choose(node)
	}
	return moved
}

func (v *Viewer) refilter() {
	if best := v.content.arrange(v); v.filtered() {
		v.choose(best)
	} else if v.Selected != nil {
		v.choose(v.content.reveal(v, v.Selected))
	}
}
