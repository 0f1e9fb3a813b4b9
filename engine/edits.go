package engine

import (
	"context"
	"slices"
	"time"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

// A form answers its input with counters, totals and messages. What the caller's own
// input has changed is noted as an edit, and does not make that caller's refs stale.

const (
	keptEdits = 200
	mostMoves = 16
	// editLookLimit keeps a slow app from holding up an action that is done. Without the look, refs are only stricter.
	editLookLimit = 700 * time.Millisecond
)

// noteRefs records that the caller has refs into a surface. Only then is it read again after an edit.
func (e *Engine) noteRefs(scope Scope, view *View) {
	if view.Screen != nil {
		return
	}
	if seen := e.seen(scope, view); !seen.HasRefs {
		seen.HasRefs = true
		e.keepSeen(scope, view.Surface.ID, seen)
	}
}

func (a *action) noteEdit(ctx context.Context, p *plan) {
	e := a.engine
	l := a.locator
	if p.view.Screen != nil || p.at == 0 {
		return
	}
	seen := e.seen(l.scope, p.view)
	if !seen.HasRefs && l.pin == nil {
		return
	}
	edit := a.editBy(ctx, p)
	if edit.Gone == "" && edit.Messages == "" && !edit.PickedRow && len(edit.Moves) == 0 {
		return
	}
	edit.At = time.Now()
	seen.Edits = append(seen.Edits, edit)
	seen.Edits = seen.Edits[max(len(seen.Edits)-keptEdits, 0):]
	e.keepSeen(l.scope, p.view.Surface.ID, seen)
}

func (a *action) editBy(ctx context.Context, p *plan) session.Edit {
	result := a.result
	_, isListed := p.view.lists().starts[p.at]
	isClick := p.step.Action.Verb == surface.Click
	if !p.isInput() && (!isClick || isListed || result.Verification == nil) {
		edit := p.submission(result)
		edit.PickedRow = isClick && isListed && p.view.nearest(p.at, isPopup) == 0
		return edit
	}
	after, err := a.viewAfter(ctx, p)
	switch {
	case err != nil || after.place() != p.view.place():
		return session.Edit{}
	case p.isInput():
		gone, came := p.reactionIn(after)
		return session.Edit{Gone: encodeFacts(gone), Came: encodeFacts(came), Moves: p.movesIn(after)}
	}
	if closed := p.closedIn(after); len(closed) > 0 {
		return session.Edit{Gone: encodeFacts(closed), WhileAbsent: digestOf(p.view.entries[p.at].folded)}
	}
	return p.submission(result)
}

// viewAfter reads the surface again, unless the adapter has already.
func (a *action) viewAfter(ctx context.Context, p *plan) (*View, error) {
	if a.sequel != nil && a.sequel.after != nil {
		return a.sequel.after, nil
	}
	ctx, cancel := context.WithTimeout(ctx, editLookLimit)
	defer cancel()
	return a.engine.Observe(ctx, p.view.Surface.ID, surface.ObserveOptions{})
}

// submission is the edit by a click or by Enter.
func (p *plan) submission(result *Result) session.Edit {
	return session.Edit{Gone: encodeFacts(p.ownFacts(result)), Messages: encodeFacts(p.closingMessages()), By: p.view.identityOf(p.at).Context}
}

// changedFacts returns the facts that only the one or the other has.
func changedFacts(before, after []shownFact) (went, appeared []shownFact) {
	surplus := map[fact]int{}
	for _, shown := range before {
		surplus[shown.fact]++
	}
	for _, shown := range after {
		surplus[shown.fact]--
	}
	for _, shown := range before {
		if surplus[shown.fact] > 0 {
			went = append(went, shown)
		}
	}
	for _, shown := range after {
		if surplus[shown.fact] < 0 {
			appeared = append(appeared, shown)
		}
	}
	return went, appeared
}

func (v *View) isInForce(edit session.Edit, seenAt time.Time) bool {
	isBack := edit.WhileAbsent != "" && slices.ContainsFunc(v.entries, func(e entry) bool {
		return !e.node.Is(surface.StateHidden) && digestOf(e.folded) == edit.WhileAbsent
	})
	return !edit.At.Before(seenAt) && !isBack
}

func identityAfter(identity session.Identity, edits []session.Edit) session.Identity {
	for _, edit := range edits {
		for _, move := range edit.Moves {
			if move.From.Context == identity.Context && move.From.Handle == identity.Handle {
				identity = move.To
			}
		}
	}
	return identity
}

// afterEdits returns the facts that must hold once the caller's edits since they were seen are allowed for.
func afterEdits(facts []fact, control session.Identity, edits []session.Edit) []fact {
	for i, edit := range edits {
		gone := decodeFacts(edit.Gone)
		// After Delete, the text below it may name the next record, which a second click must not reach.
		if edit.By != control.Context || i < len(edits)-1 {
			gone = append(gone, decodeFacts(edit.Messages)...)
		}
		emptied := map[uint32]bool{}
		facts = slices.DeleteFunc(facts, func(f fact) bool {
			went := slices.Contains(gone, f)
			emptied[f.slot] = emptied[f.slot] || went
			return went
		})
		for _, f := range decodeFacts(edit.Came) {
			if emptied[f.slot] {
				facts = append(facts, f)
			}
		}
	}
	return facts
}
