package engine

import (
	"slices"

	"github.com/action-tui/action/surface"
)

// authorize keeps the routes that this caller may take, and refuses if there is none.
func (a *action) authorize() error {
	if err := a.plan.checkApproved(a.approved); err != nil {
		return err
	}
	if err := a.plan.checkConfined(a.engine.supervisor, a.request); err != nil {
		return err
	}
	if err := checkScript(a.request); err != nil {
		return err
	}
	return a.plan.chooseRoutes(a.request)
}

// checkConfined keeps a caller that is not the person from answering in their place.
// Its input goes only where the adapter sees that it answers nothing.
func (p *plan) checkConfined(supervisor Supervisor, request Request) error {
	on := p.view.Surface
	isTerminal := p.view.Screen != nil || on.Kind == surface.KindTerminal || on.Kind == surface.KindAgent
	p.step.Caller.MayAnswer = slices.Contains(request.Allow, surface.RiskAnswer)
	switch {
	case !request.Confined || !isTerminal || request.Action.Verb == surface.Focus:
		return nil
	case on.Self:
		// Its keys would pass for the person's, and could change what it is permitted.
		return surface.Errorf(surface.PolicyDenied, "%s is the caller's own terminal, which takes only the person's keys", on.ID).With("check", "person")
	case supervisor != nil && supervisor.WatchesFrom(on):
		return surface.Errorf(surface.PolicyDenied, "%s runs Action itself, which takes only the person's keys", on.ID).With("check", "person")
	case request.Action.Verb.ManagesPane():
		// The adapter knows who started the pane.
		return nil
	case p.step.Caller.MayAnswer:
		return nil
	case request.Action.Verb == surface.Run && on.Status != surface.StatusWaiting:
		// The adapter refuses a command anywhere but at a free prompt, whoever asks.
		return nil
	}
	intake := surface.IntakeUnknown
	if p.view.Intake != nil {
		intake = p.view.Intake(p.step)
	}
	var reason string
	switch {
	case intake == surface.IntakeFree:
		return nil
	case intake == surface.IntakeDraft:
		reason = "this would change a line that someone else has begun in %s"
	case on.Status == surface.StatusWaiting:
		reason = "this would answer a prompt in %s"
	default:
		reason = "this may answer something: %s shows neither an empty prompt nor a program that this caller started"
	}
	return surface.Errorf(surface.PolicyDenied, reason, on.ID).With("check", surface.PolicyCheck).With("risk", surface.RiskAnswer)
}
