package ui

import (
	"context"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// search is the mode in which panel 3 lists candidates from every surface, and the viewer shows the selected one.
type search struct {
	finder
	c    *cockpit
	stop func()
	// Cancelling goes back to these.
	fromPanel   panelID
	fromSurface surface.Surface
	fromPin     *engine.Pin
	previewed   *surface.Node
}

func (c *cockpit) startSearch() {
	ctx, stop := context.WithCancel(c.ctx)
	s := &search{c: c, stop: stop, fromPanel: c.active, fromSurface: c.viewer.surface, fromPin: c.viewer.pin}
	s.finder = finder{loop: &c.loop, engine: c.engine, ctx: ctx, ranker: ranker{nearest: c.viewer.surface.ID}, whole: map[string]bool{}, moved: s.preview}
	c.mode, c.active = s, detailsPanel
	c.details.query.set("")
	s.scan()
}

func (s *search) preview() {
	match := s.selected()
	if match != nil && match.Node != s.previewed && s.c.areas[viewerPanel].W > 0 && (s.steered || s.answered != "") {
		s.previewed = match.Node
		s.goTo(*match, nil)
	}
}

func (s *search) goTo(match engine.Match, seek *surface.Seek) {
	s.c.show(match.View.Surface, seek)
	s.c.viewer.seek(match.View.Pin(match.Node))
}

func (s *search) input(in input) bool {
	if !in.cancels() {
		return s.take(in, s.choose)
	}
	s.cancel()
	return true
}

func (s *search) cancel() {
	c := s.c
	s.stop()
	if c.mode, c.active = nil, s.fromPanel; s.previewed == nil {
		return
	}
	if c.show(s.fromSurface, nil); s.fromPin != nil {
		c.viewer.seek(s.fromPin)
	} else if c.viewer.document != nil {
		c.viewer.choose(c.viewer.start())
	}
}

func (s *search) choose() {
	c, match := s.c, s.selected()
	if match == nil {
		return
	}
	s.stop()
	var seek *surface.Seek
	if node := match.Node; s.whole[match.View.Surface.ID] {
		seek = &surface.Seek{Role: node.Role, Name: func(name string) bool { return name == node.Name }}
	}
	c.mode, c.active = nil, viewerPanel
	if s.goTo(*match, seek); match.Node != match.View.Tree {
		c.showMenu(subject{match.View, match.Node})
	}
}

func (s *search) drawCandidates(f *frame, area canvas.Canvas) {
	row, list := area.SplitTop(1)
	s.query.draw(f, row.Inset(1, 1), "›", "find on every surface", true)
	s.drawList(f, list, s.choose)
}

// draw leaves only the candidates clickable.
func (s *search) draw(f *frame, _ canvas.Canvas) {
	inside := s.c.areas[detailsPanel].Bounds()
	for i := range f.spots {
		if !f.spots[i].area.Bounds().In(inside) {
			f.spots[i].click = nil
		}
	}
}

func (s *search) tips() []tip {
	return []tip{{key: "⏎", does: "actions", click: s.choose}, {key: "↑↓", does: "move"}, {key: "esc", does: "cancel", click: s.cancel}}
}
