package ui

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/plain"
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
	// on is the target as the person saw it, for a recording.
	on    subject
	event *event
	// send, if set, takes the place of asking the engine for the request.
	send func(ctx context.Context) (*engine.Result, error)
	done func(result *engine.Result, err error)
}

func (j *job) finish(result *engine.Result, err error) {
	j.event.settle(result, err)
	j.done(result, err)
}

// permit calls proceed with the risks that the person has accepted, asking first if there are any.
func (c *cockpit) permit(s subject, verb surface.Verb, proceed func(allow []surface.Risk)) {
	c.permitAs(s, verb, string(verb), proceed)
}

func (c *cockpit) permitAs(s subject, verb surface.Verb, word string, proceed func(allow []surface.Risk)) {
	route, ok := s.route(verb)
	switch {
	case !ok && verb == surface.Focus:
		c.complain("Action cannot bring " + s.String() + " to the front.")
	case ok && route.Risk != surface.RiskBackground:
		c.ask(s, word, route, proceed)
	default:
		proceed(nil)
	}
}

// routedAs returns the verb whose route an action takes. Every gesture goes the way of a hover.
func routedAs(action surface.Action) surface.Verb {
	if action.IsGesture() {
		return surface.Hover
	}
	return action.Verb
}

func wordFor(action surface.Action) string {
	switch {
	case action.Double:
		return "double-click"
	case action.Button == surface.RightButton:
		return "right-click"
	default:
		return string(action.Verb)
	}
}

func (c *cockpit) act(s subject, action surface.Action) {
	c.permitAs(s, routedAs(action), wordFor(action), func(allow []surface.Risk) { c.dispatch(s, action, allow) })
}

func (c *cockpit) dispatch(s subject, action surface.Action, allow []surface.Risk) {
	e := c.activity.add(&event{summary: summaryOf(s, action), command: c.command(s, action, allow)})
	c.say(text(faint, "…"), e.summary)
	if isChoice(s) {
		c.bell.answered[s.view.Surface.ID] = wordingOf(s.view)
	}
	c.enqueue(&job{request: c.request(s, action, allow), on: s, event: e, done: func(result *engine.Result, err error) {
		c.noteUnsent(s, action, err)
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
			c.ask(s, wordFor(action), route, func(allow []surface.Risk) { c.dispatch(s, action, allow) })
		case err == nil && len(result.Warnings) > 0:
			_, word := e.status()
			c.notice = &notice{mark: text(caution, "!"), words: word + ", but " + strings.Join(result.Warnings, "; ")}
		default:
			c.report(e)
		}
	}})
}

// isChoice reports an answer to a terminal's or an agent's prompt.
func isChoice(s subject) bool {
	return (s.view.Screen != nil || s.view.Surface.Kind == surface.KindAgent) && s.node.Role == surface.RoleOption
}

// takesMessage reports an agent itself, which takes whole messages and no keys.
func takesMessage(s subject) bool {
	return s.isRoot() && s.view.Surface.Kind == surface.KindAgent && s.node.Takes(surface.Type)
}

func summaryOf(s subject, action surface.Action) string {
	switch {
	case action.Verb == surface.Run:
		return "run " + plain.Cut(plain.Line(action.Text), 80) + " in " + s.String()
	case action.Verb == surface.Open:
		at := action.Location
		at.Path = filepath.Base(at.Path)
		return "open " + plain.Line(at.String()) + " in " + s.view.Surface.App
	case isChoice(s):
		return "answer " + plain.Cut(s.node.Name, 80) + " in " + s.root().String()
	default:
		return wordFor(action) + " " + s.String()
	}
}

// report says how an action went. What went wrong stays until the next key.
func (c *cockpit) report(e *event) {
	switch mark, word := e.status(); {
	case e.running && e.delivery == "":
		c.say(mark, word+strings.TrimPrefix(e.summary, string(surface.Run)))
	case e.failed && e.word != "":
		c.complain(word + ": " + e.summary)
	case e.failed:
		c.complain(e.outcome)
	default:
		c.say(mark, word+": "+e.summary)
	}
}

func (c *cockpit) scope(id string) engine.Scope { return engine.Scope{Surface: id, Session: c.session} }

func (c *cockpit) request(s subject, action surface.Action, allow []surface.Risk) engine.Request {
	// The person sees the line that their own keys go to.
	action.Append = s.view.Screen != nil && (action.Verb == surface.Type || action.Verb == surface.Press)
	return engine.Request{Scope: c.scope(s.view.Surface.ID), Action: action, Pin: s.view.Pin(s.node), Allow: allow}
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
	if j.request.Action.Verb == surface.Run {
		c.deliverRun(j)
		return
	}
	if j.send == nil {
		j.send = func(ctx context.Context) (*engine.Result, error) { return c.engine.Act(ctx, j.request) }
	}
	c.background(c.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(c.ctx, actPatience)
		defer cancel()
		result, err := j.send(ctx)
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
	c.advance(id, rest)
	if j.finish(result, err); err == nil {
		c.record(j.on, j.request.Action)
	}
	c.leaveIfDone()
}

// advance goes on to the rest of a surface's jobs.
func (c *cockpit) advance(id string, rest []*job) {
	if c.outbox[id] = rest; len(rest) == 0 {
		delete(c.outbox, id)
	} else {
		c.deliver(id)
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
	case takesMessage(s.root()):
		c.startEditing(s.root(), surface.Type)
	default:
		c.inform("Select a field to type into")
	}
}
