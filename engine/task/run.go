package task

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	defaultSteps   = 20
	defaultTimeout = 2 * time.Minute
	actTimeout     = 10 * time.Second
	// A surface gets reactionWait to show an action's effect, and lastWait before the task gives up on it.
	reactionWait = time.Second
	lastWait     = 3 * time.Second
	lookPause    = 100 * time.Millisecond
)

type run struct {
	Task
	host   Host
	result Result
	tried  map[attempt]bool
	drafts drafts
}

// Run carries out a task. The result is never nil. The error is a *surface.Error, and
// nil only if the verifier said done; its Delivery is NotDelivered only if no step had any effect.
func Run(ctx context.Context, host Host, task Task) (*Result, error) {
	task.Values = maps.Clone(task.Values)
	r := &run{Task: task, host: host, result: Result{Steps: []Step{}}, tried: map[attempt]bool{}}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(task.Timeout, defaultTimeout))
	defer cancel()
	if err := r.run(ctx); err != nil {
		return &r.result, r.explain(ctx, err)
	}
	r.result.Ending = Done
	return &r.result, nil
}

func (r *run) run(ctx context.Context) (err error) {
	switch err := r.Validate(); {
	case err != nil:
		return err
	case r.host.Engine == nil || r.Page != nil && r.host.OpenPage == nil:
		return surface.Errorf(surface.InvalidArgs, "the host needs an Engine, and for a page OpenPage")
	case r.host.Base.DryRun:
		return surface.Errorf(surface.InvalidArgs, "a task has no dry run").Suggest("Call Validate.")
	}
	if r.Page == nil {
		r.result.Surface, err = r.findWindow(ctx)
	} else {
		r.result.Surface, err = r.host.OpenPage(ctx, *r.Page)
	}
	if err != nil {
		return err
	}
	if r.Page != nil {
		defer r.closeTab(ctx)
	}
	now, err := r.look(ctx)
	for err == nil {
		now, err = r.step(ctx, now)
	}
	if errors.Is(err, errDone) {
		return nil
	}
	return err
}

// errDone carries the verifier's word out of whichever look heard it.
var errDone = errors.New("done")

// look reads the surface, checks that the task may still be there, and asks the verifier.
func (r *run) look(ctx context.Context) (*look, error) {
	if err := cmp.Or(ctx.Err(), r.checkUnlocked(ctx)); err != nil {
		return nil, err
	}
	view, err := r.host.Engine.Observe(ctx, r.result.Surface, surface.ObserveOptions{All: true})
	if err != nil {
		return nil, err
	}
	if r.Page != nil && !r.Page.allows(view.Surface.URL) {
		return nil, surface.Errorf(surface.PolicyDenied, "the page is now at %s, outside the task's origins", cmp.Or(originOf(view.Surface.URL), "an address with no origin")).
			With("check", "origin").Suggest("If the task belongs there too, add it to the origins.")
	}
	l := newLook(&r.Task, view)
	done, err := r.Verify(ctx, l.without(r.drafts))
	if err == nil && done {
		err = errDone
	}
	return l, err
}

// step has one choice made and carried out, and returns the look that follows.
func (r *run) step(ctx context.Context, now *look) (*look, error) {
	if limit := cmp.Or(r.MaxSteps, defaultSteps); len(r.result.Steps) >= limit {
		if _, err := r.await(ctx, now, reactionWait); err != nil {
			return nil, err
		}
		return nil, r.end(OutOfSteps, surface.Errorf(surface.VerifyFailed, "the task is not done, and has reached its limit of steps (%d)", limit))
	}
	choices, withheld := now.choices(ctx, r.tried)
	if len(choices) > mostChoices {
		r.warn(fmt.Sprintf("only the first %d choices were offered", mostChoices))
		choices = choices[:mostChoices]
	}
	if len(choices) == 0 {
		later, err := r.await(ctx, now, lastWait)
		if err != nil || later.digest != now.digest {
			return later, err
		}
		return nil, r.end(Blocked, stuck("nothing is left to choose", withheld))
	}
	at, err := r.Choose(ctx, Offer{Goal: r.Goal, State: now.State, Steps: slices.Clone(r.result.Steps), Choices: slices.Clone(choices)})
	switch {
	case err != nil:
		return nil, err
	case at == None:
		// The last step's effect may still be on its way.
		if _, err := r.await(ctx, now, reactionWait); err != nil {
			return nil, err
		}
		return nil, r.end(Declined, stuck("no choice was taken", withheld))
	case at < 0 || at >= len(choices):
		return nil, surface.Errorf(surface.ActionFailed, "the chooser gave the index %d, and there are %d choices", at, len(choices))
	}
	return r.take(ctx, now, choices[at])
}

// take checks everything again, since choosing takes time. The pin holds the action to the document and frame that were checked.
func (r *run) take(ctx context.Context, seen *look, choice Choice) (*look, error) {
	now, err := r.look(ctx)
	if err != nil {
		return nil, err
	}
	step := Step{Choice: choice, Delivery: surface.NotDelivered}
	step.Node = nil
	defer func() { r.result.Steps = append(r.result.Steps, step) }()
	choice, holds := now.find(seen, choice)
	if !holds || !now.authorizes(ctx, choice) {
		step.Problem = "it was no longer on offer"
		return now, nil
	}
	action := surface.Action{Verb: choice.Verb, Text: choice.Option}
	if choice.Verb == surface.Fill {
		action.Text = r.Values[choice.ValueName]
	}
	result, err := r.act(ctx, action, now.View.Pin(choice.Node))
	if surface.CodeOf(err) != surface.StaleRef {
		r.tried[now.attempt(choice)] = true
	}
	if err == nil {
		step.Delivery = result.Delivery
		r.drafts = r.drafts.after(now, choice, action.Text)
		r.warn(result.Warnings...)
		return r.await(ctx, now, reactionWait)
	}
	failure := surface.AsError(err)
	step.Delivery = failure.Delivery
	step.Problem = failure.Message
	harmless := []surface.Code{surface.StaleRef, surface.NotActionable, surface.ElementNotFound, surface.AmbiguousTarget, surface.InvalidArgs, surface.ActionNotSupported}
	if failure.Delivery != surface.NotDelivered || !slices.Contains(harmless, failure.Code) {
		return nil, err
	}
	return r.look(ctx)
}

func (r *run) act(ctx context.Context, action surface.Action, pin *engine.Pin) (*engine.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, actTimeout)
	defer cancel()
	request := r.host.Base
	request.Scope = engine.Scope{Surface: r.result.Surface, Session: request.Session}
	request.Action = action
	request.Pin = pin
	request.Target = ""
	request.Destination = ""
	request.Vision = nil
	return r.host.Engine.Act(ctx, request)
}

// await looks until the surface has changed and holds still, or the time is up. A page that is loading gets longer.
func (r *run) await(ctx context.Context, before *look, limit time.Duration) (*look, error) {
	deadline := time.Now().Add(limit)
	last := before
	for {
		now, err := r.look(ctx)
		if err != nil {
			return nil, err
		}
		changed := now.digest != before.digest
		isLoading := !changed && now.View.Surface.Status == surface.StatusWorking
		if changed && now.digest == last.digest || time.Now().After(deadline) && !isLoading {
			return now, nil
		}
		last = now
		// If the context ends, the next look says so.
		wait.Sleep(ctx, lookPause)
	}
}

func (r *run) warn(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(r.result.Warnings, warning) {
			r.result.Warnings = append(r.result.Warnings, warning)
		}
	}
}

func (r *run) end(ending Ending, failure *surface.Error) error {
	r.result.Ending = ending
	if len(r.drafts) > 0 {
		r.warn("what the task filled in counts as shown only once it has been sent; to verify a field itself, check its value")
	}
	return failure
}

func stuck(why string, withheld []Choice) *surface.Error {
	failure := surface.Errorf(surface.VerifyFailed, "the task is not done, and %s", why)
	var names []string
	for _, choice := range withheld[:min(len(withheld), 5)] {
		names = append(names, fmt.Sprintf("%s %.40q", choice.Role, choice.Label))
	}
	if more := len(withheld) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	if len(names) == 0 {
		return failure.Suggest("Check what the verifier looks for. Credential and payment fields are never offered.")
	}
	return failure.Suggest("Not authorized, and so not offered: %s.", strings.Join(names, ", "))
}

// explain names the ending, and makes the error speak for the whole task.
func (r *run) explain(ctx context.Context, err error) error {
	failure := *surface.AsError(err)
	ending := Failed
	failure.Details = maps.Clone(failure.Details)
	switch steps := r.result.Steps; {
	case r.result.Ending != "":
		ending = r.result.Ending
	case len(steps) > 0 && steps[len(steps)-1].Delivery == surface.Uncertain:
		ending = Uncertain
		failure.Suggestion = "The step may have happened, so it was not tried again. Check before you run the task again."
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		ending = OutOfTime
		failure = *surface.Errorf(surface.Timeout, "the task is not done, and its time is up").Suggest("Give it a longer timeout.")
	case failure.Code == surface.PolicyDenied, failure.Details["check"] == "unlocked":
		ending = Refused
	case failure.Code == surface.DialogOpen:
		ending = Blocked
		failure.Suggestion = "A task answers no dialog."
	}
	r.result.Ending = ending
	failure.Delivery = surface.NotDelivered
	if ending == Uncertain {
		failure.Delivery = surface.Uncertain
	} else if slices.ContainsFunc(r.result.Steps, func(step Step) bool { return step.Delivery != surface.NotDelivered }) {
		failure.Delivery = surface.Delivered
	}
	return failure.With("ending", ending)
}
