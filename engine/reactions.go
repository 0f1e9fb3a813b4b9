package engine

import (
	"slices"
	"strings"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

// These rules tell a surface's reaction to an action from a change of its subject. edits.go keeps what they find.

// ownFacts are what a click or Enter may change without showing another record: the field that it empties,
// Play that becomes Pause, and the count beside a stepper.
func (p *plan) ownFacts(result *Result) (own []fact) {
	v := p.view
	box := v.captionedBox(p.at)
	for _, shown := range v.facts() {
		isValue := shown.kind == slotFact && shown.at == p.at && isField(p.step.Target)
		isName := shown.isBar && shown.at == v.barOf(p.at) && result.Verification != nil
		isCount := shown.isQuantity && box == v.entries[p.at].parent && v.contains(box, shown.at)
		if isValue || isName || isCount {
			own = append(own, shown.fact)
		}
	}
	return own
}

// closingMessages returns the text that the target's form shows below its last button.
func (p *plan) closingMessages() (messages []fact) {
	form := p.view.nearest(p.at, isForm)
	if form == 0 {
		return nil
	}
	last := p.view.entries[form].end - 1
	for last > form && p.view.entries[last].node.Role != surface.RoleButton {
		last--
	}
	for _, shown := range p.view.factsIn(form) {
		if last > form && shown.at > last && shown.kind == textFact {
			messages = append(messages, shown.fact)
		}
	}
	return messages
}

// closedIn returns the facts of a box that its own button has closed, such as a banner, with nothing in its place.
func (p *plan) closedIn(after *View) (closed []fact) {
	box := p.view.captionedBox(p.at)
	went, appeared := changedFacts(p.view.facts(), after.facts())
	if box == 0 || slices.ContainsFunc(appeared, func(shown shownFact) bool { return !shown.isBar }) {
		return nil
	}
	for _, shown := range went {
		if shown.at == box || p.view.contains(box, shown.at) {
			closed = append(closed, shown.fact)
		}
	}
	return closed
}

// movesIn follows the controls of the field's own row, whose text the input has changed: a total, or a message.
func (p *plan) movesIn(after *View) (moves []session.Move) {
	v := p.view
	row := v.rowAround(p.at)
	field, found := after.elementOf(p.step.Target)
	if row == 0 || !found || v.firstText(row) != after.firstText(after.rowAround(field)) {
		return nil
	}
	// A list that reuses its nodes may have put another record in this row, which would not hold the text.
	if typed := p.step.Action.Text; !strings.Contains(after.entries[field].node.Value, typed) {
		return nil
	}
	for at := row; at < v.entries[row].end && len(moves) < mostMoves; at++ {
		if !v.entries[at].node.IsTarget() || v.entries[at].node.Is(surface.StateHidden) {
			continue
		}
		now, found := after.elementOf(v.entries[at].node)
		if found && after.entries[now].folded == v.entries[at].folded && after.identityOf(now) != v.identityOf(at) {
			moves = append(moves, session.Move{From: v.identityOf(at), To: after.identityOf(now)})
		}
	}
	return moves
}

// rowAround returns 0 for a node that is in no row.
func (v *View) rowAround(at int) int {
	for at > 0 && !v.isRow(at) {
		at = v.entries[at].parent
	}
	return at
}

func (v *View) firstText(row int) string {
	for at := row; at < v.entries[row].end; at++ {
		if v.entries[at].folded != "" {
			return v.entries[at].folded
		}
	}
	return ""
}

func (v *View) elementOf(node *surface.Node) (at int, found bool) {
	at = slices.IndexFunc(v.entries, func(e entry) bool { return e.node.Handle == node.Handle })
	return at, at > 0 && node.Handle != ""
}

// isInput reports an action that changes a field's value, and submits nothing.
func (p *plan) isInput() bool {
	action := p.step.Action
	switch action.Verb {
	case surface.Click:
		return isField(p.step.Target) || p.step.Target.Role == surface.RoleOption && p.isInForm()
	case surface.Press:
		return isField(p.step.Target) && !slices.ContainsFunc(action.Keys, func(key surface.Key) bool { return key.Name == "enter" })
	default:
		return action.Verb.Info().Edits && !action.Enter
	}
}

func (p *plan) isInForm() bool { return p.view.nearest(p.at, isForm) > 0 }

// reactionIn returns the facts that the input may take away, and the values that take their place.
func (p *plan) reactionIn(after *View) (gone, came []fact) {
	went, appeared := changedFacts(p.view.facts(), after.facts())
	mayPick := p.mayPickRecord(appeared)
	for _, shown := range went {
		isReaction := !mayPick && p.isBesideField(shown) || p.isOwn(shown) || p.isRecounted(shown, appeared) || p.isDependentChoice(shown)
		if shown.kind != titleFact && !shown.isNote && isReaction {
			gone = append(gone, shown.fact)
		}
	}
	// A field's message may come late, after a pause in the typing or an answer from the server.
	form := p.view.nearest(p.at, isForm)
	for _, shown := range p.view.facts() {
		if shown.isNote && p.view.contains(form, shown.at) && p.isBesideField(shown) && (!mayPick || !p.namesOldChoice(shown)) {
			gone = append(gone, shown.fact)
		}
	}
	for _, shown := range appeared {
		if shown.kind == slotFact && !shown.isNote && shown.content != emptyContent {
			came = append(came, shown.fact)
		}
	}
	return append(gone, p.closingMessages()...), came
}

// isBesideField tells a form's own text from that of a panel with buttons of its own, which shows a record.
func (p *plan) isBesideField(shown shownFact) bool {
	v := p.view
	if form := v.nearest(p.at, isForm); shown.at == 0 || form > 0 && v.contains(form, shown.at) {
		return true
	}
	panel := shown.at
	for parent := v.entries[panel].parent; !v.contains(parent, p.at); parent = v.entries[parent].parent {
		panel = parent
	}
	return !slices.ContainsFunc(v.entries[panel:v.entries[panel].end], func(e entry) bool { return e.node.Role == surface.RoleButton })
}

// isDependentChoice reports another drop-down of the same form, as Region is for Country.
func (p *plan) isDependentChoice(shown shownFact) bool {
	form := p.view.nearest(p.at, isForm)
	return shown.at > p.at && p.view.contains(form, shown.at) && p.view.entries[shown.at].node.Role == surface.RoleCombobox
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
	return shown.at > 0 && !p.namesOldChoice(shown) && amountPattern.MatchString(shown.text) &&
		slices.ContainsFunc(appeared, func(other shownFact) bool { return withoutNumbers(other.text) == form })
}

// namesOldChoice reports a text that repeats what the control held, and so may be what it chooses.
func (p *plan) namesOldChoice(shown shownFact) bool {
	return slices.ContainsFunc(p.view.facts(), func(held shownFact) bool {
		choice := surface.FoldText(held.text)
		return choice != "" && !held.isNote && p.isOwn(held) && !amountPattern.MatchString(shown.text) && strings.Contains(surface.FoldText(shown.text), choice)
	})
}
