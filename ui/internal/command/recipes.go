package command

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/panel"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/recipes"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Recipes lists the actions and the named targets for the surface. It shows what is
// known at once, and then reads the files again, as they may have changed.
func Recipes(s scene.Scene) action.Action {
	view := s.Shown.View
	if view == nil {
		return scene.Inform("No surface is open")
	}
	menu := dialog.NewSearchableMenu("Recipes", "an action or a target", recipeChoices(s.Env, view, s.Shown.Recipes)...)
	menu.Note = widget.Text(theme.Faint, "reading…")
	return action.Batch{menu, reload(s.Env, view, func(matches recipes.Matches) action.Action {
		switch {
		case menu.Closed():
			return nil
		case !matches.Any():
			return action.Batch{dialog.Close{Dialog: menu}, scene.Inform("No recipe matches this surface. " + s.Keys.Label("record") + " records one")}
		}
		choices := recipeChoices(s.Env, view, matches)
		menu.Note = widget.Text(theme.Faint, matches.String())
		menu.SetChoices(choices)
		if s.ReadOnly || len(matches.Packs) == 0 {
			return nil
		}
		return addPackActions(s.Env, view.Surface, menu, choices)
	})}
}

// reload reads the recipes for a view again, tells the viewer, and then goes on.
func reload(env *scene.Env, view *engine.View, then func(recipes.Matches) action.Action) action.Action {
	return action.Background(env.Ctx, func() action.Action {
		matches := env.Recipes.Reload(view)
		return action.Batch{panel.ToViewer(panel.SetRecipes{View: view, Matches: matches}), action.Do(func() action.Action { return then(matches) })}
	})
}

func recipeChoices(env *scene.Env, view *engine.View, matches recipes.Matches) []dialog.Choice {
	choices := recipeActions(env, target.Whole(view), matches)
	for _, r := range matches.Recipes {
		for _, name := range recipe.Names(r.Targets) {
			note := "target"
			if nodes, err := r.Nodes(view, name); err == nil && len(nodes) == 0 {
				note = "not there now"
			} else if len(nodes) > 1 {
				note = plain.Count(len(nodes), "target")
			}
			choices = append(choices, dialog.Choice{Label: panel.RecipeMark + " " + name, Note: widget.Text(theme.Faint, note), Does: seekNamed(env, r, view, name)})
		}
	}
	return choices
}

// recipeActions lists all of them for a whole surface, and for another node those that start with it.
func recipeActions(env *scene.Env, t target.Target, matches recipes.Matches) []dialog.Choice {
	if env.ReadOnly {
		return nil
	}
	var choices []dialog.Choice
	for _, r := range matches.Recipes {
		for _, summary := range r.Summary().Actions {
			steps := r.Actions[summary.Name].Steps
			if !t.IsRoot() && !slices.Contains(matches.Names[t.Node], steps[0].Subject) {
				continue
			}
			run := &recipeRun{env: env, recipe: r, summary: summary, view: t.View, values: map[string]string{}}
			choices = append(choices, dialog.Choice{
				Label: withEllipsis(summary.Name, summary.Values), Note: widget.Text(theme.Faint, r.Label), Command: run.command,
				About: strings.TrimSpace(summary.Description + " " + strings.Join(summary.Steps, " › ")),
				Does:  action.Do(func() action.Action { return run.ask(steps, nil) }),
			})
		}
	}
	return choices
}

// withEllipsis marks an action that will ask for values.
func withEllipsis(name string, values []string) string {
	if len(values) > 0 {
		return name + "…"
	}
	return name
}

// seekNamed puts the cursor on a named target, or on the next one if there are several.
func seekNamed(env *scene.Env, r *recipe.Recipe, view *engine.View, name string) action.Action {
	return action.Within(env.Ctx, scene.ReadTimeout, func(ctx context.Context) action.Action {
		seen, nodes, err := r.Find(ctx, env.Engine, env.Scope(view.Surface.ID), view, name)
		if err != nil {
			return scene.Complain(phrase.Error(err))
		}
		return scene.Command(func(s scene.Scene) action.Action {
			if s.Shown.Surface.ID != view.Surface.ID {
				return nil
			}
			next := 0
			if s.Shown.Pin != nil {
				current, _ := seen.Locate(s.Shown.Pin)
				next = (slices.Index(nodes, current) + 1) % len(nodes)
			}
			return action.Batch{scene.Focus{Panel: scene.Viewer}, panel.Seek{Pin: seen.Pin(nodes[next])}}
		})
	})
}

// recipeRun is an action on its way: its values and risks are asked for, and then it runs.
type recipeRun struct {
	env     *scene.Env
	recipe  *recipe.Recipe
	summary recipe.ActionSummary
	view    *engine.View
	values  map[string]string
}

func (r *recipeRun) command() string {
	return r.env.Commands.WithValues(r.summary.Values, "recipe", "run", r.recipe.ID, r.summary.Name, "-s", r.view.Surface.ID)
}

// ask goes through the steps. What it cannot see yet may be a password field, so its text is masked.
func (r *recipeRun) ask(steps []recipe.Step, allow []surface.Risk) action.Action {
	if len(steps) == 0 {
		return r.send(allow)
	}
	step := steps[0]
	t := target.Target{View: r.view}
	if nodes, _ := r.recipe.Nodes(r.view, step.Target()); len(nodes) == 1 {
		t.Node = nodes[0]
	} else if step.Target() == "" {
		t.Node = r.view.Tree
	}
	if _, given := r.values[strings.ToLower(step.Value)]; step.Value != "" && !given {
		field := widget.FieldOptions{Placeholder: "its text", Masked: step.Verb != "" && (t.Node == nil || t.Node.Is(surface.StateSecure))}
		if step.Verb == surface.Choose {
			field = widget.FieldOptions{Placeholder: step.Verb.Info().Asks}
		}
		return dialog.NewPrompt(r.summary.Name+": "+step.Value, field, func(text string) action.Action {
			r.values[strings.ToLower(step.Value)] = text
			return r.ask(steps, allow)
		})
	}
	if a := (surface.Action{Verb: step.Verb}); t.Node != nil && a.Verb != "" {
		if risks := t.Risks(a); risks != nil && !slices.Contains(allow, risks[0]) {
			return permit(t, a, func(more []surface.Risk) action.Action { return r.ask(steps[1:], append(allow, more...)) })
		}
	}
	return r.ask(steps[1:], allow)
}

func (r *recipeRun) send(allow []surface.Risk) action.Action {
	request := engine.Request{Scope: r.env.Scope(r.view.Surface.ID), Allow: allow}
	entry := &outbox.Entry{Summary: r.summary.Name + " of " + r.recipe.Label, Command: r.command()}
	return runSteps(entry, func() (surface.Delivery, []string, error) {
		result, err := r.recipe.Run(r.env.Ctx, recipe.Run{Engine: r.env.Engine, Request: request, Action: r.summary.Name, Values: r.values})
		if err != nil {
			return "", nil, err
		}
		var steps []string
		for _, step := range result.Steps {
			steps = append(steps, step.Outcome+" "+step.Step)
		}
		if result.Items != nil {
			steps = append(steps, plain.Count(len(result.Items), "item"))
		}
		return result.Delivery, steps, nil
	})
}

// runSteps does an action of several steps off the loop, and logs it as one.
func runSteps(entry *outbox.Entry, work func() (delivery surface.Delivery, steps []string, err error)) action.Action {
	return action.Batch{entry.Begin(), scene.Resume{}, outbox.Task{Work: func() action.Action {
		delivery, steps, err := work()
		return action.Do(func() action.Action {
			if err != nil {
				entry.Fail(err)
				return action.Batch{scene.Stay{}, entry.Report()}
			}
			entry.Delivery = delivery
			entry.Outcome = strings.Join(steps, "; ")
			// An action that only reads has delivered nothing, and has not failed.
			if delivery == surface.NotDelivered {
				entry.Delivery = surface.Verified
				entry.Word = "done"
			}
			return entry.Report()
		})
	}}}
}
