package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// These bound the candidates in an error.
const (
	listedMatches    = 20
	listedNearMisses = 3
)

// locator finds one target again and again, as an action waits for it.
type locator struct {
	engine *Engine
	scope  Scope
	target target
	pin    *Pin
	// ref is the target's ref in its full form.
	ref string
	// id is fixed by the first observation, so that waiting never changes surface.
	id string
	// last is the latest observation, or nil.
	last *View
	// destination finds where a drag ends.
	destination *locator
	// reads is set for an operation that changes nothing, where -s may match part of a word.
	reads bool
	// entersText is set for an action that needs a field.
	entersText bool
	// strictness is how much of a ref's subject must still be there.
	strictness strictness
	// firstReader is what was reading a terminal at an action's first look.
	firstReader any
}

// newLocator accepts an empty target, which means the surface's root.
func (e *Engine) newLocator(scope Scope, text string, pin *Pin) (*locator, error) {
	if pin != nil && pin.isEmpty() {
		return nil, errForeignNode()
	}
	scope, err := e.identified(scope)
	if err != nil {
		return nil, err
	}
	l := &locator{engine: e, scope: scope, pin: pin, strictness: sameTitles}
	if text == "" {
		return l, nil
	}
	l.target, err = parseTarget(text)
	if err != nil {
		return nil, err
	}
	if l.target.ref != nil {
		err = l.loadRef(*l.target.ref)
	}
	return l, err
}

func (l *locator) loadRef(r ref) error {
	if r.entry != nil {
		l.pin = r.entry
		return nil
	}
	snapshot, err := l.engine.store.Load(l.scope.caller(), cmp.Or(r.snapshot, l.scope.Snapshot))
	if err != nil {
		return err
	}
	if r.number < 1 || r.number > len(snapshot.Refs) {
		return surface.Errorf(surface.ElementNotFound, "snapshot %s has no ref e%d; it has %d", snapshot.ID, r.number, len(snapshot.Refs)).
			Suggest("Take a new snapshot and use its refs.")
	}
	stored := snapshot.Refs[r.number-1]
	l.pin = &Pin{place: snapshot.Surfaces[stored.Surface], identity: stored.Identity, subject: snapshot.SubjectOf(stored), seenAt: snapshot.TakenAt}
	l.ref = snapshot.Name(r.number)
	return nil
}

// explicit reports whether the caller chose the surface, rather than the session's history.
func (l *locator) explicit() bool { return l.scope.Surface != "" || l.pin != nil }

func (l *locator) observe(ctx context.Context, options surface.ObserveOptions) (*View, error) {
	var view *View
	var err error
	switch {
	case l.id != "":
		view, err = l.engine.Observe(ctx, l.id, options)
	case l.pin != nil && l.scope.Surface == "":
		view, err = l.engine.Observe(ctx, l.pin.place.ID, options)
	default:
		view, err = l.engine.open(ctx, l.scope, options, l.reads)
	}
	view, err = l.scope.Grant.reading(view, err)
	if l.pin != nil && surface.CodeOf(err) == surface.SurfaceNotFound && (l.scope.Surface == "" || l.scope.Surface == l.pin.place.ID) {
		return nil, l.pin.stale("was on " + l.pin.place.ID + ", which is gone")
	}
	if err != nil {
		return nil, err
	}
	if l.pin != nil && view.Surface.ID != l.pin.place.ID {
		return nil, surface.Errorf(surface.InvalidArgs, "the ref is on %s, but -s names %s", l.pin.place.ID, view.Surface.ID).
			Suggest("Leave out -s, or take a snapshot of that surface first.")
	}
	l.id = view.Surface.ID
	l.last = view
	return view, nil
}

// needs tells an adapter that pages what the target could match.
func (l *locator) needs() surface.ObserveOptions {
	var last step
	switch {
	case l.target.css != "":
		return surface.ObserveOptions{CSS: l.target.css}
	case len(l.target.steps) > 0:
		last = l.target.steps[len(l.target.steps)-1]
	case l.pin != nil && isRowRole(l.pin.identity.Role):
		return surface.ObserveOptions{All: true}
	case l.pin != nil:
		return surface.ObserveOptions{Seek: &surface.Seek{Role: l.pin.identity.Role, Name: l.pin.isNamed, Exact: l.pin.identity.Name}}
	default:
		return surface.ObserveOptions{}
	}
	if seek := seekRow(l.target.steps); seek != nil {
		return surface.ObserveOptions{Seek: seek}
	}
	// Rows are matched by their text, and a position counts every row.
	counted := slices.ContainsFunc(l.target.steps, func(s step) bool { return s.nth > 0 && isRowRole(s.role) })
	if counted || isRowRole(last.role) {
		return surface.ObserveOptions{All: true}
	}
	seek := &surface.Seek{Role: last.role, Name: func(name string) bool { return last.matchesName(surface.FoldName(name)) }}
	if len(last.name) == 1 {
		seek.Exact = last.name[0]
	}
	return surface.ObserveOptions{Seek: seek}
}

// seekRow asks for the rows that hold every word of the first row that the target
// names, since whatever it matches is in one of them. It returns nil if there is none.
func seekRow(steps []step) *surface.Seek {
	at := slices.IndexFunc(steps, func(s step) bool { return s.role == surface.RoleRow })
	if at < 0 {
		return nil
	}
	words := strings.Fields(strings.Join(steps[at].name, " "))
	if len(words) == 0 {
		return nil
	}
	return &surface.Seek{Role: surface.RoleRow, Name: func(text string) bool {
		folded := surface.FoldText(text)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(folded, word) })
	}}
}

// look observes what the target needs. A ref to a row is first sought in the part
// of its table that is in view: if its very element is there, no other row matters.
func (l *locator) look(ctx context.Context, needs surface.ObserveOptions) (*View, error) {
	if l.pin == nil || len(l.target.steps) > 0 || l.pin.identity.Handle == "" || !isPaged(l.pin.identity.Role) {
		return l.observe(ctx, needs)
	}
	glance := needs
	glance.All = false
	glance.Seek = nil
	view, err := l.observe(ctx, glance)
	if err != nil || view.Partial == "" {
		return view, err
	}
	if found, _ := view.locate(l.pin, identityOnly); len(found) == 1 && view.entries[found[0]].node.Handle == l.pin.identity.Handle {
		return view, nil
	}
	return l.observe(ctx, needs)
}

func isPaged(role surface.Role) bool { return isRowRole(role) || role == surface.RoleCell }

func isRowRole(role surface.Role) bool {
	return role == surface.RoleRow || role == "listitem" || role == "treeitem"
}

// matches returns the positions of the nodes that the target names.
func (l *locator) matches(view *View) ([]int, error) {
	if l.target.css != "" && view.Surface.Kind != surface.KindPage {
		return nil, view.takesNoCSS()
	}
	found := []int{0}
	var scope []int
	if l.pin != nil {
		var err error
		found, err = l.locatePin(view)
		if err != nil {
			return nil, err
		}
		scope = found
	}
	switch {
	case len(found) > 1:
	case l.target.css != "":
		found = view.matchCSS(scope, l.target.steps)
	case len(l.target.steps) > 0:
		return view.matchAgreed(scope, l.target.steps)
	}
	return found, nil
}

// resolve returns the position of the one node that the target names.
func (l *locator) resolve(view *View) (int, error) {
	found, err := l.matches(view)
	if surface.CodeOf(err) == surface.StaleRef {
		return 0, l.explainStale(view, surface.AsError(err))
	}
	if err != nil {
		return 0, err
	}
	found = l.meant(view, found)
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		return 0, &noMatchError{view: view, target: l.target}
	default:
		return 0, l.ambiguous(view, found)
	}
}

// noMatchError puts off the search for near misses until the waiting is over.
type noMatchError struct {
	view   *View
	target target
}

func (m *noMatchError) Error() string { return m.Unwrap().Error() }

func (m *noMatchError) Unwrap() error {
	return surface.Errorf(surface.ElementNotFound, "nothing matches %q on %s", plain.Cut(m.target.text, 200), m.view.title())
}

func (l *locator) explain(m *noMatchError) *surface.Error {
	failure := surface.AsError(m)
	if m.view.BeyondReach {
		failure.Message += ", as far as it can be read (" + strings.TrimSuffix(m.view.Partial, ".") + ")"
	}
	var near []Match
	if m.target.css == "" {
		near = m.view.nearMisses(m.target.steps)
	}
	if closed := m.view.unreadMenus(); len(closed) > 0 && len(near) == 0 {
		failure.Message += ". The items of a closed menu cannot be read: click " + strings.Join(closed, " or ") + " first to look there"
	}
	if len(near) == 0 {
		return failure.Suggest("`action-tui snapshot -s %s` shows what is there.", m.view.Surface.ID)
	}
	return failure.WithCandidates(l.engine.offer(l.scope, near)).Suggest("Names must match whole. Did you mean one of these?")
}

// nearMisses prefers what is in a row or group that was named in part, to its twins in every other row.
func (v *View) nearMisses(steps []step) []Match {
	last := len(steps) - 1
	loose := slices.Clone(steps)
	for i, s := range loose[:last] {
		if len(s.name) == 1 {
			loose[i].name = []string{"", s.name[0], ""}
		}
	}
	found := v.match(nil, loose)
	if last == 0 || len(found) == 0 {
		return v.Search(strings.Join(steps[last].name, " "), listedNearMisses)
	}
	matches := make([]Match, min(len(found), listedNearMisses))
	for i := range matches {
		matches[i] = v.matchAt(found[i], 0.8, "part of its row's or group's name")
	}
	return matches
}

func (l *locator) ambiguous(view *View, found []int) error {
	matches := make([]Match, min(len(found), listedMatches))
	for i := range matches {
		matches[i] = view.matchAt(found[i], 1, "role, whole name")
	}
	what := fmt.Sprintf("%q", plain.Cut(l.target.text, 200))
	if l.target.text == "" {
		what = l.pin.describe()
	}
	failure := surface.Errorf(surface.AmbiguousTarget, "%d targets match %s", len(found), what).
		WithCandidates(l.engine.offer(l.scope, matches)).With("matches", len(found))
	if len(found) > len(matches) {
		return failure.Suggest("These are the first %d. Use one of these selectors, or name the row or group.", len(matches))
	}
	return failure.Suggest("Use one of these selectors.")
}

// once observes and resolves without waiting, for operations that only read.
func (l *locator) once(ctx context.Context, options surface.ObserveOptions) (*View, int, error) {
	l.reads = true
	needs := l.needs()
	observe := l.look
	if options.All {
		observe = l.observe
	}
	options.Seek = needs.Seek
	options.CSS = needs.CSS
	options.All = options.All || needs.All
	view, err := observe(ctx, options)
	if err != nil {
		return nil, 0, err
	}
	at, err := l.resolve(view)
	return view, at, view.WithoutPasswords(ctx, l.final(err))
}

func (v *View) title() string {
	if v.Surface.Title == "" || v.Screen != nil {
		return v.Surface.ID
	}
	return QuoteName(plain.Cut(v.Surface.Title, 60))
}

// final turns the last failure to resolve into the error that the caller sees.
func (l *locator) final(err error) error {
	if m, ok := errors.AsType[*noMatchError](err); ok {
		return l.explain(m)
	}
	return err
}
