package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/surface"
)

// bell rings once for each new question. It hears every listing, also while the picture is held still.
type bell struct {
	c *cockpit
	// asked is what each waiting surface asks, by id.
	asked map[string]string
	// heard marks the channels that have listed before. What waits at the start is no news.
	heard   map[string]bool
	started bool
	// answered is the wording of a prompt that was answered from here, until the listing has seen it go.
	answered map[string]string
}

func questionOf(s surface.Surface) string { return s.Instance + "\n" + s.Question }

func (b *bell) listed(r *roster) {
	asked := map[string]string{}
	var news []surface.Surface
	for _, s := range r.Surfaces {
		if s.Status != surface.StatusWaiting || s.Self {
			continue
		}
		if asked[s.ID] = questionOf(s); asked[s.ID] != b.asked[s.ID] && (b.started || b.heard[surface.Scheme(s.ID)]) {
			news = append(news, s)
		}
	}
	for _, s := range r.Surfaces {
		b.heard[surface.Scheme(s.ID)] = true
	}
	for id := range b.answered {
		if asked[id] != b.asked[id] {
			delete(b.answered, id)
		}
	}
	b.asked, b.started = asked, r.pending == 0
	for _, s := range news {
		if b.ring(s) {
			break
		}
	}
}

// viewed catches what a listing cannot: an answer followed at once by another prompt with the same question.
func (b *bell) viewed(s surface.Surface, wording string) {
	if old, ok := b.answered[s.ID]; ok && wording != "" && wording != old && b.asked[s.ID] == questionOf(s) {
		delete(b.answered, s.ID)
		b.ring(s)
	}
}

// ring stays quiet for the pane that the person is typing into.
func (b *bell) ring(s surface.Surface) bool {
	if t, ok := b.c.mode.(*typing); ok && t.pane.view.Surface.ID == s.ID {
		return false
	}
	b.c.commands = append(b.c.commands, tea.Raw("\a"))
	return true
}
