package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	defaultActTimeout = 2 * time.Second
	retryPause        = 40 * time.Millisecond
	// The timeout ends the waiting. A look that has begun, and then a delivery,
	// may run this much longer, so that neither is cut off half done.
	lookGrace     = 400 * time.Millisecond
	deliveryGrace = 900 * time.Millisecond
)

// Request asks for one action on one target.
type Request struct {
	Scope
	Action surface.Action
	// Target is in the target language. With neither it nor a Pin, the action
	// goes to the surface itself, or to the field that has the surface's focus.
	Target string
	Pin    *Pin
	// Destination is the target on which a Drag ends. It is on the same surface.
	Destination string
	// Allow permits risks beyond the background.
	Allow []surface.Risk
	// Ask, if set, puts a risk that is not allowed to the person.
	Ask *Asking
	// Confined is for a caller that is not the person. Input that may answer something in a terminal then needs surface.RiskAnswer.
	Confined bool
	// Vision, if set, also looks for the effect in pictures.
	Vision *VisionCheck
	// DryRun resolves and checks, and delivers nothing.
	DryRun bool
	Trace  Tracing

	// planned is given each plan as it is begun, so that a refusal is traced with as much as was resolved.
	planned func(*plan)
	// admit has the last word before a delivery.
	admit    func(*plan, *Result) error
	approved *approval
}

// Validate refuses, without I/O, a request that no surface could take.
func (r Request) Validate() error {
	for _, text := range []string{r.Target, r.Destination} {
		if text == "" {
			continue
		}
		if _, err := parseTarget(text); err != nil {
			return err
		}
	}
	return validate(r)
}

func (r Request) caller() surface.Caller {
	return surface.Caller{ID: r.Session + "/" + r.Terminal, Confined: r.Confined}
}

// Result reports an action that was delivered, or would have been.
type Result struct {
	Target       surface.Candidate `json:"target"`
	Channel      surface.Channel   `json:"channel"`
	Risk         surface.Risk      `json:"risk"`
	Delivery     surface.Delivery  `json:"delivery"`
	Verification *surface.Evidence `json:"verification,omitempty"`
	ExitCode     *int              `json:"exit_code,omitempty"`
	// Deselected names the options of a list that takes several, which were selected before and are not now.
	Deselected []string `json:"deselected,omitempty"`
	// Question is what the surface was asking, when the action answered it.
	Question string        `json:"question,omitempty"`
	DryRun   bool          `json:"dry_run,omitempty"`
	Vision   *VisionReport `json:"vision,omitempty"`
	// Dialog is one that the action raised. The page waits until it is answered.
	Dialog *surface.Dialog `json:"dialog,omitempty"`
	// FocusMoved is set when a background action moved the focus after all.
	FocusMoved bool     `json:"focus_moved,omitempty"`
	Warnings   []string `json:"warnings,omitempty"`
}

// plan is a step that has passed every check.
type plan struct {
	view   *View
	at     int
	step   surface.Step
	routes []surface.Route
	// withheld are the routes whose risk was not allowed.
	withheld []surface.Route
	origin   origin
	// done is set when the target is already as the action would leave it.
	done *surface.Evidence
}

// Act resolves, checks, delivers, verifies and traces. It waits for a missing or busy
// target until the context's deadline, or for two seconds without one, and
// returns within a second after that.
func (e *Engine) Act(ctx context.Context, request Request) (*Result, error) {
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultActTimeout)
		defer cancel()
	}
	result, err := e.actTraced(ctx, request)
	if err != nil {
		failure := *surface.AsError(err)
		if failure.Delivery == surface.NotDelivered && failure.Code != surface.InvalidArgs {
			failure.Message += "; " + nothingDone(request.Action.Verb)
		}
		return nil, &failure
	}
	return result, nil
}

func (e *Engine) act(ctx context.Context, request Request) (*Result, error) {
	if err := validate(request); err != nil {
		return nil, err
	}
	l, err := e.newLocator(request.Scope, request.Target, request.Pin)
	if err != nil {
		return nil, err
	}
	if err := l.addDestination(request.Destination); err != nil {
		return nil, err
	}
	p, err := awaitPlan(ctx, l, request)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Target: p.view.matchAt(p.at, 1, "the only match").Candidate(), Channel: p.routes[0].Channel, Risk: p.routes[0].Risk,
		Delivery: surface.NotDelivered, DryRun: request.DryRun, Question: p.question(),
	}
	if l.target.ref != nil && len(l.target.steps) == 0 {
		result.Target.Ref = l.ref
	}
	switch {
	case request.DryRun:
		return result, nil
	case p.done != nil:
		result.Delivery, result.Verification = surface.Verified, p.done
		return result, nil
	}
	defer e.wakeFollowers()
	grace := deliveryGrace
	if request.Action.Verb == surface.Run {
		// A command that is still running is an answer, not something half done.
		grace = 0
	}
	ctx, cancel := extend(ctx, grace)
	defer cancel()
	before := *p
	err = e.deliverUntilSet(ctx, p, result)
	if err == nil || surface.AsError(err).Delivery != surface.NotDelivered {
		e.noteAnswer(l.scope, &before)
		e.noteEdit(ctx, l, &before, result)
	}
	if err == nil {
		result.Deselected = before.deselected()
	}
	return result, err
}

// deliverUntilSet toggles a box with three states a second time, since no toggle leads straight from mixed to off.
func (e *Engine) deliverUntilSet(ctx context.Context, p *plan, result *Result) error {
	if err := e.deliver(ctx, p, result); !errors.Is(err, errHalfway) {
		return err
	}
	e.noteEdit(ctx, p.origin.locator, p, result)
	first := *p
	_, err := p.again(ctx)
	if err == nil && p.step.Target.Handle != first.step.Target.Handle && !first.view.isStill(first.step.Target, p.view, p.step.Target, toTitles) {
		err = stale("another box has taken its place")
	}
	if err == nil {
		err = e.deliver(ctx, p, result)
	}
	if err == nil || errors.Is(err, errHalfway) {
		return err
	}
	failure := *surface.AsError(err)
	failure.Message = "the box was toggled once and needed a second toggle, but " + failure.Message
	if failure.Delivery == surface.NotDelivered {
		failure.Delivery = surface.Delivered
	}
	return &failure
}

// awaitPlan is the one retry loop. It reports the last reason it had to wait.
func awaitPlan(ctx context.Context, l *locator, request Request) (*plan, error) {
	if request.Action.Verb == surface.Run {
		// However long the command may take, it must not start late.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, defaultActTimeout)
		defer cancel()
	}
	look, cancel := extend(ctx, lookGrace)
	defer cancel()
	var reason error
	for {
		began := time.Now()
		p, err := makePlan(look, l, request)
		switch code := surface.CodeOf(err); {
		case err == nil:
			p.origin = origin{locator: l, request: request, cost: time.Since(began)}
			p.origin.deadline, _ = ctx.Deadline()
			return p, nil
		case code == surface.ElementNotFound, code == surface.NotActionable:
			reason = err
		case reason != nil && look.Err() != nil:
			return nil, l.final(reason)
		default:
			return nil, err
		}
		if !pause(ctx, retryPause) {
			return nil, l.final(reason)
		}
	}
}

func (e *Engine) deliver(ctx context.Context, p *plan, result *Result) (err error) {
	if e.preview != nil && result.Risk == surface.RiskBackground {
		if ended := e.preview(ctx, p.warning(result)); ended != nil {
			defer func() { ended(result.Delivery, err) }()
			if err := p.renew(ctx, true); err != nil {
				return err
			}
		}
	}
	focusBefore := p.focusOwner(ctx)
	outcome, err := e.tryRoutes(ctx, p, result)
	if err != nil {
		return err
	}
	result.Delivery, result.Verification, result.Warnings = surface.Delivered, outcome.Verification, outcome.Warnings
	result.ExitCode, result.Dialog = outcome.ExitCode, outcome.Dialog
	if result.Verification == nil && result.Dialog == nil && !outcome.Unverifiable {
		if result.Verification, err = e.verify(ctx, p); surface.CodeOf(err) == surface.DialogOpen {
			result.Dialog = surface.AsError(err).Dialog()
		} else if err != nil {
			return err
		}
	}
	if result.Verification != nil {
		result.Delivery = surface.Verified
	}
	if result.Risk == surface.RiskBackground && focusBefore != "" {
		if after := p.focusOwner(ctx); after != "" && after != focusBefore {
			result.FocusMoved = true
			result.Warnings = append(result.Warnings, "the keyboard focus moved during the action")
		}
	}
	return nil
}

// tryRoutes moves down the ladder only when the last attempt certainly was not delivered.
func (e *Engine) tryRoutes(ctx context.Context, p *plan, result *Result) (outcome surface.Outcome, err error) {
	for _, route := range p.routes {
		p.step.Route, result.Channel, result.Risk = route, route.Channel, route.Risk
		if route.Risk != surface.RiskBackground && e.announce != nil && !p.origin.request.approved.covers(route.Risk) {
			if err := e.warn(ctx, p, result); err != nil {
				return outcome, err
			}
		}
		if p.done != nil {
			// It came about while the action was announced.
			return surface.Outcome{Verification: p.done}, nil
		}
		if err := p.origin.request.admit(p, result); err != nil {
			return outcome, err
		}
		p.step.Again = p.again
		if outcome, err = p.view.adapter.Act(ctx, p.step); err == nil {
			return outcome, nil
		}
		failure, known := errors.AsType[*surface.Error](err)
		if !known {
			// An adapter that does not say how far it got may have got anywhere.
			return outcome, surface.AsError(err).After(surface.Uncertain)
		}
		if failure.Code != surface.ActionNotSupported || failure.Delivery != surface.NotDelivered {
			return outcome, err
		}
	}
	if len(p.withheld) > 0 {
		denial := denied(p.withheld[0])
		denial.Message = surface.AsError(err).Message + ", so " + denial.Message
		return outcome, denial
	}
	return outcome, err
}

// again serves Step.Again. Verification then starts from what it saw.
func (p *plan) again(ctx context.Context) (surface.Step, error) {
	// The adapter may have waited past the timeout, within the grace for delivery.
	if deadline, ok := ctx.Deadline(); ok && deadline.Add(-lookGrace).After(p.origin.deadline) {
		p.origin.deadline = deadline.Add(-lookGrace)
	}
	err := p.renew(ctx, p.step.Route.Risk != surface.RiskBackground)
	p.step.Again = p.again
	return p.step, err
}

func (p *plan) focusOwner(ctx context.Context) string {
	sensor, ok := p.view.adapter.(surface.FocusSensor)
	if !ok {
		return ""
	}
	owner, _ := sensor.FocusOwner(ctx)
	return owner
}

// permit keeps the routes whose risk the caller has accepted.
func (p *plan) permit(routes []surface.Route, request Request) error {
	for _, route := range routes {
		if route.Risk == surface.RiskBackground || slices.Contains(request.Allow, route.Risk) {
			p.routes = append(p.routes, route)
		} else {
			p.withheld = append(p.withheld, route)
		}
	}
	if len(p.routes) == 0 {
		return denied(routes[0])
	}
	return nil
}

func denied(route surface.Route) *surface.Error {
	return surface.Errorf(surface.PolicyDenied, "this would take the %s", route.Risk).
		With("check", "policy").With("risk", route.Risk).With("channel", route.Channel).
		Suggest("Pass --allow %s to permit it.", route.Risk)
}

func nothingDone(verb surface.Verb) string {
	past, ok := map[surface.Verb]string{
		surface.Click: "clicked", surface.Fill: "filled", surface.Type: "typed", surface.Press: "pressed",
		surface.Select: "selected", surface.Scroll: "scrolled", surface.Run: "run", surface.Hover: "hovered over", surface.Drag: "dragged", surface.Choose: "chosen",
		surface.Open: "opened", surface.Command: "run", surface.Upload: "uploaded", surface.Close: "closed", surface.Accept: "answered", surface.Dismiss: "answered",
	}[verb]
	if !ok {
		past = "changed"
	}
	return fmt.Sprintf("nothing was %s", past)
}

// extend outlives ctx's deadline by the grace, but not its cancellation.
func extend(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline()
	extended, cancel := context.WithDeadline(context.WithoutCancel(ctx), deadline.Add(grace))
	stop := context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			cancel()
		}
	})
	return extended, func() { stop(); cancel() }
}

// pause reports whether ctx is still live after the wait.
func pause(ctx context.Context, wait time.Duration) bool {
	timer := time.NewTimer(wait)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return false
	case <-timer.C:
		return ctx.Err() == nil
	}
}
