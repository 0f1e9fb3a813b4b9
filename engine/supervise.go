package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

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

// MaxShownInput is how many characters of a Question's Input the person is shown.
const MaxShownInput = 2000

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

// checkApproved refuses any target, and any prompt, but those that the person saw.
func (p *plan) checkApproved(a *approval) error {
	if a == nil {
		return nil
	}
	seen := &a.plan
	same := seen.view.isStill(seen.step.Target, p.view, p.step.Target, sameFacts) && seen.view.isStill(seen.step.Destination, p.view, p.step.Destination, sameFacts)
	if a.covers(surface.RiskAnswer) && !isInterrupt(p.step.Action) {
		same = same && seen.view.aroundCursor() == p.view.aroundCursor()
	}
	if a.covers(surface.RiskScript) {
		same = same && seen.view.Surface.URL == p.view.Surface.URL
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
func (v *View) isStill(node *surface.Node, later *View, now *surface.Node, level strictness) bool {
	switch {
	case node == nil || now == nil:
		return node == nil
	case node == v.Tree:
		// A window may change its title and still be the same.
		return now == later.Tree && later.place() == v.place()
	default:
		found, _ := later.locate(v.Pin(node), level)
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

// lacksRisk reports a denial that one more allowed risk would lift.
func (a *action) lacksRisk(err error) bool {
	if err == nil || a.plan == nil {
		return false
	}
	route, lacks := surface.AsError(err).DeniedRoute()
	return lacks && !slices.Contains(a.request.Allow, route.Risk)
}

// askAndRetry puts a denied risk to the person, if the request wants that. After a yes, the action has its whole timeout again.
func (a *action) askAndRetry(ctx context.Context, timeout time.Duration, denied error) error {
	a.result = nil
	denial := *surface.AsError(denied)
	risk := denial.Risk()
	if a.request.Confined {
		_ = denial.Suggest("Only the person can permit that: in their cockpit, or by starting the server with --allow %s.", risk)
	}
	if !a.mayAsk(risk) {
		return &denial
	}
	waiting, cancel := a.request.Ask.during(ctx)
	defer cancel()
	a.traceTarget()
	question := Question{Event: a.span.SoFar(), Risk: risk, Input: inputOf(a.plan), View: a.plan.view}
	if refusal := a.engine.supervisor.Ask(waiting, question); refusal != nil {
		return withRefusal(denial, surface.AsError(refusal))
	}
	a.request.Allow = append(slices.Clip(a.request.Allow), risk)
	a.approved = a.approved.and(a.plan, risk)

	acting, stop := context.WithTimeout(waiting, timeout)
	defer stop()
	err := a.attempt(acting)
	if a.lacksRisk(err) {
		return a.askAndRetry(ctx, timeout, err)
	}
	return err
}

func (a *action) mayAsk(risk surface.Risk) bool {
	// A command would be refused at a prompt whatever the person said.
	isFutile := risk == surface.RiskAnswer && a.request.Action.Verb == surface.Run
	// Nobody can approve a script that they are not shown whole.
	isUnseen := risk == surface.RiskScript && len(a.request.Action.Text) > MaxShownInput
	return !isUnseen && a.request.Ask != nil && a.engine.supervisor != nil && !a.request.DryRun && !isFutile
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
	if p.step.Action.Verb != surface.Eval && mayBePassword(p) {
		return ""
	}
	var keys []string
	for _, key := range p.step.Action.Keys {
		keys = append(keys, key.String())
	}
	return typedText(p.step.Action) + strings.Join(keys, " ")
}
