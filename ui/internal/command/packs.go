package command

import (
	"context"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// addPackActions adds to a menu that is already shown, as each pack's adapter must be run to learn its actions.
func addPackActions(env *scene.Env, on surface.Surface, menu *dialog.Menu, choices []dialog.Choice) action.Action {
	return action.Background(env.Ctx, func() action.Action {
		offers, err := env.Recipes.Packs.Offers(env.Ctx, on)
		return action.Do(func() action.Action {
			if menu.Closed() {
				return nil
			}
			for _, offer := range offers {
				run := &packRun{Offer: offer, env: env, surface: on.ID}
				choices = append(choices, dialog.Choice{
					Label: withEllipsis(offer.Action, offer.Values), Note: widget.Text(theme.Faint, offer.Pack), Command: run.command,
					Does: action.Do(func() action.Action { return run.ask(offer.Values, map[string]string{}) }),
				})
			}
			menu.SetChoices(choices)
			if err != nil {
				return scene.Complain(phrase.Error(err))
			}
			return nil
		})
	})
}

// packRun is an action of a TypeScript adapter on its way.
type packRun struct {
	pack.Offer
	env     *scene.Env
	surface string
}

func (r *packRun) command() string {
	return r.env.Commands.WithValues(r.Values, "pack", "run", r.Pack, r.Action, "-s", r.surface)
}

// ask masks every value, since nothing tells which of them goes into a password field.
func (r *packRun) ask(names []string, values map[string]string) action.Action {
	if len(names) == 0 {
		return r.send(values)
	}
	return dialog.NewPrompt(r.Action+": "+names[0], widget.FieldOptions{Placeholder: "its text", Masked: true}, func(text string) action.Action {
		values[names[0]] = text
		return r.ask(names[1:], values)
	})
}

func (r *packRun) send(values map[string]string) action.Action {
	on := module.On{Engine: r.env.Engine, Request: engine.Request{Scope: r.env.Scope(r.surface)}}
	entry := &outbox.Entry{Summary: plain.Line(r.Action) + " of " + r.Pack, Command: r.command()}
	return runSteps(entry, func() (surface.Delivery, []string, error) {
		ctx, cancel := context.WithTimeout(r.env.Ctx, ops.ReadTimeout)
		defer cancel()
		outcome, err := r.env.Recipes.Packs.Run(ctx, on, r.Pack, r.Action, values)
		if err != nil {
			return "", nil, err
		}
		var steps []string
		for _, step := range outcome.Steps {
			steps = append(steps, string(step.Delivery)+" "+string(step.Verb))
		}
		if len(outcome.Missed) > 0 {
			steps = append(steps, plain.Count(len(outcome.Missed), "step")+" failed")
		}
		return outcome.Delivery, steps, nil
	})
}
