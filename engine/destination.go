package engine

import (
	"context"

	"github.com/action-tui/action/surface"
)

// addDestination has the locator find a second target on the same surface.
func (l *locator) addDestination(text string) (err error) {
	if text == "" {
		return nil
	}
	l.destination, err = l.engine.newLocator(l.scope, text, nil)
	if err != nil {
		return err
	}
	if pin := l.destination.pin; pin != nil && l.pin == nil && l.scope.Surface == "" {
		l.id = pin.place.ID
	}
	return nil
}

// lookForAction observes what an action needs. Paging could hide a destination, or its twin.
func (l *locator) lookForAction(ctx context.Context, needs surface.ObserveOptions) (*View, error) {
	if to := l.destination; to != nil && to.target.css != "" {
		if needs.CSS != "" {
			return nil, surface.Errorf(surface.InvalidArgs, "only one end of a drag can be named by css=").Suggest("Name the other by its ref or its name.")
		}
		needs.CSS = to.target.css
	}
	view, err := l.look(ctx, needs)
	if err != nil || l.destination == nil || view.Partial == "" {
		return view, err
	}
	return l.observe(ctx, surface.ObserveOptions{All: true, Seek: l.destination.needs().Seek})
}

// findDestination resolves where a drag ends. Without a second target, that is the first.
func (p *plan) findDestination(l *locator) error {
	if p.step.Action.Verb != surface.Drag {
		return nil
	}
	to := l.destination
	if to == nil {
		p.step.Destination = p.step.Target
		return nil
	}
	if to.pin != nil && to.pin.place.ID != p.view.Surface.ID {
		return surface.Errorf(surface.InvalidArgs, "the destination is on %s, and the target on %s", to.pin.place.ID, p.view.Surface.ID).
			Suggest("Both ends of a drag must be on one surface.")
	}
	at, err := to.resolve(p.view)
	if err != nil {
		return err
	}
	p.step.Destination = p.view.entries[at].node
	end := plan{step: surface.Step{Action: p.step.Action, Target: p.step.Destination}}
	return end.checkStates()
}
