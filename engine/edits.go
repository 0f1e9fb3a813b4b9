package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/session"
	"github.com/action-tui/action/surface"
)

// A form answers its input with counters, totals and messages. What the caller's own
// input has changed is noted as an edit, and does not make that caller's refs stale.

const (
	keptEdits = 200
	// editLookLimit keeps a slow app from holding up an action that is done. Without the look, refs are only stricter.
	editLookLimit = 700 * time.Millisecond
)

// noteRefs marks a surface as one whose edits are worth a look.
func (e *Engine) noteRefs(scope Scope, view *View) {
	if view.Screen != nil {
		return
	}
	if seen := e.seen(scope, view); !seen.HasRefs {
		seen.HasRefs = true
		e.keepSeen(scope, view.Surface.ID, seen)
	}
}

func (e *Engine) noteEdit(ctx context.Context, l *locator, p *plan, result *Result) {
	if p.view.Screen != nil || p.at == 0 {
		return
	}
	seen := e.seen(l.scope, p.view)
	if !seen.HasRefs && l.pin == nil {
		return
	}
	var gone, came []fact
	switch {
	case p.isInput():
		ctx, cancel := context.WithTimeout(ctx, editLookLimit)
		defer cancel()
		after, err := e.Observe(ctx, p.view.Surface.ID, surface.ObserveOptions{})
		if err != nil || after.place() != p.view.place() {
			return
		}
		gone, came = p.reactionIn(after)
	case isField(p.step.Target) || result.Verification != nil && p.step.Target.Role == surface.RoleButton:
		// Enter empties a field, and Play becomes Pause. Whatever else follows may be another record.
		for _, shown := range p.view.facts() {
			if shown.kind == slotFact && (shown.at == p.at || shown.isBar && shown.at == p.view.barOf(p.at)) {
				gone = append(gone, shown.fact)
			}
		}
	}
	if len(gone) == 0 {
		return
	}
	seen.Edits = append(seen.Edits, session.Edit{At: time.Now(), Gone: encodeFacts(gone), Came: encodeFacts(came)})
	seen.Edits = seen.Edits[max(len(seen.Edits)-keptEdits, 0):]
	e.keepSeen(l.scope, p.view.Surface.ID, seen)
}

// isInput reports an action that changes a field's value, and submits nothing.
func (p *plan) isInput() bool {
	action := p.step.Action
	switch action.Verb {
	case surface.Fill, surface.Select, surface.Check, surface.Uncheck, surface.Upload:
		return true
	case surface.Type:
		return !action.Enter
	case surface.Click:
		return isField(p.step.Target) || p.step.Target.Role == surface.RoleOption && p.isInForm()
	case surface.Press:
		return isField(p.step.Target) && !slices.ContainsFunc(action.Keys, func(key surface.Key) bool { return key.Name == "enter" })
	default:
		return false
	}
}

func (p *plan) isInForm() bool { return p.view.nearest(p.at, isForm) > 0 }

// reactionIn returns the facts that the input may take away, and the values that take their place.
func (p *plan) reactionIn(after *View) (gone, came []fact) {
	went, appeared := changedFacts(p.view.facts(), after.facts())
	mayPick := p.mayPickRecord(appeared)
	for _, shown := range went {
		if shown.kind != titleFact && !shown.isNote && (!mayPick || p.isOwn(shown) || p.isRecounted(shown, appeared)) {
			gone = append(gone, shown.fact)
		}
	}
	// A field's message may come late, after a pause in the typing or an answer from the server.
	form := p.view.nearest(p.at, isForm)
	for _, shown := range p.view.facts() {
		if shown.isNote && p.view.contains(form, shown.at) && (!mayPick || !p.namesOldChoice(shown)) {
			gone = append(gone, shown.fact)
		}
	}
	for _, shown := range appeared {
		if shown.kind == slotFact && !shown.isNote && shown.content != emptyContent {
			came = append(came, shown.fact)
		}
	}
	return gone, came
}

// mayPickRecord reports input that an app may use to show another record: a choice, or a search.
func (p *plan) mayPickRecord(appeared []shownFact) bool {
	switch p.step.Target.Role {
	case surface.RoleRadio, surface.RoleOption, surface.RoleCombobox, "searchbox", "spinbutton", "slider":
		return true
	default:
		typed := surface.FoldText(p.step.Action.Text)
		return p.step.Action.Verb == surface.Select || slices.ContainsFunc(appeared, func(shown shownFact) bool {
			return shown.kind != slotFact && surface.FoldText(shown.text) == typed
		})
	}
}

// isOwn reports the value of the control that took the input, of the list that holds it, or of another radio button.
func (p *plan) isOwn(shown shownFact) bool {
	v := p.view
	holder := v.entries[shown.at]
	switch {
	case shown.kind != slotFact || shown.isBar:
		return false
	case shown.at == p.at, v.contains(p.at, shown.at):
		return true
	case holder.node.Role == surface.RoleRadio:
		return p.step.Target.Role == surface.RoleRadio
	default:
		return v.lists().isItem(shown.at) && v.contains(holder.parent, p.at)
	}
}

// isRecounted reports a text in which only an amount has changed, such as a total.
func (p *plan) isRecounted(shown shownFact, appeared []shownFact) bool {
	form := withoutNumbers(shown.text)
	return shown.at > 0 && !p.namesOldChoice(shown) && isAmount().MatchString(shown.text) &&
		slices.ContainsFunc(appeared, func(other shownFact) bool { return withoutNumbers(other.text) == form })
}

// namesOldChoice reports a text that repeats what the control held, and so may be what it chooses.
func (p *plan) namesOldChoice(shown shownFact) bool {
	return slices.ContainsFunc(p.view.facts(), func(held shownFact) bool {
		choice := surface.FoldText(held.text)
		return choice != "" && !held.isNote && p.isOwn(held) && !isAmount().MatchString(shown.text) && strings.Contains(surface.FoldText(shown.text), choice)
	})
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

// afterEdits returns the facts that must hold once the caller's edits since they were seen are allowed for.
func afterEdits(facts []fact, seenAt time.Time, edits []session.Edit) []fact {
	for _, edit := range edits {
		if edit.At.Before(seenAt) {
			continue
		}
		gone := decodeFacts(edit.Gone)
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
