package ui

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

const (
	// settle keeps a cursor that is passing over surfaces from reading each one.
	settle = 25 * time.Millisecond
	// afterimage is how long the last surface stays up in place of a flash of "Reading…".
	afterimage = 200 * time.Millisecond
)

// document is a view made ready to draw, which happens off the loop.
type document struct {
	view *engine.View
	content
	taught taught
}

// content is a tree or a screen.
type content interface {
	// arrange applies the viewer's filter and folds, and returns the best match.
	arrange(v *viewer) *surface.Node
	// start is what is selected at first.
	start() *surface.Node
	// step and side return the node that a move from the selection reaches.
	step(v *viewer, by int) *surface.Node
	side(v *viewer, by int) (to *surface.Node, moved bool)
	// reveal unfolds what hides a node, and returns the nearest node that has a row.
	reveal(v *viewer, node *surface.Node) *surface.Node
	draw(v *viewer, f *frame, area canvas.Canvas, focused bool)
}

func newDocument(view *engine.View) *document {
	if view.Screen != nil {
		return &document{view: view, content: newScreen(view)}
	}
	return &document{view: view, content: newTree(view)}
}

// sight is one report of a followed surface.
type sight struct {
	*document
	err error
}

// viewer is panel 2: one surface, followed live.
type viewer struct {
	c       *cockpit
	surface surface.Surface
	listed  bool
	stop    func()
	// previous is drawn until there is something to show.
	previous *viewer

	// latest waits while the picture is held still.
	latest *sight
	*document
	failure *surface.Error
	// wording is the prompt that the document shows, and askedAt is since when.
	wording string
	askedAt time.Time

	// pin outlives selected, so the cursor returns to a node that comes back.
	pin      *engine.Pin
	selected *surface.Node
	// seeking is set until a pin from another view has been looked for in this one.
	seeking bool
	query   field
	folds   map[string]bool
	// unwrapped shows a terminal's rows whole, from the column pan.
	unwrapped bool
	pan       int
	scroller
}

// show points the viewer at a surface. Seek names what paging must not leave out.
func (c *cockpit) show(s surface.Surface, seek *surface.Seek) {
	old := c.viewer
	if old.surface.ID == s.ID && seek == nil {
		return
	}
	old.stop()
	ctx, stop := context.WithCancel(c.ctx)
	v := &viewer{c: c, surface: s, stop: stop, folds: map[string]bool{}, previous: cmp.Or(old.previous, old)}
	if c.viewer = v; !v.real() {
		v.previous = nil
		return
	}
	c.after(ctx, afterimage, func() { v.previous = nil })
	c.background(ctx, func(post func(reply)) {
		if !wait.Sleep(ctx, settle) {
			return
		}
		c.engine.Follow(ctx, s.ID, surface.ObserveOptions{Colour: true, Seek: seek}, func(view *engine.View, err error) {
			seen := &sight{err: err}
			if err == nil {
				seen.document = newDocument(view)
				seen.taught = c.teacher.teach(view, false)
			}
			post(func() { v.latest = seen })
		})
	})
}

func (v *viewer) real() bool { return v.surface.ID != "" && v.surface.Kind != missingChannel }

func (v *viewer) loading() bool {
	return v.real() && v.document == nil && v.failure == nil && v.surface.Problem == ""
}

func (v *viewer) isScreen() bool { return v.document != nil && v.view.Screen != nil }

func (v *viewer) catchUp() {
	seen := v.latest
	if seen == nil {
		return
	}
	v.latest, v.previous = nil, nil
	if seen.err != nil {
		v.document, v.selected, v.failure, v.wording = nil, nil, surface.AsError(seen.err), ""
		return
	}
	if wording := wordingOf(seen.view); wording != v.wording {
		v.wording, v.askedAt = wording, time.Now()
		v.c.bell.viewed(seen.view.Surface, wording)
	}
	old, was := v.document, v.selected
	v.document, v.failure = seen.document, nil
	v.arrange(v)
	switch {
	case v.seeking:
		v.seek(v.pin)
	case v.pin == nil:
		v.choose(v.start())
	default:
		v.selected, _ = v.view.Track(v.pin)
		if v.selected == nil && was != nil {
			v.selected = renamed(old.view, was, v.view)
		}
		// A line that has scrolled away is forgotten, and the screen follows the output again.
		if v.selected != nil || v.isScreen() {
			v.choose(v.selected)
		}
	}
}

// renamed finds the very same element in the same row or group, as when Play has become Pause.
func renamed(old *engine.View, was *surface.Node, view *engine.View) *surface.Node {
	if was.Handle == "" || old.Screen != nil || old.Surface.Instance != view.Surface.Instance {
		return nil
	}
	for node := range view.Tree.All() {
		if node.Handle == was.Handle && node.Role == was.Role && node.Name != was.Name && view.Pick(node).Within() == old.Pick(was).Within() {
			return node
		}
	}
	return nil
}

func (v *viewer) choose(node *surface.Node) {
	v.selected, v.pin, v.seeking = node, nil, false
	if node != nil {
		v.pin = v.view.Pin(node)
	}
}

// seek selects a node of another view of this surface, now or once it has been read.
func (v *viewer) seek(pin *engine.Pin) {
	v.pin, v.selected, v.seeking = pin, nil, v.document == nil
	if v.seeking {
		return
	}
	v.query.set("")
	v.arrange(v)
	if node, err := v.view.Track(pin); err == nil {
		v.choose(v.reveal(v, node))
	}
}

func (v *viewer) move(by int) {
	if v.document != nil {
		v.choose(v.step(v, by))
	}
}

func (v *viewer) side(by int) bool {
	if v.document == nil {
		return false
	}
	node, moved := v.content.side(v, by)
	if moved {
		v.choose(node)
	}
	return moved
}

func (v *viewer) filter() *field { return &v.query }

func (v *viewer) refilter() {
	if v.document == nil {
		return
	}
	if best := v.arrange(v); v.query.String() != "" {
		v.choose(best)
	} else if v.selected != nil {
		v.choose(v.reveal(v, v.selected))
	}
}

// current is the surface as the viewer last saw it, which is newer than the list.
func (v *viewer) current() surface.Surface {
	if v.document != nil {
		return v.view.Surface
	}
	s := v.surface
	if dialog := v.dialog(); dialog != nil {
		s.Status, s.Question = surface.StatusWaiting, dialogWords(dialog)
	}
	return s
}

// dialog returns the one that keeps a page from being read.
func (v *viewer) dialog() *surface.Dialog {
	if v.failure == nil {
		return nil
	}
	return v.failure.Dialog()
}

func (v *viewer) heading() (string, line) {
	title := cmp.Or(surfaceName(v.current()), "Surface")
	switch {
	case v.document == nil && v.previous != nil:
		_, note := v.previous.heading()
		return title, note
	case v.document == nil:
		return title, nil
	case v.c.paused:
		return title, text(faint, string(v.view.Source))
	default:
		return title, text(faint, string(v.view.Source)+" · live")
	}
}

func (v *viewer) tips() []tip {
	c := v.c
	open, hints := c.tip("open", "actions"), c.tip("hints", "hints")
	var tips []tip
	switch {
	case v.dialog() != nil:
		tips = []tip{c.tip("answer", "answer"), c.tip("back", "back")}
	case v.document == nil:
	case v.selected != nil && (v.selected.Role == surface.RolePath || v.selected.Role == surface.RoleURL && c.openURL != nil):
		tips = []tip{c.tip("open-link", "open"), c.tip("copy", "copy"), c.tip("paste", "paste"), hints, c.tip("back", "back")}
	case v.isScreen() && v.selected == nil:
		tips = []tip{c.tip("type", "type"), hints, c.tip("back", "back"), c.tip("run", "run"), open}
	case v.selected != nil && v.selected.Takes(surface.Fill):
		tips = []tip{c.tip("type", "edit"), open, hints, c.tip("back", "back")}
	case v.selected != nil && len(v.selected.Actions) == 0:
		tips = []tip{c.tip("copy", "copy"), c.tip("paste", "paste"), open, hints, c.tip("back", "back")}
	default:
		tips = []tip{open, hints, c.tip("back", "back")}
	}
	if len(tips) == 0 {
		return []tip{c.tip("back", "back"), c.tip("find", "find")}
	}
	if v.document != nil && v.taught.any() {
		tips = slices.Insert(tips, 1, c.tip("recipes", "recipe"))
	}
	if v.wording != "" {
		tips = append([]tip{c.tip("answer", "answer")}, tips...)
	}
	if v.isScreen() {
		tips = append(tips, c.tip("wrap", "wrap"))
	}
	return append(tips, c.tip("find", "find"), c.tip("capture", "capture"), c.tip("filter", "filter"), c.tip("go-there", "go there"))
}

func (v *viewer) draw(f *frame, area canvas.Canvas, focused bool) {
	gap, missing := v.c.surfaces.gap(v.surface.ID)
	switch {
	case missing:
		explain(area, gap.Reason, gap.Suggestion)
	case !v.real() && len(v.c.surfaces.query.runes) > 0:
		explain(area, "No surface matches the filter", "")
	case !v.real() && v.c.surfaces.starting():
		explain(area, "Looking for surfaces…", "")
	case !v.real():
		explain(area, "No surface to show", "`action-tui doctor` tests each channel, and `action-tui demo` opens sample panes.")
	case v.dialog() != nil:
		explain(area, dialogWords(v.dialog()), "The page waits for an answer.")
	case v.failure != nil:
		explain(area, v.failure.Message, cmp.Or(advice(v.failure), "It shows here as soon as it can be read."))
	case v.document == nil && v.surface.Problem != "":
		explain(area, v.surface.Problem, "It shows here as soon as it answers.")
	case v.document == nil && v.previous != nil && v.previous.document != nil:
		v.previous.draw(&frame{}, area, false)
	case v.document == nil && v.previous == nil:
		explain(area, "Reading…", "")
	case v.document != nil:
		rest := area
		if v.showsCard() {
			rest = v.drawCard(f, area)
		}
		if rest.H > 0 {
			v.content.draw(v, f, v.drawBanner(rest), focused)
		}
		if v.surface.Problem != "" {
			area.Restyle(fade)
		}
	}
}

// drawBanner shows what is worth knowing before acting, and returns the rest of the area.
func (v *viewer) drawBanner(area canvas.Canvas) canvas.Canvas {
	const longest = 3
	var lines []line
	add := func(mark string, style *canvas.Style, words string) {
		if words != "" {
			lines = append(lines, canvas.Spaced(text(caution, mark), text(style, words)).Wrap(area.W-2)...)
		}
	}
	s := v.view.Surface
	add("!", strong, v.surface.Problem)
	if !v.isScreen() && !v.showsCard() {
		add("●", strong, s.Question)
	}
	add("!", strong, strings.Join(s.ConditionTexts(), ", "))
	add("…", faint, v.view.Partial)
	lines = append(lines, v.taught.banner(area.W-2)...)
	banner, rest := area.SplitTop(min(len(lines), longest, area.H/3))
	banner.Inset(1, 1).PutLines(lines)
	return rest
}

// spot makes a drawn node clickable, and hintable at label if it is a target.
func (v *viewer) spot(f *frame, area, label canvas.Canvas, node *surface.Node) {
	f.onClick(area, v.c.clicked(viewerPanel, node == v.selected, func() { v.choose(node) }))
	if node.IsTarget() {
		f.onHint(label, node, func() { v.c.active = viewerPanel; v.choose(node) })
	}
}
