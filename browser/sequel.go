package browser

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/surface"
)

// mostSequelRounds bounds the turns taken between the browser and the page, each of which may show that the other has more to tell.
const mostSequelRounds = 3

const changesUnlisted = "The changes are not listed; a snapshot shows them."

type sequelFunc = func(context.Context) surface.Sequel

// sequelReader finds out what followed one step.
type sequelReader struct {
	*view
	step  surface.Step
	query host.SequelQuery
	// heard is nil if the browser keeps no journal, and seen if the page was not read.
	heard *host.Sequel
	seen  *secondLook
	// ranOutOfTime is set if the page was too busy to be read.
	ranOutOfTime bool
}

// watchSequel is called just before a step is delivered. It does no I/O.
func watchSequel(step surface.Step) sequelFunc {
	if verb := step.Action.Verb; verb == surface.Close || verb == surface.Focus {
		return nil
	}
	v := viewOf(step.Observation)
	r := &sequelReader{view: v, step: step, query: host.SequelQuery{Since: time.Now(), Entry: v.tab.LastEntry, WasLoading: v.tab.Loading}}
	return r.read
}

func (r *sequelReader) read(ctx context.Context) surface.Sequel {
	r.query.Opened = r.opened
	for round := range mostSequelRounds {
		r.query.WillLook = round == 0 && r.top.Token != ""
		before := r.heard
		var err error
		r.heard, err = r.driver.Sequel(ctx, r.tab.ID, r.query)
		if err != nil && !isUnsupported(err) {
			return surface.Sequel{}
		}
		if !r.canLook() {
			r.seen = nil
			r.ranOutOfTime = false
			break
		}
		if r.seen != nil && before != nil && before.Requests == r.heard.Requests && r.hasNewDocument() == r.isReplaced() {
			break
		}
		r.seen = r.lookAgain(ctx)
		if !r.hasMoreToHear() {
			break
		}
	}
	return r.report()
}

// canLook is false for a page that would not answer, or is the browser's own.
func (r *sequelReader) canLook() bool {
	if r.heard == nil {
		return r.top.Token != ""
	}
	tab := r.heard.Tab
	if tab.Dialog != nil || tab.SignIn || tab.Crashed || r.heard.IsArriving(r.query) || loadErrorOf(r.heard) != "" {
		return false
	}
	// Without a look from before, only a new document can be told of.
	return r.top.Token != "" || r.hasNewDocument()
}

func (r *sequelReader) hasMoreToHear() bool {
	if r.heard == nil {
		return false
	}
	if r.seen == nil {
		return true
	}
	isNews := r.seen.Awaits != r.query.Awaited
	r.query.Awaited = r.seen.Awaits
	// A busy page may have been slow to follow one request with the next.
	hasAsked := r.heard.Requests.Made > 0
	return isNews || hasAsked || r.seen.waited || r.isReplaced() && !r.hasNewDocument()
}

// hasNewDocument goes by the browser's word, and isReplaced by the page's if there is one.
func (r *sequelReader) hasNewDocument() bool { return r.heard != nil && hasArrived(r.heard) }

func (r *sequelReader) isReplaced() bool {
	if r.seen != nil {
		return r.seen.Token != r.top.Token
	}
	return r.hasNewDocument()
}

func (r *sequelReader) report() surface.Sequel {
	sequel := surface.Sequel{Replaced: r.isReplaced(), Conceal: r.conceal}
	effects := &sequel.Effects
	if r.heard != nil {
		*effects = effectsOf(r.heard, r.query)
		if effects.URL == "" && r.heard.Tab.URL != r.tab.URL && len(effects.Downloads) == 0 {
			effects.URL = shownAddress(r.heard.Tab.URL)
			effects.Title = r.heard.Tab.Title
		}
	}
	if r.seen == nil {
		// Silence would say that nothing has changed.
		if r.ranOutOfTime && !sequel.Replaced {
			effects.Rest = changesUnlisted
		}
		return sequel
	}
	// An error page has an address of its own.
	if (sequel.Replaced || r.seen.URL != r.top.URL) && !effects.IsDeadEnd() {
		effects.URL = shownAddress(r.seen.URL)
	}
	if effects.URL != "" || r.seen.Title != r.top.Title {
		effects.Title = r.seen.Title
	}
	if sequel.Replaced && effects.Status == 0 {
		effects.Status = r.seen.Status
	}
	effects.Invalid = r.seen.Invalid
	sequel.After = r.seen.observation
	switch {
	case r.seen.Unread && sequel.Replaced:
		effects.Rest = "A snapshot shows the new page."
	case r.seen.Unread:
		effects.Rest = changesUnlisted
	}
	return sequel
}
