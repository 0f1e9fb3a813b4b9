package task

import (
	"maps"
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// draft is a value that the task has filled in. Until it is sent, neither it nor what mirrors it shows that anything was done.
type draft struct {
	filling
	// before counts the lines that resembled it already.
	before map[spot]int
	// atClick counts its mirrors as they were at the first click that may have sent it, and is nil until then.
	atClick map[spot]int
}

// spot tells a preview from a posted copy of the same text, and outlasts a page that draws itself again.
type spot struct{ roles, text string }

func (l *look) spotOf(shown line) spot {
	var roles strings.Builder
	for node := shown.node; node != nil; node = l.View.Parent(node) {
		roles.WriteString(string(node.Role) + " ")
	}
	return spot{roles.String(), shown.text}
}

func (d *draft) countIn(l *look) map[spot]int {
	counts := map[spot]int{}
	for _, shown := range l.lines {
		if d.isMirroredBy(shown.text) {
			counts[l.spotOf(shown)]++
		}
	}
	return counts
}

// mirrorsIn counts the lines of a look that are there only because of the draft.
func (d *draft) mirrorsIn(l *look) map[spot]int {
	if d.atClick == nil {
		counts := d.countIn(l)
		for at := range counts {
			counts[at] -= d.before[at]
		}
		return counts
	}
	if slices.ContainsFunc(l.lines, func(shown line) bool { return shown.isInput() && d.isRepeatedBy(shown.text) }) {
		return maps.Clone(d.atClick)
	}
	// The field has let go of it, so it was sent.
	return nil
}

type drafts []*draft

// after returns the drafts once a choice has been carried out, given the look just before it.
func (all drafts) after(before *look, choice Choice, text string) drafts {
	if choice.Verb == surface.Fill {
		d := &draft{filling: newFilling(text, choice.Node.Value, before.lines)}
		d.before = d.countIn(before)
		return append(all, d)
	}
	for _, d := range all {
		if d.atClick == nil && maySend(choice) {
			d.atClick = d.mirrorsIn(before)
		}
	}
	return all
}

// maySend is false for what only sets up a form or shows another side of it.
func maySend(choice Choice) bool {
	setsUp := slices.Contains([]surface.Role{"tab", "checkbox", "switch", surface.RoleRadio, surface.RoleCombobox}, choice.Role)
	return choice.Verb == surface.Click && !setsUp && !slices.Contains(wordsOf(choice.Label), "preview")
}

// without returns the look's state for the verifier.
func (l *look) without(all drafts) State {
	if len(all) == 0 {
		return l.State
	}
	state := State{View: l.View, shown: maps.Clone(l.shown)}
	unsent := make([]bool, len(l.lines))
	for _, d := range all {
		mirrors := d.mirrorsIn(l)
		for i, shown := range l.lines {
			if !d.isMirroredBy(shown.text) || mirrors[l.spotOf(shown)] <= 0 {
				continue
			}
			mirrors[l.spotOf(shown)]--
			unsent[i] = true
			if !l.isSearchResult(shown, d) {
				state.hide(shown)
			}
		}
	}
	var kept []line
	for i, shown := range l.lines {
		if !unsent[i] {
			kept = append(kept, shown)
		}
	}
	state.Text = textOf(kept)
	return state
}

// isSearchResult reports an entry of a list that says more than the draft, as what a search finds does.
func (l *look) isSearchResult(shown line, d *draft) bool {
	if shown.isInput() || !d.isPartOf(shown.text) {
		return false
	}
	for node := shown.node; node != nil && !node.Takes(surface.Fill); node = l.View.Parent(node) {
		if slices.Contains([]surface.Role{surface.RoleOption, surface.RoleLink, surface.RoleRow, "listitem"}, node.Role) {
			return !slices.ContainsFunc(slices.Collect(node.All()), isField)
		}
	}
	return false
}

// hide also takes the containers that a target would name by this text. A field stays, since its value can be the goal.
func (s State) hide(shown line) {
	if !shown.isInput() {
		delete(s.shown, shown.node)
	}
	for node := s.View.Parent(shown.node); node != nil; node = s.View.Parent(node) {
		if node.Name == "" && !node.Takes(surface.Fill) {
			delete(s.shown, node)
		}
	}
}
