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

// How long a step waits unless it says.
const (
	stepPatience = 5 * time.Second
	waitPatience = 30 * time.Second
	mostPictures = 16
)

// Run asks for one of a recipe's actions.
type Run struct {
	Engine *engine.Engine
	// Request is what every step's starts from: the scope, the risks that are allowed, confinement and tracing.
	Request engine.Request
	Action  string
	// Values may be secrets.
	Values map[string]string
	// Pictures is whether capture steps are wanted.
	Pictures bool
	// Patient lets a waitFor with no timeout of its own last until the context's deadline.
	Patient bool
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

type running struct {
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
		if err := (engine.Request{Target: step.Subject, Action: run.actionOf(step)}).Validate(); err != nil {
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
	grant, err := r.grant(run.Action)
	if err != nil {
		return nil, err
	}
	view, err := r.open(ctx, run)
	if err != nil {
		return nil, err
	}
	strayed := false
	covers := grant.Covers
	grant.Covers = func(s surface.Surface) bool {
		strayed = !r.Surface.Matches(s)
		return covers(s)
	}
	run.Request.Surface = view.Surface.ID
	run.Request.Grant = grant
	n := &running{
		Run: run, result: &Result{Recipe: r.ID, Action: run.Action, Surface: view.Surface, Delivery: surface.NotDelivered, DryRun: run.Request.DryRun, Steps: []Done{}},
		finder: finder{
			recipe: r, engine: run.Engine, scope: run.Request.Scope, source: view.Source,
			entered: map[string]string{}, before: map[string][]census{}, served: map[string]found{},
		},
	}
	steps := r.Actions[run.Action].Steps
	if err := n.takeBaselines(ctx, steps); err != nil {
		return nil, err
	}
	for i, step := range steps {
		done := Done{Step: step.String(), Outcome: "skipped"}
		// What follows a step that was not sent cannot be expected to be there.
		if !run.Request.DryRun || !slices.ContainsFunc(steps[:i], func(s Step) bool { return s.Verb != "" }) {
			err = n.do(ctx, i, step, &done)
		}
		if strayed && surface.CodeOf(err) == surface.PolicyDenied {
			err = surface.Errorf(surface.SurfaceNotFound, "%s is no longer a %s", view.Surface.ID, r.Surface).After(surface.AsError(err).Delivery).
				Suggest("If the action belongs where it went, widen the surface in %s.", r.File)
		}
		if err != nil {
			return n.result, n.failure(i, step, err)
		}
		n.result.Steps = append(n.result.Steps, done)
	}
	return n.result, nil
}

// failure speaks for the whole action, which is not safe to try again once any step has been sent.
func (n *running) failure(i int, step Step, err error) error {
	failure := *surface.AsError(err)
	failure.Message = fmt.Sprintf("step %d, %s: %s", i+1, step, failure.Message)
	if failure.Delivery == surface.NotDelivered && n.result.Delivery != surface.NotDelivered {
		failure.Delivery = surface.Delivered
		failure.Message = failure.Message + "; the steps before it were done"
	}
	n.result.Delivery = failure.Delivery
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
	case scope.Surface != "":
		return nil, r.elsewhere(view.Surface.ID)
	}
	listing := run.Engine.Surfaces(ctx)
	switch fitting := slices.DeleteFunc(listing.Surfaces, func(s surface.Surface) bool { return s.Self || !r.Surface.Matches(s) }); len(fitting) {
	case 0:
		return nil, surface.Errorf(surface.SurfaceNotFound, "%s is for a %s, and none is open", r.ID, r.Surface).
			Suggest("Open one. `action-tui surfaces` lists what there is.")
	case 1:
		return run.Engine.Observe(ctx, fitting[0].ID, surface.ObserveOptions{RootOnly: true})
	default:
		return nil, ambiguous.Surfaces(fitting, "%d surfaces match %s", len(fitting), r.ID)
	}
}

func (n *running) patienceFor(ctx context.Context, step Step) patience {
	own := time.Duration(step.Timeout)
	usual := stepPatience
	if deadline, limited := ctx.Deadline(); step.Do == waitFor && n.Patient && limited {
		usual = time.Until(deadline)
	} else if step.Do == waitFor || step.Do == capture || step.Do == extract {
		usual = waitPatience
	}
	return patience{whole: cmp.Or(own, usual), headStart: min(cmp.Or(own, stepPatience), waitPatience)}.within(ctx)
}

func (n *running) do(ctx context.Context, i int, step Step, done *Done) error {
	n.patience = n.patienceFor(ctx, step)
	limit := n.patience.whole
	if step.Verb == "" || len(n.selectors(step.Target())) > 1 {
		// A fallback may serve only when the time for looking is up, which takes one more look.
		limit += stepPatience
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	n.view = nil
	n.all = step.Do == extract
	n.acting = step.Verb != ""
	switch step.Do {
	case waitFor, verify:
		return n.await(ctx, step, n.start[i], done)
	case extract:
		return n.extract(ctx, n.recipe.Extractions[step.Subject], done)
	case capture:
		return n.capture(ctx, step.Subject, done)
	default:
		return n.act(ctx, step, done)
	}
}

func (run Run) textFor(step Step) string {
	if step.Text != nil {
		return *step.Text
	}
	return run.Values[strings.ToLower(step.Value)]
}

func (run Run) actionOf(step Step) surface.Action {
	action := surface.Action{Verb: step.Verb, Text: run.textFor(step), Enter: step.Enter, Direction: surface.Direction(step.Direction)}
	if step.Verb == surface.Press {
		key, _ := surface.ParseKey(step.Subject)
		action.Keys = []surface.Key{key}
	}
	return action
}

func (n *running) act(ctx context.Context, step Step, done *Done) (err error) {
	request := n.Request
	request.Action = n.actionOf(step)
	if name := step.Target(); name != "" {
		hit, err := n.awaitAny(ctx, name, done)
		if err != nil {
			return err
		}
		node, err := n.one(name, hit)
		if err != nil {
			return err
		}
		request.Target, request.Pin = hit.address(node)
	}
	done.Result, err = n.Engine.Act(ctx, request)
	if err != nil {
		return err
	}
	if step.entersText() {
		n.entered[step.Subject] = request.Action.Text
	}
	n.result.Delivery = done.Result.Delivery
	done.Outcome = string(done.Result.Delivery)
	if request.DryRun {
		done.Outcome = "checked"
	}
	return nil
}

func (n *running) extract(ctx context.Context, extraction Extraction, done *Done) error {
	hit, err := n.findAll(ctx, extraction.Each)
	if err != nil {
		return err
	}
	done.note(hit)
	items, err := extraction.items(hit)
	if n.result.Items == nil {
		n.result.Items = []surface.Item{}
	}
	n.result.Items = append(n.result.Items, items...)
	done.Outcome = "extracted"
	return err
}

func (n *running) capture(ctx context.Context, name string, done *Done) error {
	if !n.Pictures {
		return nil
	}
	hit, err := n.awaitAny(ctx, name, done)
	if err != nil {
		return err
	}
	if len(hit.nodes) > mostPictures {
		return surface.Errorf(surface.InvalidArgs, "%d targets match, and a step takes up to %d pictures", len(hit.nodes), mostPictures).Suggest("Narrow the target.")
	}
	for _, node := range hit.nodes {
		request := engine.CaptureRequest{Scope: n.scope, Framing: n.recipe.Targets[name].framing()}
		request.Target, request.Pin = hit.address(node)
		taken, err := n.Engine.Capture(ctx, request)
		if err != nil {
			return err
		}
		n.result.Pictures = append(n.result.Pictures, Picture{Target: name, Capture: taken})
	}
	done.Outcome = "captured"
	return nil
}
