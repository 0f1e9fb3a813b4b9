package engine

import (
	"cmp"
	"context"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// check refuses what cannot be done to the target, whoever asks.
func (a *action) check() error {
	if err := a.plan.checkStates(); err != nil {
		return err
	}
	if step := a.plan.step; step.Action.Replaces != nil && step.Target.Entry() != *step.Action.Replaces {
		return surface.Errorf(surface.StaleRef, "the text of %s has changed since it was read", describe(step.Target)).Suggest("Read it again.")
	}
	return a.plan.findDestination(a.locator)
}

// checkReady has the adapter confirm that the target is at rest and can take the step now.
func (p *plan) checkReady(ctx context.Context) error {
	var refusal error
	// This comes first, since an adapter may read the target as a part of it.
	if checker, ok := p.view.adapter.(surface.Checker); ok && p.done == nil {
		refusal = checker.Check(ctx, p.step)
	}
	if surface.CodeOf(refusal).IsLate() {
		return refusal
	}
	return cmp.Or(p.checkStable(ctx), refusal)
}

func (p *plan) checkStates() error {
	node := p.step.Target
	verb := p.step.Action.Verb.Info()
	switch {
	case verb.Aim == surface.AtSurface:
		return nil
	case node.Is(surface.StateHidden) && !node.WorksHidden:
		return surface.Refusef("visible", "%s is hidden", describe(node)).Suggest("Open the tab, menu or section that holds it.")
	case node.Is(surface.StateDisabled) && !verb.TakesDisabled:
		return p.view.refuseDisabled(node)
	case node.Is(surface.StateCovered):
		return surface.Refusef("covered", "%s is covered by something that takes its input", describe(node)).
			Suggest("Answer or close the dialog first.")
	case node.OptionsAppear && verb.Verb == surface.Select:
		// A combo box that is only for choosing from is often a read-only field.
		return nil
	case node.Is(surface.StateReadOnly) && !verb.TakesReadOnly:
		return surface.Refusef("editable", "%s is read-only", describe(node))
	}
	return nil
}

func (v *View) refuseDisabled(node *surface.Node) error {
	failure := surface.Refusef("enabled", "%s is disabled", describe(node))
	if key, has := CommandKey(node); has {
		return failure.Suggest("Do what enables it first. If the app disables it only because its window is in the background, use `action-tui press %s -s %s`.",
			plain.ShellWord(key.String()), v.Surface.ID)
	}
	return failure.Suggest("Do what enables it first, or give it longer with --timeout.")
}

// checkStable reads the target again. It must not have moved or changed since the tree was read.
func (p *plan) checkStable(ctx context.Context) error {
	refresher, ok := p.view.adapter.(surface.Refresher)
	before := p.step.Target
	if !ok || before.Rect == nil || p.at == 0 {
		return nil
	}
	now, err := refresher.Refresh(ctx, p.view.Observation, before)
	if surface.CodeOf(err) == surface.StaleRef || err == nil && !sameSpot(before, now) {
		return surface.Refusef(surface.StableCheck, "%s is still moving or changing", describe(before))
	}
	return err
}

func sameSpot(before, now *surface.Node) bool {
	return (now.Rect == nil || *now.Rect == *before.Rect) && now.Is(surface.StateDisabled) == before.Is(surface.StateDisabled)
}
