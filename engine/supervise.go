package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/trace"
	"github.com/action-tui/action/surface"
)

// Supervisor stands for a person who watches what the engine does.
type Supervisor interface {
	// Admit is told when an operation that acts begins, and again just before each delivery.
	// An error refuses it. The event is as for Options.Ended, except that just before a Run its Text
	// is the command, which the terminal is about to show. The call must be as quick.
	Admit(event surface.Event) error
	// Ask returns nil if the person approves. Otherwise its message says why not, as in "the person declined".
	Ask(ctx context.Context, question Question) error
	// WatchesFrom reports a terminal in which the person approves things. No confined request reaches it.
	WatchesFrom(terminal surface.Surface) bool
}

// Asking lets a request that policy denies ask the Supervisor.
type Asking struct {
	// Cancel, if set, stops the clock while the person decides. The request then has its whole
	// timeout again, and is ended by closing Cancel, since its context will have expired.
	Cancel <-chan struct{}
}

// Question is an action that waits for the person's approval.
type Question struct {
	// Event describes it, without what it types.
	Event surface.Event
	Risk  surface.Risk
	// Input is the text or keys that it would send. It is empty if they may be a password.
	Input string
	// View is the surface as it was when the action was denied.
	View *View
}

// approval is what the person said yes to.
type approval struct {
	plan  plan
	risks []surface.Risk
}

func (a *approval) covers(risk surface.Risk) bool { return a != nil && slices.Contains(a.risks, risk) }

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
	return surface.Errorf(surface.PolicyDenied, reason, on.ID).With("check", "policy").With("risk", surface.RiskAnswer)
}

// checkApproved refuses any target, and any prompt, but those that the person saw.
func (p *plan) checkApproved(a *approval) error {
	if a == nil {
		return nil
	}
	seen := &a.plan
	same := seen.view.isStill(seen.step.Target, p.view, p.step.Target, toAllFacts) && seen.view.isStill(seen.step.Destination, p.view, p.step.Destination, toAllFacts)
	if a.covers(surface.RiskAnswer) && !isInterrupt(p.step.Action) {
		same = same && seen.view.aroundCursor() == p.view.aroundCursor()
	}
	if !same || p.step.Action.Verb != surface.Focus && seen.view.prompt() != p.view.prompt() {
		return surface.Errorf(surface.StaleRef, "%s changed while the person was asked", seen.view.Surface.ID).Suggest("Look at it again.")
	}
	return nil
}

func isInterrupt(action surface.Action) bool {
	return slices.Equal(action.Keys, []surface.Key{{Name: "c", Ctrl: true}})
}

// aroundCursor stands for a question that was not recognised as one: the cursor's row and the two above it.
func (v *View) aroundCursor() string {
	switch screen := v.Screen; {
	case screen == nil || v.Surface.Status == surface.StatusWaiting:
		return ""
	case screen.Cursor == nil || screen.Cursor.Row >= len(screen.Lines):
		return screen.Text
	default:
		return strings.Join(screen.Lines[max(screen.Cursor.Row-2, 0):screen.Cursor.Row+1], "\n")
	}
}

// isStill reports whether a node of this view is that node of a later one.
func (v *View) isStill(node *surface.Node, later *View, now *surface.Node, held hold) bool {
	switch {
	case node == nil || now == nil:
		return node == nil
	case node == v.Tree:
		// A window may change its title and still be the same.
		return now == later.Tree && later.place() == v.place()
	default:
		found, _ := later.locate(v.Pin(node), held)
		return slices.Contains(found, later.positions()[now])
	}
}

// prompt tells one question from the next, also when both ask "Proceed?", and says what Enter would take.
func (v *View) prompt() string {
	if v.Surface.Status != surface.StatusWaiting {
		return ""
	}
	var choices strings.Builder
	for _, node := range v.Tree.Children {
		if node.Meaning != "" {
			fmt.Fprintln(&choices, node.Name, node.Is(surface.StateSelected), node.Meaning)
		}
	}
	if choices.Len() == 0 && v.Screen != nil {
		return v.Screen.Text
	}
	return v.Surface.Question + "\n" + choices.String()
}

// lacking returns the risk for want of which an action was denied, or "".
func lacking(err error) surface.Risk {
	if surface.CodeOf(err) != surface.PolicyDenied {
		return ""
	}
	failure := surface.AsError(err)
	if risk, _ := failure.Details["risk"].(surface.Risk); failure.Details["check"] == "policy" && failure.Delivery == surface.NotDelivered {
		return risk
	}
	return ""
}

// actAsking starts the action afresh after each approval, so that every check is made again.
func (e *Engine) actAsking(ctx context.Context, request Request, span *trace.Span, last func() *plan) (*Result, error) {
	act := e.act
	if request.Vision != nil {
		act = e.actWatched
	}
	deadline, _ := ctx.Deadline()
	timeout := time.Until(deadline)
	result, err := act(ctx, request)
	for {
		risk, p := lacking(err), last()
		if risk == "" || p == nil || slices.Contains(request.Allow, risk) {
			return result, err
		}
		denial := *surface.AsError(err)
		if request.Confined {
			_ = denial.Suggest("Only the person can permit that: in their cockpit, or by starting the server with --allow %s.", risk)
		}
		// A command would be refused at a prompt whatever the person said.
		if request.Ask == nil || e.supervisor == nil || request.DryRun || risk == surface.RiskAnswer && request.Action.Verb == surface.Run {
			return nil, &denial
		}
		noteTarget(span, p, nil)
		waiting, cancel := request.Ask.during(ctx)
		if refusal := e.supervisor.Ask(waiting, Question{Event: span.SoFar(), Risk: risk, Input: inputOf(p), View: p.view}); refusal != nil {
			cancel()
			return nil, withRefusal(denial, surface.AsError(refusal))
		}
		request.Allow = append(slices.Clip(request.Allow), risk)
		request.approved = request.approved.and(p, risk)
		acting, stop := context.WithTimeout(waiting, timeout)
		result, err = act(acting, request)
		stop()
		cancel()
	}
}

func (a *approval) and(p *plan, risk surface.Risk) *approval {
	if a == nil {
		return &approval{plan: *p, risks: []surface.Risk{risk}}
	}
	return &approval{plan: *p, risks: append(a.risks, risk)}
}

// during returns the context in which the person decides.
func (a *Asking) during(ctx context.Context) (context.Context, context.CancelFunc) {
	if a.Cancel == nil {
		return context.WithCancel(ctx)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		select {
		case <-a.Cancel:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

func withRefusal(denial surface.Error, refusal *surface.Error) error {
	denial.Message += ", and " + refusal.Message
	if refusal.Suggestion != "" {
		denial.Suggestion = refusal.Suggestion
	}
	for key, value := range refusal.Details {
		_ = denial.With(key, value)
	}
	return &denial
}

func inputOf(p *plan) string {
	if mayBePassword(p) {
		return ""
	}
	var keys []string
	for _, key := range p.step.Action.Keys {
		keys = append(keys, key.String())
	}
	return typedText(p.step.Action) + strings.Join(keys, " ")
}
