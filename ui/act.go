package ui

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/plain"
	"github.com/action-tui/action/surface"
)

// actPatience is how long an action waits for a target that is busy.
const actPatience = 3 * time.Second

// subject is a node as the person saw it. The engine resolves it again before acting.
type subject struct {
	view *engine.View
	node *surface.Node
}

// subject returns what a key applies to, or says why there is nothing.
func (c *cockpit) subject() (subject, bool) {
	switch v := c.viewer; {
	case v.document == nil:
		c.inform("No surface is open")
	case c.active == surfacesPanel || v.selected == nil && (v.isScreen() || v.pin == nil):
		return subject{v.view, v.view.Tree}, true
	case v.selected == nil:
		c.inform("That target is gone")
	default:
		return subject{v.view, v.selected}, true
	}
	return subject{}, false
}

func (s subject) root() subject { return subject{s.view, s.view.Tree} }

func (s subject) isRoot() bool { return s.node == s.view.Tree }

func (s subject) String() string {
	if s.isRoot() {
		return surfaceName(s.view.Surface)
	}
	return strings.TrimSpace(string(s.node.Role) + " " + plain.Cut(s.node.Name, 80))
}

// route returns the way that the engine will take: in the background if it can.
func (s subject) route(verb surface.Verb) (surface.Route, bool) {
	routes := s.view.Routes(s.node, verb)
	if len(routes) == 0 {
		return surface.Route{}, false
	}
	return routes[max(slices.IndexFunc(routes, func(r surface.Route) bool { return r.Risk == surface.RiskBackground }), 0)], true
}

// command returns the shell line for an action, or "" if no selector names the node.
func (s subject) command(action surface.Action, allow []surface.Risk) string {
	equivalent := ops.Equivalent{
		Surface: s.view.Surface.ID, Action: action, Allow: allow,
		Secret: s.node.Is(surface.StateSecure) || s.isRoot() && s.view.Screen != nil,
	}
	if !s.isRoot() {
		if equivalent.Selector = s.view.Selector(s.node); equivalent.Selector == "" {
			return ""
		}
	}
	return ops.CommandLine(equivalent)
}

// needs returns the risk that a verb must be allowed, if any.
func (s subject) needs(verb surface.Verb) []surface.Risk {
	if route, ok := s.route(verb); ok && route.Risk != surface.RiskBackground {
		return []surface.Risk{route.Risk}
	}
	return nil
}

// job is an action in the outbox.
type job struct {
	request engine.Request
	event   *event
	done    func(result *engine.Result, err error)
}

func (j *job) finish(result *engine.Result, err error) {
	j.event.settle(result, err)
	j.done(result, err)
}

// permit calls proceed with the risks that the person has accepted, asking first if there are any.
func (c *cockpit) permit(s subject, verb surface.Verb, proceed func(allow []surface.Risk)) {
	route, ok := s.route(verb)
	switch {
	case !ok && verb == surface.Focus:
		c.complain("Action cannot bring " + s.String() + " to the front.")
	case ok && route.Risk != surface.RiskBackground:
		c.ask(s, verb, route, proceed)
	default:
		proceed(nil)
	}
}

func (c *cockpit) act(s subject, action surface.Action) {
	c.permit(s, action.Verb, func(allow []surface.Risk) { c.dispatch(s, action, allow) })
}

func (c *cockpit) dispatch(s subject, action surface.Action, allow []surface.Risk) {
	e := c.activity.add(&event{summary: string(action.Verb) + " " + s.String(), command: s.command(action, allow)})
	c.say(text(faint, "…"), e.summary)
	c.enqueue(&job{request: c.request(s, action, allow), event: e, done: func(result *engine.Result, err error) {
		mark, word := e.status()
		switch {
		case surface.CodeOf(err) == surface.PolicyDenied && allow == nil && c.mode == nil:
			// Only the whole action showed that it needs a risk.
			details := surface.AsError(err).Details
			route := surface.Route{}
			route.Channel, _ = details["channel"].(surface.Channel)
			if route.Risk, _ = details["risk"].(surface.Risk); route.Risk == "" {
				c.complain(e.outcome)
				return
			}
			c.notice = nil
			c.ask(s, action.Verb, route, func(allow []surface.Risk) { c.dispatch(s, action, allow) })
		case err != nil:
			c.complain(e.outcome)
		case len(result.Warnings) > 0:
			c.notice = &notice{text(caution, "!"), word + ", but " + strings.Join(result.Warnings, "; ")}
		default:
			c.say(mark, word+": "+e.summary)
		}
	}})
}

func (c *cockpit) request(s subject, action surface.Action, allow []surface.Risk) engine.Request {
	scope := engine.Scope{Surface: s.view.Surface.ID, Session: c.session}
	return engine.Request{Scope: scope, Action: action, Pin: s.view.Pin(s.node), Allow: allow}
}

// enqueue sends jobs to one surface in order. A slow surface holds up no other.
func (c *cockpit) enqueue(j *job) {
	id := j.request.Surface
	// The person should see what their action does.
	c.paused = false
	if c.outbox[id] = append(c.outbox[id], j); len(c.outbox[id]) == 1 {
		c.deliver(id)
	}
}

func (c *cockpit) deliver(id string) {
	j := c.outbox[id][0]
	c.background(c.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(c.ctx, actPatience)
		defer cancel()
		result, err := c.engine.Act(ctx, j.request)
		post(func() { c.delivered(j, result, err) })
	})
}

func (c *cockpit) delivered(j *job, result *engine.Result, err error) {
	id := j.request.Surface
	rest := c.outbox[id][1:]
	if err != nil {
		// What follows counted on it: OK must not be clicked after a fill that failed.
		for _, dropped := range rest {
			dropped.finish(nil, surface.Errorf(surface.NotActionable, "the action before it failed"))
		}
		rest, c.leaving = nil, false
	}
	if c.outbox[id] = rest; len(rest) == 0 {
		delete(c.outbox, id)
	} else {
		c.deliver(id)
	}
	if j.finish(result, err); c.leaving && len(c.outbox) == 0 {
		c.quit()
	}
}

func (c *cockpit) goThere() {
	if v := c.viewer; v.document == nil {
		c.inform("No surface is open")
	} else {
		c.act(subject{v.view, v.view.Tree}, surface.Action{Verb: surface.Focus})
	}
}

// insert edits the selected field, or else types into a terminal.
func (c *cockpit) insert() {
	if v := c.viewer; c.active == surfacesPanel && v.selected != nil && !v.isScreen() {
		c.active = viewerPanel
	}
	s, ok := c.subject()
	switch {
	case !ok:
	case s.node.Takes(surface.Fill):
		c.startEditing(s, surface.Fill)
	case s.view.Screen != nil && s.view.Tree.Takes(surface.Type):
		c.startTyping(s.root())
	case s.node.Takes(surface.Select):
		c.showOptions(s)
	case s.node.Takes(surface.Type):
		c.startEditing(s, surface.Type)
	default:
		c.inform("Select a field to type into")
	}
}
