package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/internal/text/sensitive"
	"github.com/action-tui/action/surface"
)

// The bounds of an action's account of the tree.
const (
	mostChanges   = 30
	mostAlerts    = 3
	mostGoneNamed = 3
	longestChange = 120
	longestAlert  = 200
)

// sequel is what followed a delivery.
type sequel struct {
	surface.Sequel
	// after is nil if the surface was not read again, and found is empty unless it was compared with the plan's view.
	after *View
	found comparison
}

// readSequel asks the adapter what followed. It returns nil for one that does not tell.
func (a *action) readSequel(ctx context.Context, outcome surface.Outcome) *sequel {
	if outcome.Sequel == nil {
		return nil
	}
	s := &sequel{Sequel: outcome.Sequel(ctx)}
	before := a.plan.view
	now := before.Surface
	now.URL = cmp.Or(s.Effects.URL, now.URL)
	// The action may have led to a page that the caller may not read.
	if a.request.Grant.reaches(now, before.kind()) != nil {
		s.Effects = surface.Effects{Status: s.Effects.Status, LoadError: s.Effects.LoadError}
		return s
	}
	if s.After == nil {
		return s
	}
	after := newView(before.adapter, s.After)
	s.after = after
	if s.Replaced {
		s.found = compareSketches(nil, after.sketches(0, nil))
		return s
	}
	shared := sharedNodes(before, after)
	s.found = compareSketches(before.sketches(0, shared), after.sketches(0, shared))
	s.found.reordered = s.found.reordered || !slices.Equal(before.orderOf(shared), after.orderOf(shared))
	return s
}

// sharedNodes returns the tops of the subtrees that an adapter has taken over from one view to the next.
func sharedNodes(before, after *View) map[*surface.Node]bool {
	shared := map[*surface.Node]bool{}
	earlier := before.positions()
	for at := 0; at < len(after.entries); at++ {
		if _, isOld := earlier[after.entries[at].node]; isOld {
			shared[after.entries[at].node] = true
			at = after.entries[at].end - 1
		}
	}
	return shared
}

func (v *View) orderOf(nodes map[*surface.Node]bool) (order []*surface.Node) {
	for at := 0; at < len(v.entries) && len(order) < len(nodes); at++ {
		if nodes[v.entries[at].node] {
			order = append(order, v.entries[at].node)
			at = v.entries[at].end - 1
		}
	}
	return order
}

// judge corrects a result's delivery by what followed. A target that is gone proves nothing if an error page, or its
// own double, has taken its place.
func (s *sequel) judge(action surface.Action, result *Result) {
	verb := action.Verb
	saved := slices.ContainsFunc(s.Effects.Downloads, func(d surface.Download) bool { return d.State == surface.Saved })
	isGone := result.Verification != nil && result.Verification.Detail == targetGone
	isSame := s.after != nil && !s.Replaced && s.Effects.URL == "" && len(s.found.changes) == 0 && len(s.found.gone) == 0 && !s.found.reordered
	becameDownload := verb.IsForSurface() && len(s.Effects.Downloads) > 0 && !s.Replaced
	// A value that was read back has gone with its document.
	wasLeft := verb.Info().Edits && isEffectRequired(action) && (s.Replaced || s.Effects.Loading)
	if s.Effects.IsDeadEnd() || becameDownload || wasLeft || isGone && (isSame || s.Effects.Loading) {
		result.Delivery = surface.Delivered
		result.Verification = nil
	}
	switch {
	case s.Effects.IsDeadEnd(), result.Verification != nil && !isGone, verb.Info().Effect == surface.KnownEffect:
	case saved:
		result.setVerified(&surface.Evidence{Channel: result.Channel, Detail: "a file was downloaded"})
	case s.Replaced && s.Effects.Status != 0 && !s.Effects.Loading:
		result.setVerified(&surface.Evidence{Channel: result.Channel, Detail: "a page has loaded"})
	}
}

// effects returns what to tell the caller, or nil if nothing followed. It comes after noteEdit, so that the refs which it
// gives are newer than the action's own edit.
func (a *action) effects(ctx context.Context) *surface.Effects {
	s := a.sequel
	if s == nil {
		return nil
	}
	effects := s.Effects
	if s.after != nil {
		a.addAccount(&effects)
	}
	if reflect.ValueOf(effects).IsZero() {
		return nil
	}
	texts := effects.Texts()
	gone := a.plan.view.outermost(s.found.gone)
	for _, node := range gone {
		texts = append(texts, &node.Name)
	}
	a.concealTyped(texts...)
	if s.Conceal != nil && slices.ContainsFunc(texts, func(text *string) bool { return *text != "" }) {
		s.Conceal(ctx, texts)
	}
	// Texts are quoted and cut last, since a part of a password would not be recognised.
	for _, node := range gone {
		effects.FirstGone = append(effects.FirstGone, strings.TrimPrefix(describe(node), "the "))
	}
	cutTexts(&effects)
	return &effects
}

// concealTyped takes the action's own text out of some texts, if it may be a password.
func (a *action) concealTyped(texts ...*string) {
	typed := typedText(a.request.Action)
	if typed == "" || !mayBePassword(a.plan) {
		return
	}
	conceal := sensitive.Concealer(typed)
	for _, text := range texts {
		*text = conceal(*text)
	}
}

// withEffects adds to a failure what followed all the same.
func withEffects(err error, effects *surface.Effects) error {
	if effects == nil {
		return err
	}
	failure := *surface.AsError(err)
	failure.Details = maps.Clone(failure.Details)
	return failure.With("effects", effects)
}

func cutTexts(effects *surface.Effects) {
	for _, top := range effects.Changes {
		for node := range top.All() {
			node.Name = plain.Cut(node.Name, longestChange)
			node.Value = plain.Cut(node.Value, longestChange)
		}
	}
	for _, text := range effects.Texts() {
		limit := longestAlert
		if text == &effects.URL {
			limit *= 10
		}
		*text = plain.Cut(*text, limit)
	}
}

func (a *action) addAccount(effects *surface.Effects) {
	s := a.sequel
	changes := maps.Clone(s.found.changes)
	if own, found := s.after.elementOf(a.plan.step.Target); found && a.isToldAlready(s.after.entries[own].node) {
		delete(changes, own)
	}
	effects.Alerts = s.after.takeAlerts(changes)
	maps.DeleteFunc(changes, func(at int, _ surface.Change) bool { return s.after.onlyLabelsControl(at, s.found.changes) })
	effects.Gone = len(s.found.gone)
	effects.Reordered = s.found.reordered
	if s.Replaced && len(changes) > mostChanges {
		// The start of a large page is its navigation, which says little.
		effects.Rest = "A snapshot shows the new page."
		return
	}
	listed := s.after.foremost(changes)
	if more := len(changes) - len(listed); more > 0 {
		effects.Rest = fmt.Sprintf("%d more are new or changed; a snapshot shows them.", more)
	}
	effects.Changes = a.listChanges(s.after, listed)
}

// isToldAlready reports a target that has changed only as it was asked to.
func (a *action) isToldAlready(now *surface.Node) bool {
	step := a.plan.step
	switch {
	case now.Name != step.Target.Name, now.Is(surface.StateExpanded) != step.Target.Is(surface.StateExpanded):
		return false
	case step.Action.Verb == surface.Fill:
		return now.Value == step.Action.Text
	case step.Action.Verb == surface.Type:
		return now.Value == step.Target.Value+step.Action.Text
	default:
		return step.Action.Verb.Info().Effect == surface.KnownEffect && a.result.Verification != nil
	}
}

// onlyLabelsControl reports the text or the icon inside a named control that is listed itself.
func (v *View) onlyLabelsControl(at int, changes map[int]surface.Change) bool {
	control := v.nearest(at, func(node *surface.Node) bool { return node.Role == surface.RoleButton || node.Role == surface.RoleLink })
	return changes[control] != "" && v.entries[control].folded != "" && len(v.entries[at].node.Actions) == 0
}

// takeAlerts returns the texts of the alerts that have changed, and drops from the changes what those texts say.
func (v *View) takeAlerts(changes map[int]surface.Change) (texts []string) {
	isAlert := func(node *surface.Node) bool { return node.Role == "alert" || node.Role == "status" && isPopup(node) }
	for _, at := range slices.Sorted(maps.Keys(changes)) {
		alert := at
		if !isAlert(v.entries[at].node) {
			alert = v.nearest(at, isAlert)
		}
		if alert == 0 {
			continue
		}
		text := strings.TrimSpace(v.entries[alert].node.Name + " " + v.text(alert, 4*longestAlert))
		if text != "" && !slices.Contains(texts, text) {
			if len(texts) == mostAlerts {
				continue
			}
			texts = append(texts, text)
		}
		if len(v.entries[at].node.Actions) == 0 {
			delete(changes, at)
		}
	}
	return texts
}

// foremost keeps as many changes as an account has room for. A menu or a dialog comes first, though it is often last in the tree.
func (v *View) foremost(changes map[int]surface.Change) map[int]surface.Change {
	opens := func(node *surface.Node) bool { return isPopup(node) || node.Role == "listbox" }
	var first, rest []int
	for _, at := range slices.Sorted(maps.Keys(changes)) {
		if opens(v.entries[at].node) || v.nearest(at, opens) > 0 {
			first = append(first, at)
		} else {
			rest = append(rest, at)
		}
	}
	listed := map[int]surface.Change{}
	for _, at := range slices.Concat(first, rest)[:min(len(changes), mostChanges)] {
		listed[at] = changes[at]
	}
	return listed
}

// listChanges gives refs to the targets among the changes. The caller's latest snapshot stays as it is.
func (a *action) listChanges(view *View, changes map[int]surface.Change) []*surface.Node {
	stored := session.NewSnapshot()
	var targets []*surface.Node
	nodes := view.outline(0, changes, func(at int) *surface.Node {
		from := view.entries[at].node
		node := &surface.Node{Role: from.Role, Name: from.Name, States: slices.DeleteFunc(slices.Clone(from.States), isPassing)}
		if valueOf(from) != "" {
			node.Value = from.Value
		}
		if len(from.Actions) > 0 {
			node.Ref = stored.Add(view.place(), view.identityOf(at), view.subjectOf(at))
			targets = append(targets, node)
		}
		return node
	})
	if len(targets) == 0 {
		return nodes
	}
	a.engine.noteRefs(a.locator.scope, view)
	if a.engine.store.Save(a.locator.scope.Session, stored) != nil {
		// The action has happened, and must not look as if it had failed.
		for _, node := range targets {
			node.Ref = ""
		}
	}
	return nodes
}

// outermost copies what names the first few of some nodes that lie in no other of them.
func (v *View) outermost(positions []int) (nodes []*surface.Node) {
	end := 0
	for _, at := range positions {
		if at < end || len(nodes) == mostGoneNamed {
			continue
		}
		end = v.entries[at].end
		node := v.entries[at].node
		nodes = append(nodes, &surface.Node{Role: node.Role, Name: node.Name, Place: node.Place})
	}
	return nodes
}
