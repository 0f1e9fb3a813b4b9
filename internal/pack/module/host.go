package module

import (
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/ambiguous"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	stepTimeout = 2 * time.Second
	// maxSteps ends a loop of actions or waits, whose time is not the module's own.
	maxSteps = 200
)

var errDryRun = errors.New("the dry run is over")

func waitsForSurface(method string) bool {
	return method == "waitFor" || surface.Verb(method).Info().Scripted
}

// host answers one call's questions. The zero value refuses them all.
type host struct {
	engine  *engine.Engine
	request engine.Request
	folders map[string]string
	surface surface.Surface
	view    *engine.View
	values  map[string]string
	mayAct  bool

	// asked counts the actions and waits, and steps are the actions that succeeded.
	asked int
	steps []Step
	// failures are all the errors that the script was given, and missed those of its actions and waits.
	failures []*surface.Error
	missed   []*surface.Error
	delivery surface.Delivery
	// uncertain is the failure of an action that may have been delivered. No step follows it.
	uncertain *surface.Error
}

func (m *Module) hostOn(ctx context.Context, on On) (*host, error) {
	if on.Request.Grant == nil {
		return nil, surface.Errorf(surface.PolicyDenied, "%s has been granted nothing", m.Name)
	}
	// A pack's recipes may hold more than a module ever can.
	grant := *on.Request.Grant
	grant.Capabilities = nil
	grant.Risks = nil
	for _, held := range on.Request.Grant.Capabilities {
		switch held {
		case engine.UseDOM:
			grant.Capabilities = append(grant.Capabilities, held)
		case engine.ReadAX, engine.ActAX:
			grant.Capabilities = append(grant.Capabilities, engine.ReadAX)
		default:
		}
	}
	h := &host{engine: on.Engine, request: on.Request, folders: m.Folders, view: on.View, steps: []Step{}, delivery: surface.NotDelivered}
	h.request.Grant = &grant
	if on.View != nil {
		if err := grant.Reaches(on.View); err != nil {
			return nil, err
		}
	}
	view, err := h.look(ctx)
	if err != nil {
		return nil, err
	}
	h.surface = view.Surface
	h.request.Surface = view.Surface.ID
	return h, nil
}

func (h *host) look(ctx context.Context) (_ *engine.View, err error) {
	if h.view == nil {
		h.view, err = h.engine.Open(ctx, h.request.Scope, surface.ObserveOptions{All: true, Settled: true})
	}
	return h.view, err
}

// answer returns an error only to end the call.
func (h *host) answer(ctx context.Context, question Message) (Answer, error) {
	arguments := append(question.Arguments, "", "")
	value, err := h.serve(ctx, question.Method, arguments[0], arguments[1])
	if err == nil || errors.Is(err, errDryRun) {
		return Answer{Value: value}, err
	}
	failure := surface.AsError(err)
	h.failures = append(h.failures, failure)
	if waitsForSurface(question.Method) {
		h.missed = append(h.missed, failure)
	}
	// Its details may describe what lies outside the grant.
	told := &surface.Error{Code: failure.Code, Message: failure.Message, Delivery: failure.Delivery}
	return Answer{Failure: told, Number: len(h.failures)}, nil
}

func (h *host) serve(ctx context.Context, method, first, second string) (any, error) {
	switch {
	case h.engine == nil:
	case method == "readFile" || method == "listFiles":
		return h.file(method, first, second)
	case method == "tree":
		view, err := h.look(ctx)
		if err != nil {
			return nil, err
		}
		return view.Tree, nil
	case method == "find":
		return h.find(ctx, first)
	case method == "text":
		return h.text(ctx, first)
	case waitsForSurface(method) && h.mayAct:
		return nil, h.step(ctx, method, first, second)
	}
	return nil, surface.Errorf(surface.PolicyDenied, "an adapter cannot call %.40s here", method)
}

// found is a node without its children, with a selector that matches it alone.
type found struct {
	surface.Node
	Text string `json:"text"`
}

func foundOf(view *engine.View, node *surface.Node) found {
	f := found{Node: *node, Text: view.Text(node)}
	f.Children = nil
	f.Selector = view.Selector(node)
	return f
}

func (h *host) match(ctx context.Context, target string) (*engine.View, []*surface.Node, error) {
	if css, isCSS := strings.CutPrefix(target, "css="); isCSS {
		view, err := h.engine.Open(ctx, h.request.Scope, surface.ObserveOptions{CSS: css})
		if err != nil {
			return nil, nil, err
		}
		return view, view.Matched, nil
	}
	view, err := h.look(ctx)
	if err != nil || target == "" {
		return view, nil, err
	}
	nodes, err := view.Match(target)
	return view, nodes, err
}

func (h *host) find(ctx context.Context, target string) ([]found, error) {
	view, nodes, err := h.match(ctx, target)
	all := make([]found, len(nodes))
	for i, node := range nodes {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		all[i] = foundOf(view, node)
	}
	return all, err
}

func (h *host) text(ctx context.Context, target string) (string, error) {
	view, nodes, err := h.match(ctx, target)
	switch {
	case err != nil:
		return "", err
	case target == "":
		return view.Text(view.Tree), nil
	case len(nodes) == 0:
		return "", surface.Errorf(surface.ElementNotFound, "nothing matches %.80q", target)
	case len(nodes) > 1:
		return "", view.WithoutPasswords(ctx, ambiguous.Targets(nodes, view.Pick, "%d targets match %.80q", len(nodes), target))
	}
	return view.Text(nodes[0]), nil
}

func (h *host) step(ctx context.Context, method, target, text string) error {
	h.view = nil
	h.asked++
	switch {
	case h.uncertain != nil:
		return h.uncertain
	case h.asked > maxSteps:
		h.mayAct = false
		return surface.Errorf(surface.PolicyDenied, "an action may take at most %d steps", maxSteps)
	case target == "" || strings.HasPrefix(strings.TrimSpace(target), "@"):
		return surface.Errorf(surface.InvalidArgs, "%s needs a target that is not a ref", method)
	case method == "waitFor":
		_, err := h.engine.Wait(ctx, h.request.Scope, engine.Condition{Element: target, State: text})
		return err
	}
	request := h.request
	request.Target = target
	request.Action = surface.Action{Verb: surface.Verb(method), Text: text}
	if request.Action.Verb == surface.Press {
		key, err := surface.ParseKey(text)
		if err != nil {
			return err
		}
		request.Action = surface.Action{Verb: surface.Press, Keys: []surface.Key{key}}
	}
	return h.act(ctx, request)
}

func (h *host) act(ctx context.Context, request engine.Request) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	result, err := h.engine.Act(ctx, request)
	if err != nil {
		if failure := surface.AsError(err); failure.Delivery == surface.Uncertain {
			h.uncertain = failure
		} else if failure.Delivery != surface.NotDelivered {
			h.delivery = surface.Delivered
		}
		return err
	}
	h.steps = append(h.steps, Step{Verb: request.Action.Verb, Result: result})
	if request.DryRun {
		return errDryRun
	}
	h.delivery = surface.Delivered
	return nil
}

// after keeps an error from saying that a retry is safe once a step has been delivered.
func (h *host) after(err error) error {
	failure := *surface.AsError(err)
	failure.Details = maps.Clone(failure.Details)
	if failure.Delivery == surface.NotDelivered {
		failure.Delivery = h.delivery
		if len(h.steps) > 0 && h.delivery != surface.NotDelivered {
			failure.Message += "; before that, it had done " + plain.Count(len(h.steps), "step")
		}
	}
	return failure.With("steps", h.steps)
}

// withoutValues keeps a secret out of a message that the module wrote.
func (h *host) withoutValues(message string) string {
	for name, value := range h.values {
		if len(value) > 3 {
			message = strings.ReplaceAll(message, value, "<"+name+">")
		}
	}
	return message
}
