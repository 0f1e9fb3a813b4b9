package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

// Pin is a ref held in memory: a node's identity, to be resolved again later.
type Pin struct {
	place    session.Place
	identity session.Identity
	subject  string
	seenAt   time.Time
}

// hold is how much of a pin's subject must still be shown.
type hold int

const (
	toNothing hold = iota
	// toTitles is for reading and waiting, where text around the target is expected to change.
	toTitles
	toAllFacts
)

// Pin records a node's identity.
func (v *View) Pin(node *surface.Node) *Pin {
	// It is never nil, which in a Request would mean the surface itself.
	return new(ifOwn(v, node, func(at int) Pin {
		pin := Pin{place: v.place(), identity: v.identityOf(at), subject: v.subjectOf(at), seenAt: v.readAt}
		// A pin is never stored, so it can name its target in messages.
		pin.identity.Name = node.Name
		return pin
	}))
}

func (p *Pin) isEmpty() bool { return p == nil || p.place.ID == "" }

func (p *Pin) isNamed(name string) bool {
	folded := surface.FoldName(name)
	return digestOf(folded) == p.identity.NameDigest || p.identity.NameDigest == "" && folded == surface.FoldName(p.identity.Name)
}

func (v *View) place() session.Place {
	return session.Place{ID: v.Surface.ID, Instance: v.Surface.Instance}
}

// Locate returns the node that still has the pinned identity, and is still about the same thing.
func (v *View) Locate(pin *Pin) (*surface.Node, error) { return v.locateOne(pin, toAllFacts) }

// Track is Locate for a selection that stays on its control, whatever that is about now.
func (v *View) Track(pin *Pin) (*surface.Node, error) { return v.locateOne(pin, toNothing) }

func (v *View) locateOne(pin *Pin, held hold) (*surface.Node, error) {
	found, err := v.locate(pin, held)
	if err != nil {
		return nil, err
	}
	if len(found) > 1 {
		return nil, surface.Errorf(surface.AmbiguousTarget, "%d targets now look like %s", len(found), pin.describe())
	}
	return v.entries[found[0]].node, nil
}

// locate allows for the edits, which are the caller's own.
func (v *View) locate(pin *Pin, held hold, edits ...session.Edit) ([]int, error) {
	if pin.isEmpty() {
		return nil, foreignNode()
	}
	if v.place() != pin.place {
		return nil, pin.stale("belongs to a process or document that has been replaced")
	}
	edits = slices.DeleteFunc(slices.Clone(edits), func(edit session.Edit) bool { return !v.isInForce(edit, pin.seenAt) })
	found := v.holders(identityAfter(pin.identity, edits))
	if len(found) == 0 {
		return nil, pin.stale("is gone, or its row or group has changed")
	}
	if held == toNothing || pin.subject == "" {
		return found, nil
	}
	seen := afterEdits(decodeFacts(pin.subject), pin.identity, edits)
	if slices.Contains(seen, fact{kind: openingFact}) && slices.ContainsFunc(edits, func(edit session.Edit) bool { return edit.PickedRow }) {
		return nil, pin.stale("was in a dialog or a menu that has since been opened for another row")
	}
	if held == toTitles {
		seen = slices.DeleteFunc(seen, func(f fact) bool { return f.kind != titleFact })
	}
	instead, contradicted := v.contradiction(seen, found[0])
	if !contradicted {
		return found, nil
	}
	why := "some of its text is gone"
	switch {
	case instead.unquotable != "":
		why = "it has " + instead.unquotable
	case instead.text != "":
		why = "it now shows " + quote(shorten(instead.text, 80))
	}
	now := shorten(cmp.Or(instead.unquotable, instead.text), shownText)
	return nil, stale("the view around "+describe(v.entries[found[0]].node)+" has changed: "+why).With("now", now)
}

func (p *Pin) describe() string {
	return describe(&surface.Node{Role: p.identity.Role, Name: p.identity.Name})
}

func (p *Pin) stale(why string) error { return stale(p.describe() + " " + why) }

func stale(message string) *surface.Error {
	return surface.Errorf(surface.StaleRef, "%s", message).Suggest("Take a new snapshot and use its refs.")
}

// holdFor holds both ends of an action to their subjects. Scrolling changes what is shown, and nothing else.
func (l *locator) holdFor(verb surface.Verb) {
	l.hold = toAllFacts
	if verb == surface.Scroll {
		l.hold = toNothing
	}
	if l.destination != nil {
		l.destination.hold = l.hold
	}
}

func (l *locator) locatePin(view *View) ([]int, error) {
	var edits []session.Edit
	if l.hold == toAllFacts && view.Screen == nil {
		edits = l.engine.seen(l.scope, view).Edits
	}
	return view.locate(l.pin, l.hold, edits...)
}

// withWhatIsThere tells a caller whose ref is stale what stands in its place, or what is asked now.
func (l *locator) withWhatIsThere(view *View, failure *surface.Error) error {
	if view.asks() && l.pin.identity.Role == surface.RoleOption {
		failure.Message += "; " + view.Surface.ID + " now asks " + quote(shorten(view.Surface.Question, 200))
		return failure.With("now", view.Surface.Question)
	}
	matches := view.successors(l.pin)
	if len(matches) == 0 {
		if _, said := failure.Details["now"]; !said && view.Screen == nil {
			failure.Message += "; nothing like it is on " + view.title()
		}
		return failure
	}
	candidates := l.engine.offer(l.scope, matches)
	if _, said := failure.Details["now"]; !said {
		now := describe(matches[0].Node)
		if within := candidates[0].Within; within != "" {
			now += " in " + quote(within)
		}
		if len(matches) > 1 {
			now += fmt.Sprintf(", and %d more", len(matches)-1)
		}
		failure.Message += "; there is now " + now
		failure = failure.With("now", now)
	}
	return failure.With("candidates", candidates).Suggest("If that is what you mean, use its selector. Otherwise take a new snapshot.")
}

// successors returns the pin's very element, whatever it is now, or else the first nodes of the same name.
func (v *View) successors(pin *Pin) []Match {
	const most = 5
	var matches []Match
	for at, e := range v.entries {
		if e.node.Role != pin.identity.Role || e.node.Is(surface.StateHidden) {
			continue
		}
		if pin.identity.Handle != "" && e.node.Handle == pin.identity.Handle && v.place() == pin.place {
			return []Match{v.matchAt(at, 1, "the same element")}
		}
		if len(matches) < most && pin.isNamed(e.node.Name) {
			matches = append(matches, v.matchAt(at, 1, "role, whole name"))
		}
	}
	return matches
}
