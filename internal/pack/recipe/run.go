package recipe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/surface"
)

const maxPictures = 16

// How long a step waits unless it says.
const (
	stepTimeout = 5 * time.Second
	waitTimeout = 30 * time.Second
	// dialogTimeout allows for an app that is slow to open a file dialog.
	dialogTimeout = 15 * time.Second
)

// Run asks for one of a recipe's actions.
type Run struct {
	Engine *engine.Engine
	// Request is the template for every step's request: the scope, the risks that are allowed, confinement and tracing.
	Request engine.Request
	Action  string
	// Values may be secrets.
	Values map[string]string
	// Pictures is whether capture steps are wanted.
	Pictures bool
	// WaitToDeadline lets a waitFor with no timeout of its own last until the context's deadline.
	WaitToDeadline bool
}

// Result says how far an action got.
type Result struct {
	Recipe  string          `json:"recipe"`
	Action  string          `json:"action"`
	Surface surface.Surface `json:"surface"`
	// Delivery is Verified when the last step that acts was read back, or a wait or a check has followed it.
	Delivery surface.Delivery `json:"delivery"`
	DryRun   bool             `json:"dry_run,omitempty"`
	Steps    []Done           `json:"steps"`
	Items    []surface.Item   `json:"items,omitzero"`
	Pictures []Picture        `json:"pictures,omitempty"`
}

// Done is a step that has ended without failing.
type Done struct {
	Step string `json:"step"`
	// Outcome is a delivery, or else seen, extracted, captured, checked or skipped.
	Outcome string `json:"outcome"`
	// Fallback is the selector that served, if it was not the target's first.
	Fallback string         `json:"fallback,omitempty"`
	Result   *engine.Result `json:"result,omitempty"`
}

// Picture is one that a capture step took.
type Picture struct {
	Target string `json:"target"`
	Path   string `json:"path,omitempty"`
	*engine.Capture
}

// runner holds the state of one Run.
type runner struct {
	Run
	finder
	result *Result
	// start holds what there was when the action began, by step.
	start map[int]*baseline
}

// Prepare spells a run's action and values as the recipe does. It refuses, without I/O, what could never work.
func (r *Recipe) Prepare(run Run) (Run, error) {
	name := spelling(r.Actions, run.Action)
	if name == "" {
		return run, unknown(r.ID+" has no action", run.Action, Names(r.Actions))
	}
	wanted := r.Needs(name).Values
	values := map[string]string{}
	for _, given := range Names(run.Values) {
		if !slices.ContainsFunc(wanted, func(value string) bool { return strings.EqualFold(value, given) }) {
			return run, unknown(name+" takes no value", given, wanted)
		}
		values[strings.ToLower(given)] = run.Values[given]
	}
	for _, value := range wanted {
		if _, given := values[strings.ToLower(value)]; !given {
			return run, surface.Errorf(surface.InvalidArgs, "%s needs the value %q", name, value).Suggest("Give it with --value %s=TEXT.", value)
		}
	}
	run.Action = name
	run.Values = values
	for _, step := range r.Actions[name].Steps {
		if !step.entersText() {
			continue
		}
		request := engine.Request{Action: run.actionOf(step)}
		if step.Verb != surface.Choose {
			request.Target = step.Subject
		}
		if err := request.Validate(); err != nil {
			return run, err
		}
	}
	return run, nil
}

func unknown(lack, word string, names []string) error {
	failure := surface.Errorf(surface.InvalidArgs, "%s %.60q", lack, word)
	if near := fuzzy.Nearest(word, names); near != "" {
		return failure.Suggest("Did you mean %s?", near)
	}
	return failure.Suggest("It has %s.", cmp.Or(strings.Join(names, ", "), "none"))
}

// Run does an action's steps in order, each through the engine, and stops at the first that
// fails. Nothing is ever sent twice. The result, unless it is nil, says how far it got.
func (r *Recipe) Run(ctx context.Context, run Run) (*Result, error) {
	run, err := r.Prepare(run)
	if err != nil {
		return nil, err
	}
	followed := &dialogs{}
	grant, err := r.grant(run.Action, func(s surface.Surface) bool { return r.Surface.Matches(s) || followed.has(s) })
	if err != nil {
		return nil, err
	}
	view, err := r.open(ctx, run)
	if err != nil {
		return nil, err
	}
	followed.window = view.Surface
	if r.entersDialogs(run.Action) {
		followed.before = followed.siblings(ctx, run.Engine)
	}
	// The engine refuses a step on a surface that has stopped matching. Noting that here lets the error say so.
	movedAway := false
	covers := grant.Covers
	grant.Covers = func(s surface.Surface) bool {
		movedAway = s.ID == view.Surface.ID && !r.Surface.Matches(s)
		return covers(s)
	}
	run.Request.Surface = view.Surface.ID
	run.Request.Grant = grant
	rn := &runner{
		Run: run, result: &Result{Recipe: r.ID, Action: run.Action, Surface: view.Surface, Delivery: surface.NotDelivered, DryRun: run.Request.DryRun, Steps: []Done{}},
		finder: finder{
			recipe: r, engine: run.Engine, scope: run.Request.Scope, source: view.Source, dialogs: followed,
			entered: map[string]string{}, before: map[string][]nodeCount{}, served: map[string]found{},
		},
	}
	steps := r.Actions[run.Action].Steps
	if err := rn.takeBaselines(ctx, steps); err != nil {
		return nil, err
	}
	for i, step := range steps {
		done := Done{Step: step.String(), Outcome: "skipped"}
		// What follows a step that was not sent cannot be expected to be there.
		if !run.Request.DryRun || !slices.ContainsFunc(steps[:i], func(s Step) bool { return s.Verb != "" }) {
			err = rn.do(ctx, i, step, &done)
		}
		if movedAway && surface.CodeOf(err) == surface.PolicyDenied {
			err = surface.Errorf(surface.SurfaceNotFound, "%s is no longer a %s", view.Surface.ID, r.Surface).After(surface.AsError(err).Delivery).
				Suggest("If the action belongs where it went, widen the surface in %s.", r.File)
		}
		if err != nil {
			return rn.result, rn.failure(i, step, rn.view.WithoutPasswords(ctx, err))
		}
		rn.result.Steps = append(rn.result.Steps, done)
	}
	return rn.result, nil
}

// failure speaks for the whole action, which is not safe to try again once any step has been sent.
func (rn *runner) failure(i int, step Step, err error) error {
	failure := *surface.AsError(err)
	failure.Message = fmt.Sprintf("step %d, %s: %s", i+1, step, failure.Message)
	if failure.Delivery == surface.NotDelivered && rn.result.Delivery != surface.NotDelivered {
		failure.Delivery = surface.Delivered
		failure.Message += "; the steps before it were done"
	}
	rn.result.Delivery = failure.Delivery
	return failure.With("step", i+1)
}

func (r *Recipe) elsewhere(what string) *surface.Error {
	return surface.Errorf(surface.SurfaceNotFound, "%s is for a %s, which %s is not", r.ID, r.Surface, what).
		Suggest("Open one, and name it with -s. `action-tui surfaces` lists them.")
}

// open takes the surface that is named, or else the session's if it matches, or else the only one that does.
func (r *Recipe) open(ctx context.Context, run Run) (*engine.View, error) {
	scope := run.Request.Scope
	view, err := run.Engine.Open(ctx, scope, surface.ObserveOptions{RootOnly: true})
	matches := err == nil && r.Surface.Matches(view.Surface)
	switch {
	case scope.Surface == "" && r.Surface.Kind == surface.KindTerminal && len(r.Needs(run.Action).Verbs) > 0:
		return nil, surface.Errorf(surface.InvalidArgs, "input to a terminal has no default surface").Suggest("Name the pane with -s.")
	case matches, scope.Surface != "" && err != nil:
		return view, err
	case surface.CodeOf(err).IsLate():
		// The session's surface may be the one that is meant, so no other takes its place.
		return nil, err
	case scope.Surface != "":
		return nil, r.elsewhere(view.Surface.ID)
	}
	listing := run.Engine.Surfaces(ctx)
	switch fitting := slices.DeleteFunc(listing.Surfaces, func(s surface.Surface) bool { return s.Self || !r.Surface.Matches(s) }); len(fitting) {
	case 0:
		none := surface.Errorf(surface.SurfaceNotFound, "%s is for a %s, and none is open", r.ID, r.Surface).
			Suggest("Open one. `action-tui surfaces` lists what there is.")
		return nil, listing.Lacks(none, "which surface "+r.ID+" is for")
	case 1:
		return run.Engine.Observe(ctx, fitting[0].ID, surface.ObserveOptions{RootOnly: true})
	default:
		return nil, ambiguous.Surfaces(fitting, "%d surfaces match %s", len(fitting), r.ID)
	}
}

func (rn *runner) timeoutsFor(ctx context.Context, step Step) timeouts {
	own := time.Duration(step.Timeout)
	usual := stepTimeout
	if deadline, limited := ctx.Deadline(); step.Do == waitFor && rn.WaitToDeadline && limited {
		usual = time.Until(deadline)
	} else if step.Do == waitFor || step.Do == capture || step.Do == extract {
		usual = waitTimeout
	} else if rn.recipe.Targets[step.Target()].Dialog != "" {
		usual = dialogTimeout
	}
	return timeouts{whole: cmp.Or(own, usual), headStart: min(cmp.Or(own, stepTimeout), waitTimeout)}.within(ctx)
}

func (rn *runner) do(ctx context.Context, i int, step Step, done *Done) error {
	rn.timeouts = rn.timeoutsFor(ctx, step)
	limit := rn.timeouts.whole
	if step.Verb == "" || len(rn.selectors(step.Target())) > 1 {
		// A fallback may serve only when the time for looking is up, which takes one more look.
		limit += stepTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	rn.view = nil
	rn.all = step.Do == extract
	rn.acting = step.Verb != ""
	switch step.Do {
	case waitFor, verify:
		return rn.await(ctx, step, rn.start[i], done)
	case extract:
		return rn.extract(ctx, rn.recipe.Extractions[step.Subject], done)
	case capture:
		return rn.capture(ctx, step.Subject, done)
	default:
		return rn.act(ctx, step, done)
	}
}

func (run Run) textFor(step Step) string {
	if step.Text != nil {
		return *step.Text
	}
	return run.Values[strings.ToLower(step.Value)]
}

func (run Run) actionOf(step Step) surface.Action {
	action := surface.Action{Verb: step.Verb, Text: run.textFor(step), Enter: step.Enter, Overwrite: step.Overwrite, Direction: surface.Direction(step.Direction)}
	if step.Verb == surface.Press {
		key, _ := surface.ParseKey(step.Subject)
		action.Keys = []surface.Key{key}
	}
	return action
}

func (rn *runner) act(ctx context.Context, step Step, done *Done) (err error) {
	request := rn.Request
	request.Action = rn.actionOf(step)
	if name := step.Target(); name != "" {
		hit, err := rn.awaitAny(ctx, name, done)
		if err != nil {
			return err
		}
		node, err := rn.one(name, hit)
		if err != nil {
			return err
		}
		request.Surface = hit.view.Surface.ID
		if step.Verb != surface.Choose {
			request.Target, request.Pin = hit.address(node)
		}
	}
	done.Result, err = rn.Engine.Act(ctx, request)
	if err != nil && surface.AsError(err).Details["check"] == "overwrite" {
		return surface.AsError(err).Suggest(`Give another path, or add "overwrite": true to the step in %s.`, rn.recipe.File)
	}
	if err != nil {
		return err
	}
	if step.entersText() {
		rn.entered[step.Subject] = request.Action.Text
	}
	rn.result.Delivery = done.Result.Delivery
	done.Outcome = string(done.Result.Delivery)
	if request.DryRun {
		done.Outcome = "checked"
	}
	return nil
}

func (rn *runner) extract(ctx context.Context, extraction Extraction, done *Done) error {
	hit, err := rn.findAll(ctx, extraction.Each)
	if err != nil {
		return err
	}
	done.note(hit)
	items, err := extraction.items(hit)
	if rn.result.Items == nil {
		rn.result.Items = []surface.Item{}
	}
	rn.result.Items = append(rn.result.Items, items...)
	done.Outcome = "extracted"
	return err
}

func (rn *runner) capture(ctx context.Context, name string, done *Done) error {
	if !rn.Pictures {
		return nil
	}
	hit, err := rn.awaitAny(ctx, name, done)
	if err != nil {
		return err
	}
	if len(hit.nodes) > maxPictures {
		return surface.Errorf(surface.InvalidArgs, "%d targets match, and a step takes up to %d pictures", len(hit.nodes), maxPictures).Suggest("Narrow the target.")
	}
	for _, node := range hit.nodes {
		request := engine.CaptureRequest{Scope: rn.scope, Framing: rn.recipe.Targets[name].framing()}
		request.Target, request.Pin = hit.address(node)
		taken, err := rn.Engine.Capture(ctx, request)
		if err != nil {
			return err
		}
		rn.result.Pictures = append(rn.result.Pictures, Picture{Target: name, Capture: taken})
	}
	done.Outcome = "captured"
	return nil
}
