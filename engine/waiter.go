package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const shownText = 300

// waiter takes one look at a time, and remembers what it needs between them.
type waiter struct {
	Condition
	engine *Engine
	scope  Scope
	// id is fixed by the first observation, so that waiting never changes surface.
	id string
	// still is the view that has not changed since stillSince.
	still      *View
	stillSince time.Time
	// ending is the state that every look since endingSince has seen, while waiting for Done.
	ending      string
	endingSince time.Time
}

func (w *waiter) look(ctx context.Context) (Observed, error) {
	if w.Window != "" {
		return w.lookForWindow(ctx)
	}
	// A ref is loaded anew each time, which is how it follows the latest snapshot.
	l, err := w.engine.newLocator(w.scope, w.Element, nil)
	if err != nil {
		if surface.CodeOf(err) == surface.ElementNotFound && w.State != Gone && w.scope.Snapshot == "" && l.target.ref.snapshot == "" {
			return Observed{State: "missing", Detail: surface.AsError(err).Message}, nil
		}
		return Observed{}, err
	}
	if l.pin == nil {
		l.id = w.id
	}
	needs := l.needs()
	needs.All = needs.All || w.Text != ""
	view, err := l.look(ctx, needs)
	if err != nil {
		return w.withoutSurface(err)
	}
	w.id = view.Surface.ID
	var seen Observed
	switch {
	case w.Element != "":
		seen, err = w.lookAtElement(ctx, l, view)
	case w.Text != "":
		seen, err = w.lookForText(view)
	case w.Idle > 0:
		seen = w.lookForStillness(view)
	case w.Done:
		seen, err = w.lookForEnding(view)
	default:
		state := cmp.Or(string(view.Surface.Status), "unknown")
		seen = Observed{State: state, Detail: "it is " + state, met: view.Surface.Status == w.Status}
	}
	seen.Surface = &view.Surface
	seen.view = view
	return seen, err
}

// withoutSurface waits for a named surface to open. One that was never seen is not gone: its name may be misspelt.
func (w *waiter) withoutSurface(err error) (Observed, error) {
	failure := surface.AsError(err)
	switch {
	case failure.Code == surface.StaleRef:
		return w.absent("stale", failure.Message), nil
	case failure.Code != surface.SurfaceNotFound:
	case w.id != "" && w.State == Gone:
		return w.absent(Gone, w.id+" has closed"), nil
	case w.id == "" && w.State != Gone && w.scope.Surface != "" && w.engine.owner(w.scope.Surface) == nil:
		return w.absent("no_surface", failure.Message), nil
	}
	return Observed{}, err
}

func (w *waiter) absent(state, detail string) Observed {
	if w.State == Gone {
		state = Gone
	}
	return Observed{State: state, Detail: detail, met: w.State == Gone}
}

func (w *waiter) lookForWindow(ctx context.Context) (Observed, error) {
	if w.engine.owner(w.Window) != nil && !strings.Contains(w.Window, ": ") {
		view, err := w.engine.Observe(ctx, w.Window, surface.ObserveOptions{RootOnly: true})
		if err == nil {
			return w.open(view.Surface)
		}
		return w.notOpen(err)
	}
	listing, err := w.engine.listFor(ctx, w.Window)
	if err != nil {
		return Observed{}, ctx.Err()
	}
	id, err := pickSurface(listing, w.Window)
	if err != nil {
		// A listing that was cut short proves nothing.
		return w.notOpen(cmp.Or(ctx.Err(), w.scope.Grant.narrowed(err)))
	}
	return w.open(listing.Surfaces[slices.IndexFunc(listing.Surfaces, func(s surface.Surface) bool { return s.ID == id })])
}

func (w *waiter) open(s surface.Surface) (Observed, error) {
	if err := w.scope.Grant.reaches(s, s.Kind); err != nil {
		return Observed{}, err
	}
	return Observed{State: Visible, Detail: s.ID + " is open", Surface: &s, met: w.State != Gone}, nil
}

func (w *waiter) notOpen(err error) (Observed, error) {
	switch failure := surface.AsError(err); {
	case failure.Code == surface.SurfaceNotFound:
		return w.absent("missing", failure.Message), nil
	case failure.Code == surface.AmbiguousTarget && w.State == Gone:
		return Observed{State: Visible, Detail: failure.Message}, nil
	default:
		return Observed{}, err
	}
}

func (w *waiter) lookAtElement(ctx context.Context, l *locator, view *View) (Observed, error) {
	found, err := l.matches(view)
	shown := slices.DeleteFunc(slices.Clone(found), func(at int) bool { return view.entries[at].node.Is(surface.StateHidden) })
	switch {
	case surface.CodeOf(err) == surface.StaleRef:
		return w.absent("stale", surface.AsError(err).Message), nil
	case err != nil:
		return Observed{}, err
	case len(found) == 0 && w.State == Gone:
		return w.absent(Gone, "nothing matches"), view.unreadable()
	case len(found) == 0:
		return w.absent("missing", "nothing matches on "+view.Surface.ID), nil
	case len(shown) == 0 && (len(found) > 1 || w.State != Actionable):
		return w.absent("hidden", "it is hidden"), nil
	case len(found) > 1 && w.State == Gone:
		return Observed{State: Visible, Detail: fmt.Sprintf("%d targets still match", len(shown))}, nil
	case len(found) > 1:
		return Observed{}, l.ambiguous(view, found)
	}
	node := view.entries[found[0]].node
	candidate := view.matchAt(found[0], 1, "the only match").Candidate()
	if len(l.target.steps) == 0 {
		candidate.Ref = l.ref
	}
	seen := Observed{State: Visible, Detail: "it is visible", Target: &candidate, met: w.State != Gone}
	if w.State == Actionable {
		if err := seen.noteChecks(checkActionable(ctx, view, found[0])); err != nil {
			return seen, err
		}
	}
	if w.Value == nil {
		return seen, nil
	}
	if node.Is(surface.StateSecure) {
		return seen, surface.Errorf(surface.ActionNotSupported, "%s is a password field, and is never read", describe(node))
	}
	value := view.Text(node)
	seen.Value = new(plain.Cut(value, shownText))
	if value != *w.Value && (node.Range == nil || !sameNumber(value, *w.Value)) {
		seen.Detail = "it has another value"
		seen.met = false
	}
	return seen, nil
}

func (o *Observed) noteChecks(err error) error {
	switch surface.CodeOf(err) {
	case "":
		o.State = Actionable
		o.Detail = "it passes every check"
	case surface.NotActionable, surface.ActionNotSupported, surface.StaleRef:
		failure := surface.AsError(err)
		o.Check = failure.Check()
		o.State = "not_actionable"
		o.Detail = failure.Message
		o.met = false
	default:
		return err
	}
	return nil
}

// checkActionable runs an action's checks for the node's default action. Policy is the action's own affair.
func checkActionable(ctx context.Context, view *View, at int) error {
	node := view.entries[at].node
	verb := surface.Click
	if len(node.Actions) > 0 {
		verb = node.Actions[0]
	}
	p := &plan{view: view, at: at, step: surface.Step{Action: surface.Action{Verb: verb}, Observation: view.Observation, Target: node}}
	if err := p.checkStates(); err != nil {
		return err
	}
	routes := view.routes(p.step)
	if len(routes) == 0 {
		return view.unsupported(node, verb)
	}
	p.step.Route = routes[0]
	if verb == surface.Select {
		// It cannot be checked further without its option.
		return p.checkStable(ctx)
	}
	return p.checkReady(ctx)
}

func (w *waiter) lookForText(view *View) (Observed, error) {
	text := view.Text(view.Tree)
	wanted := evenlySpaced(w.Text)
	if view.Printed != nil && w.State != Gone && strings.Contains(evenlySpaced(text), wanted) {
		text = view.Printed()
	}
	if !strings.Contains(evenlySpaced(text), wanted) {
		seen := w.absent("missing", "it is not shown on "+view.Surface.ID)
		seen.Text = endOf(text, 10*shownText)
		seen.isEnd = true
		if w.State == Gone {
			return seen, view.unreadable()
		}
		return seen, nil
	}
	seen := Observed{State: Visible, Detail: "it is shown on " + view.Surface.ID, Text: plain.Cut(wanted, shownText), met: w.State != Gone}
	for line := range strings.Lines(text) {
		line = evenlySpaced(line)
		if strings.Contains(line, wanted) {
			seen.Text = plain.Cut(line, shownText)
		}
	}
	return seen, nil
}

func endOf(text string, bytes int) string {
	return strings.ToValidUTF8(text[max(0, len(text)-bytes):], "")
}

func evenlySpaced(text string) string {
	return plain.SingleSpaced(norm.NFC.String(text))
}

func (w *waiter) lookForStillness(view *View) Observed {
	if w.still == nil || !sameContent(w.still, view) {
		w.still = view
		w.stillSince = time.Now()
	}
	still := time.Since(w.stillSince)
	seen := Observed{State: "changing", Detail: "it has not changed for " + still.Round(time.Millisecond).String()}
	if still >= w.Idle {
		seen.State = "idle"
		seen.met = true
	}
	return seen
}

// sameContent ignores a terminal's status, which settles some seconds after its last output.
// The same line printed again and again shows only in the length of the scrollback.
func sameContent(a, b *View) bool {
	if a.Screen == nil || b.Screen == nil {
		return sameView(a, b)
	}
	return a.Screen.Text == b.Screen.Text && a.Semantic.Fields["history_lines"] == b.Semantic.Fields["history_lines"]
}
