package ui

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

const recipeMark = "◆"

// taught is what the recipes for a surface say about one view of it.
type taught struct {
	recipes []*recipe.Recipe
	names   map[*surface.Node][]string
	// adapters name the packs that have one for it.
	adapters []string
}

func (t taught) any() bool { return len(t.recipes)+len(t.adapters) > 0 }

// teacher keeps the recipes for the surface that was last read. It does I/O, so it works off the loop.
type teacher struct {
	library  *recipe.Library
	packs    *pack.Store
	mu       sync.Mutex
	about    string
	recipes  []*recipe.Recipe
	adapters []string
}

func (t *teacher) teach(view *engine.View, afresh bool) taught {
	if t.library == nil {
		return taught{}
	}
	s := view.Surface
	t.mu.Lock()
	if about := strings.Join([]string{s.ID, s.Instance, s.App, s.Title, s.URL}, "\x00"); afresh || about != t.about {
		t.about, t.recipes = about, t.library.Matching(s)
		if t.packs != nil {
			t.adapters = t.packs.Adapters(s)
		}
	}
	lesson := taught{recipes: t.recipes, adapters: t.adapters, names: map[*surface.Node][]string{}}
	t.mu.Unlock()
	for _, r := range lesson.recipes {
		for _, name := range recipe.Names(r.Targets) {
			nodes, _ := r.Nodes(view, name)
			for _, node := range nodes {
				if !slices.Contains(lesson.names[node], name) {
					lesson.names[node] = append(lesson.names[node], name)
				}
			}
		}
	}
	return lesson
}

// relearn reads the recipes again, as their files may have changed, and then goes on.
func (c *cockpit) relearn(then func(*document)) {
	shown := c.viewer.document
	if shown == nil {
		return
	}
	c.background(c.ctx, func(post func(reply)) {
		lesson := c.teacher.teach(shown.view, true)
		post(func() {
			shown.taught = lesson
			then(shown)
		})
	})
}

// tag is the names that recipes give a node.
func (t taught) tag(node *surface.Node) line {
	if len(t.names[node]) == 0 {
		return nil
	}
	return text(good, recipeMark+" "+strings.Join(t.names[node], ", "))
}

func (t taught) labels() string {
	var labels []string
	for _, r := range t.recipes {
		labels = append(labels, r.Label)
	}
	return strings.Join(append(labels, t.adapters...), ", ")
}

func (c *cockpit) showRecipes() {
	if c.viewer.document == nil {
		c.inform("No surface is open")
		return
	}
	list := &chooser{title: text(heading, "Recipes"), note: text(faint, "reading…"), placeholder: "an action or a target", choices: c.recipeChoices(c.viewer.document)}
	c.offer(list)
	c.relearn(func(shown *document) {
		if c.mode != list {
			return
		}
		at := list.at
		list.note, list.choices = text(faint, shown.taught.labels()), c.recipeChoices(shown)
		if list.refilter(); !shown.taught.any() {
			c.mode = nil
			c.inform("No recipe matches this surface. " + c.keys.label(recordBinding) + " records one")
		}
		list.move(at)
		c.addAdapterActions(list, shown)
	})
}

func (c *cockpit) recipeChoices(shown *document) []choice {
	choices := c.recipeActions(shown, shown.view.Tree)
	for _, r := range shown.taught.recipes {
		for _, name := range recipe.Names(r.Targets) {
			note := text(faint, "target")
			if nodes, err := r.Nodes(shown.view, name); err == nil && len(nodes) == 0 {
				note = text(faint, "not there now")
			} else if len(nodes) > 1 {
				note = text(faint, plain.Count(len(nodes), "target"))
			}
			choices = append(choices, choice{label: recipeMark + " " + name, note: note, run: func() { c.seekNamed(r, shown.view, name) }})
		}
	}
	return choices
}

// recipeActions lists all of them for the root, and for another node those that start with it.
func (c *cockpit) recipeActions(shown *document, node *surface.Node) (choices []choice) {
	if shown == nil || c.readOnly {
		return nil
	}
	for _, r := range shown.taught.recipes {
		for _, action := range r.Summary().Actions {
			if node != shown.view.Tree && !slices.Contains(shown.taught.names[node], r.Actions[action.Name].Steps[0].Subject) {
				continue
			}
			run := &recipeRun{c: c, recipe: r, action: action, view: shown.view}
			label := action.Name
			if len(action.Values) > 0 {
				label += "…"
			}
			choices = append(choices, choice{
				label: label, note: text(faint, r.Label), run: run.start, command: run.command,
				about: strings.TrimSpace(action.Description + " " + strings.Join(action.Steps, " › ")),
			})
		}
	}
	return choices
}

// seekNamed puts the cursor on a named target, or on the next one if there are several.
func (c *cockpit) seekNamed(r *recipe.Recipe, view *engine.View, name string) {
	v := c.viewer
	c.background(c.ctx, func(post func(reply)) {
		ctx, cancel := context.WithTimeout(c.ctx, readPatience)
		defer cancel()
		seen, nodes, err := r.Find(ctx, c.engine, c.scope(view.Surface.ID), view, name)
		post(func() {
			if err != nil {
				c.complain(sentence(surface.AsError(err).Message))
				return
			}
			next := 0
			if v.pin != nil {
				current, _ := seen.Locate(v.pin)
				next = (slices.Index(nodes, current) + 1) % len(nodes)
			}
			c.active = viewerPanel
			v.seek(seen.Pin(nodes[next]))
		})
	})
}

// recipeRun is an action on its way: its values are asked for, then its risks, and then it runs.
type recipeRun struct {
	c      *cockpit
	recipe *recipe.Recipe
	action recipe.ActionSummary
	view   *engine.View
	values map[string]string
}

func (r *recipeRun) command() string {
	return r.c.commandWith(r.action.Values, "recipe", "run", r.recipe.ID, r.action.Name, "-s", r.view.Surface.ID)
}

// commandWith spells a command that takes named values, and leaves their text out.
func (c *cockpit) commandWith(values []string, words ...string) string {
	words = slices.Concat([]string{"action-tui"}, words, c.commandFlags)
	for _, name := range values {
		words = append(words, "--value", name+"=TEXT")
	}
	for i, word := range words {
		words[i] = plain.ShellWord(word)
	}
	return strings.Join(words, " ")
}

func (r *recipeRun) start() {
	r.values = map[string]string{}
	r.ask(r.recipe.Actions[r.action.Name].Steps, nil)
}

// ask goes through the steps. What it cannot see yet may be a password field, so its text is masked.
func (r *recipeRun) ask(steps []recipe.Step, allow []surface.Risk) {
	if len(steps) == 0 {
		r.send(allow)
		return
	}
	step, s := steps[0], subject{view: r.view}
	if nodes, _ := r.recipe.Nodes(r.view, step.Target()); len(nodes) == 1 {
		s.node = nodes[0]
	} else if step.Target() == "" {
		s.node = r.view.Tree
	}
	if _, given := r.values[strings.ToLower(step.Value)]; step.Value != "" && !given {
		p := &prompt{c: r.c, title: r.action.Name + ": " + step.Value, placeholder: "its text", submit: func(text string) {
			r.values[strings.ToLower(step.Value)] = text
			r.ask(steps, allow)
		}}
		p.field.masked, r.c.mode = step.Verb != "" && (s.node == nil || s.node.Is(surface.StateSecure)), p
		return
	}
	if s.node != nil && step.Verb != "" {
		if needs := s.needs(step.Verb); needs != nil && !slices.Contains(allow, needs[0]) {
			r.c.permit(s, step.Verb, func(more []surface.Risk) { r.ask(steps[1:], append(allow, more...)) })
			return
		}
	}
	r.ask(steps[1:], allow)
}

func (r *recipeRun) send(allow []surface.Risk) {
	c := r.c
	run := recipe.Run{Engine: c.engine, Request: engine.Request{Scope: c.scope(r.view.Surface.ID), Allow: allow}, Action: r.action.Name, Values: r.values}
	c.runSteps(r.action.Name+" of "+r.recipe.Label, r.command(), func() (surface.Delivery, string, error) {
		result, err := r.recipe.Run(c.ctx, run)
		if err != nil {
			return "", "", err
		}
		return result.Delivery, outcomeOf(result), nil
	})
}

// runSteps does an action of several steps off the loop, and logs it as one.
func (c *cockpit) runSteps(summary, command string, work func() (surface.Delivery, string, error)) {
	e := c.activity.add(&event{summary: summary, command: command})
	c.say(text(faint, "…"), e.summary)
	c.paused = false
	c.capturing++
	c.background(c.ctx, func(post func(reply)) {
		delivery, outcome, err := work()
		post(func() {
			if c.capturing--; err != nil {
				e.settle(nil, err)
				c.leaving = false
			} else if e.delivery, e.outcome = delivery, outcome; e.delivery == surface.NotDelivered {
				e.delivery, e.word = surface.Verified, "done"
			}
			c.report(e)
			c.leaveIfDone()
		})
	})
}

func outcomeOf(result *recipe.Result) string {
	var steps []string
	for _, step := range result.Steps {
		steps = append(steps, step.Outcome+" "+step.Step)
	}
	if result.Items != nil {
		steps = append(steps, plain.Count(len(result.Items), "item"))
	}
	return strings.Join(steps, "; ")
}

// banner names the recipes for the surface.
func (t taught) banner(width int) []line {
	if !t.any() {
		return nil
	}
	return []line{canvas.Spaced(text(good, recipeMark), text(faint, t.labels())).Cut(width)}
}
