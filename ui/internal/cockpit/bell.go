package cockpit

import (
	"maps"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
)

// bell rings once for each new question. It hears every listing, also while the picture is held still.
type bell struct {
	// asked is what each waiting surface asks, by id.
	asked map[string]string
	// heard marks the channels that have listed before. What waits at the start is no news.
	heard    map[string]bool
	allHeard bool
	// answered is the wording of a prompt that was answered from here, until the listing has seen it go.
	answered map[string]string
}

func newBell() bell { return bell{heard: map[string]bool{}, answered: map[string]string{}} }

func questionOf(s surface.Surface) string { return s.Instance + "\n" + s.Question }

func (b *bell) listed(listing *panel.Listing, mode scene.Mode) action.Action {
	asked := map[string]string{}
	var ring action.Action
	for _, s := range listing.Surfaces {
		if s.Status != surface.StatusWaiting || s.Self {
			continue
		}
		asked[s.ID] = questionOf(s)
		isNews := asked[s.ID] != b.asked[s.ID] && (b.allHeard || b.heard[surface.Scheme(s.ID)])
		// The pane that the person is typing into needs no bell.
		if isNews && s.ID != mode.TypingInto {
			ring = action.Ring()
		}
	}
	for _, s := range listing.Surfaces {
		b.heard[surface.Scheme(s.ID)] = true
	}
	maps.DeleteFunc(b.answered, func(id, _ string) bool { return asked[id] != b.asked[id] })
	b.asked = asked
	b.allHeard = listing.Pending == 0
	return ring
}

// sending notes an answer on its way.
func (b *bell) sending(to target.Target) {
	if to.View != nil && to.IsChoice() {
		b.answered[to.View.Surface.ID] = target.Wording(to.View)
	}
}

// viewed catches what a listing cannot: an answer followed at once by another prompt with the same question.
func (b *bell) viewed(s surface.Surface, wording string, mode scene.Mode) action.Action {
	old, ok := b.answered[s.ID]
	if !ok || wording == "" || wording == old || b.asked[s.ID] != questionOf(s) {
		return nil
	}
	delete(b.answered, s.ID)
	if s.ID == mode.TypingInto {
		return nil
	}
	return action.Ring()
}
