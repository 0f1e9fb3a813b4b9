package ui

import (
	"context"
	"image"
	"os"
	"sync"
	"time"

	"github.com/charmbracelet/colorprofile"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

type panelID int

const (
	surfacesPanel panelID = iota
	viewerPanel
	detailsPanel
	activityPanel
	panelCount
)

// panel is one of the cockpit's four parts.
type panel interface {
	heading() (title string, note line)
	draw(f *frame, area canvas.Canvas, focused bool)
	move(by int)
	// filter is the panel's query, and refilter applies a change to it.
	filter() *field
	refilter()
	tips() []tip
}

// mode takes the keyboard from the panels for a while.
type mode interface {
	// input is as for app.
	input(in input) bool
	// draw goes over the panels.
	draw(f *frame, area canvas.Canvas)
	tips() []tip
}

// A mode that is a mover takes the wheel.
type mover interface{ move(by int) }

type cockpit struct {
	loop
	engine   *engine.Engine
	session  string
	readOnly bool
	keys     *keymap
	home     string
	// commandFlags go into every equivalent command.
	commandFlags []string
	first        *engine.View
	openURL      func(context.Context, string) (surface.Surface, error)

	surfaces  surfaceList
	fitter    fitter
	viewer    *viewer
	details   details
	activity  activity
	bell      bell
	stray     stray
	outside   outside
	spotlight spotlight
	thumbnail thumbnail
	teacher   teacher
	recording *recording
	outbox    map[string][]*job
	// capturing counts the pictures and recipes under way, and runs are the commands.
	capturing int
	runs      sync.WaitGroup
	unsent    unsent
	// history is the commands that were run, newest last.
	history []string

	active panelID
	// areas are where the panels were last drawn; a hidden one has none.
	areas          [panelCount]canvas.Canvas
	mode           mode
	notice         *notice
	zoomed, paused bool
	leaving        bool
}

func newCockpit(options Options, keys *keymap, first *engine.View) *cockpit {
	c := &cockpit{
		engine: options.Engine, session: options.Session, readOnly: options.ReadOnly, keys: keys, first: first,
		outbox: map[string][]*job{}, fitter: fitter{tell: options.Fit}, commandFlags: options.CommandFlags, openURL: options.OpenURL,
		spotlight: spotlight{outline: options.Outline}, thumbnail: thumbnail{enabled: options.Thumbnails && colours() >= colorprofile.ANSI256},
	}
	c.home, _ = os.UserHomeDir()
	c.teacher.library, c.teacher.packs = options.Recipes, options.Packs
	c.app, c.surfaces.c, c.details.c, c.activity.c, c.outside.c = c, c, c, c, c
	c.bell = bell{c: c, heard: map[string]bool{}, answered: map[string]string{}}
	c.viewer = &viewer{c: c, stop: func() {}}
	return c
}

func (c *cockpit) begin() {
	c.outside.begin()
	c.background(c.ctx, func(post func(reply)) {
		c.engine.FollowSurfaces(c.ctx, func(listing engine.Listing, pending int) {
			post(func() {
				c.surfaces.latest = &roster{listing, pending}
				c.bell.listed(c.surfaces.latest)
			})
		})
	})
	if c.first != nil {
		c.usedAt = time.Now()
		c.enter(c.first.Surface)
		c.viewer.latest, c.first = &sight{document: newDocument(c.first)}, nil
	}
}

func (c *cockpit) panels() [panelCount]panel {
	return [...]panel{&c.surfaces, c.viewer, &c.details, &c.activity}
}

func (c *cockpit) panel() panel { return c.panels()[c.active] }

func (c *cockpit) input(in input) bool {
	if c.mode != nil {
		return c.mode.input(in)
	}
	if c.stray.takes(in) {
		return true
	}
	b := c.keys.byKey[in.name()]
	if b == nil && in.name() == "ctrl+c" {
		b = c.keys.named("quit")
	}
	if b == nil {
		return true
	}
	// The list of surfaces never waits for the surface under its cursor, except to act on it.
	if b.needsView && (b.acts || b.name == "capture" || c.active == viewerPanel) && c.viewer.loading() || c.surfaces.starting() && b.needsView {
		return false
	}
	// A recording must not end before what was asked for is in it.
	if b.needsList && c.surfaces.shown == nil || b.name == recordBinding && len(c.outbox) > 0 {
		return false
	}
	c.invoke(b)
	return true
}

func (c *cockpit) wants(in input) bool {
	if _, typing := c.mode.(*typing); typing || c.keys.nameOf(in) != "" {
		return true
	}
	// Nobody leaves a field to press a key that does nothing, so alt+. is a shell habit, and must not cost them their text.
	return c.frame.field != nil && (c.frame.field.takesAlt(in) || c.keys.nameOf(in.withoutAlt()) == "")
}

func (c *cockpit) invoke(b *binding) {
	c.notice, c.surfaces.touched = nil, true
	if b.acts && c.readOnly {
		c.inform("Read-only: nothing can be sent")
	} else {
		b.run(c)
	}
	if b.takesText && c.mode == nil {
		c.stray.expect()
	}
}

// tip offers a binding in the footer, unless it is unbound or removed.
func (c *cockpit) tip(name, does string) tip {
	b := c.keys.named(name)
	if b.acts && c.readOnly {
		return tip{}
	}
	return tip{key: c.keys.label(name), does: does, click: func() { c.invoke(b) }}
}

func (c *cockpit) wheel(x, y, by int) {
	if m, ok := c.mode.(mover); ok {
		m.move(by)
	}
	for id, area := range c.areas {
		if c.mode == nil && image.Pt(x, y).In(area.Bounds()) {
			c.panels()[id].move(by)
		}
	}
}

func (c *cockpit) clickedAway() {
	switch c.mode.(type) {
	case *chooser, *hints, *question, *answering:
		c.mode = nil
	}
}

// clicked selects, or opens what was selected already.
func (c *cockpit) clicked(id panelID, selected bool, choose func()) func() {
	return func() {
		again := selected && c.active == id
		c.active, c.notice = id, nil
		if choose(); again {
			c.open()
		}
	}
}

// catchUp takes in what the followers have reported, unless the picture is being held still.
func (c *cockpit) catchUp() {
	switch m := c.mode.(type) {
	case *hints:
		return
	case *answering:
		if m.opened {
			return
		}
		defer m.open()
	}
	if !c.paused {
		c.surfaces.catchUp()
	}
	if !c.paused || c.viewer.loading() {
		c.viewer.catchUp()
	}
}

func (c *cockpit) togglePause() { c.paused = !c.paused }

// enter opens a surface in the viewer.
func (c *cockpit) enter(s surface.Surface) {
	c.surfaces.touched, c.active = true, viewerPanel
	c.show(s, nil)
}

func (c *cockpit) open() {
	switch c.active {
	case surfacesPanel:
		c.active = viewerPanel
	case activityPanel:
		c.copyCommand()
	default:
		if s, ok := c.subject(); ok {
			c.showMenu(s)
		}
	}
}

func (c *cockpit) left() {
	if c.active != viewerPanel || !c.viewer.side(-1) {
		c.active = max(min(c.active, detailsPanel)-1, surfacesPanel)
	}
}

func (c *cockpit) right() {
	switch c.active {
	case surfacesPanel:
		c.active = viewerPanel
	case viewerPanel:
		c.viewer.side(1)
	default:
	}
}

func (c *cockpit) back() {
	switch p := c.panel(); {
	case p.filter().String() != "":
		p.filter().set("")
		p.refilter()
	case c.zoomed:
		c.zoomed = false
	case c.active == viewerPanel && c.viewer.isScreen() && c.viewer.selected != nil:
		c.viewer.choose(nil)
	case c.active == viewerPanel:
		c.active = surfacesPanel
	case c.active != surfacesPanel:
		c.active = viewerPanel
	}
}

// leave waits for the outbox, unless it is asked twice.
func (c *cockpit) leave() {
	if c.recording != nil {
		c.endRecording(c.leave)
		return
	}
	if len(c.outbox)+c.capturing == 0 || c.leaving {
		c.quit()
		return
	}
	c.leaving = true
	c.inform("Quitting once the rest is sent")
}

func (c *cockpit) leaveIfDone() {
	if c.leaving && len(c.outbox)+c.capturing == 0 {
		c.quit()
	}
}

// notice is a message above the footer. It goes with the next key, or by itself unless it is a failure.
type notice struct {
	mark  line
	words string
	// passing marks news of an outside action, which the next may replace.
	passing bool
}

func (c *cockpit) say(mark line, words string) {
	const linger = 4 * time.Second
	said := &notice{mark: mark, words: words}
	c.notice = said
	c.after(c.ctx, linger, func() {
		if c.notice == said {
			c.notice = nil
		}
	})
}

func (c *cockpit) inform(words string) { c.say(text(accent, "•"), words) }

func (c *cockpit) complain(words string) { c.notice = &notice{mark: text(bad, "✗"), words: words} }
