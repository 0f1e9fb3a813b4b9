package engine

import (
	"cmp"
	"context"
	"strings"

	"github.com/action-tui/action/internal/trace"
	"github.com/action-tui/action/surface"
)

// Tracing adds to what a session's manifest asks for. With the zero value, the manifest decides.
type Tracing struct {
	// File takes the events, in place of the session's trace.
	File string
	// Strict refuses to start what cannot be traced.
	Strict bool
	// Text keeps typed text, though never a password.
	Text bool
	// Captures keeps pictures of the surface before and after an action.
	Captures bool
}

// actTraced is the whole of an action, between its two lines in the trace.
func (e *Engine) actTraced(ctx context.Context, request Request) (*Result, error) {
	scope, err := e.identified(request.Scope)
	if err != nil {
		return nil, err
	}
	request.Scope = scope
	span, err := e.log.Begin(ctx, eventOf(request), trace.Options(cmp.Or(request.Trace, e.tracing)), true)
	if err != nil {
		return nil, err
	}
	var last *plan
	request.planned, span.Typed = func(p *plan) { last = p }, typedText(request.Action)
	var captures *surface.Captures
	if span.KeepsCaptures() && !request.DryRun {
		captures = e.pictureBefore(ctx, request)
	}
	request.admit = func(p *plan, result *Result) error {
		noteTarget(span, p, result)
		return span.Admit()
	}
	result, err := e.actAsking(ctx, request, span, func() *plan { return last })
	if last != nil {
		noteTarget(span, last, result)
	}
	if captures != nil && (err == nil || surface.AsError(err).Delivery != surface.NotDelivered) {
		e.pictureAfter(ctx, span.Event.Surface, captures)
	}
	noteOutcome(span, result, err)
	// The action has happened, so even a strict trace must not make it look as if it had not.
	if failure := span.Finish(err, captures); failure != nil && err == nil {
		result.Warnings = append(result.Warnings, surface.AsError(failure).Message)
	}
	return result, err
}

// noteTarget records how far the last plan got.
func noteTarget(s *trace.Span, p *plan, result *Result) {
	s.Event.Surface, s.Event.On = p.view.Surface.ID, &p.view.Surface
	if p.step.Target == nil {
		return
	}
	if result != nil && result.Delivery != surface.NotDelivered && s.KeepsText() && !mayBePassword(p) {
		s.Event.Text = s.Typed
	}
	if p.step.Action.Verb == surface.Select && !mayBePassword(p) {
		// An option is left out until it is known not to be a card's month or a security answer.
		s.Event.Argument = strings.Join(optionNames(p.step.Action), ", ")
	}
	if s.IsStored() {
		s.Conceal(p.view.fieldTexts()...)
	}
	switch {
	case p.at == 0:
		// The root's name is a title, which often repeats a command line or an address.
	case result != nil:
		s.Event.Selector = result.Target.Selector
	case s.IsRead():
		s.Event.Selector = p.view.matchAt(p.at, 1, "").Candidate().Selector
	}
}

func noteOutcome(s *trace.Span, result *Result, err error) {
	if result == nil {
		s.Event.Risk, _ = surface.AsError(err).Details["risk"].(surface.Risk)
		return
	}
	s.Event.Channel, s.Event.Risk, s.Event.Delivery, s.Event.ExitCode = result.Channel, result.Risk, result.Delivery, result.ExitCode
	// Vision quotes the text that it looked for.
	if seen := result.Verification; seen != nil && seen.Channel != surface.ChannelVision {
		detail := seen.Detail
		if s.Event.Command == string(surface.Command) {
			// An editor quotes what its command printed.
			detail = trace.Unquoted(detail)
		}
		s.Event.Detail = trace.Without(detail, s.Typed)
	}
}
