package engine

import "time"

// tickMemory is how long a number must stand still before it may name a record again.
const tickMemory = 12 * time.Second

// tick counts the changes of a number on a followed surface. One that
// keeps changing, as on a dashboard, is no part of any subject.
type tick struct {
	changes int
	last    time.Time
}

func (t tick) isRunning() bool { return t.changes > 1 }

// noteTicks must come before the view is shared.
func (v *View) noteTicks(earlier *View) {
	if earlier == nil || v.Screen != nil || earlier.place() != v.place() {
		return
	}
	v.ticks = map[uint32]tick{}
	for slot, t := range earlier.ticks {
		if v.readAt.Sub(t.last) < tickMemory {
			v.ticks[slot] = t
		}
	}
	went, appeared := changedFacts(earlier.facts(), v.facts())
	emptied := map[uint32]bool{}
	for _, shown := range went {
		emptied[shown.slot] = shown.kind == textFact && (isQuantity(shown.text) || !idPattern.MatchString(shown.text))
	}
	for _, shown := range appeared {
		if emptied[shown.slot] {
			emptied[shown.slot] = false
			v.ticks[shown.slot] = tick{changes: v.ticks[shown.slot].changes + 1, last: v.readAt}
		}
	}
}
