package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/pack"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// addAdapterActions comes after the list is shown, as each adapter must be run to learn its actions.
func (c *cockpit) addAdapterActions(list *chooser, shown *document) {
	if c.readOnly || len(shown.taught.adapters) == 0 {
		return
	}
	on := shown.view.Surface
	c.background(c.ctx, func(post func(reply)) {
		offers, err := c.teacher.packs.Offers(c.ctx, on)
		post(func() {
			if c.mode != list {
				return
			}
			if err != nil {
				c.complain(sentence(surface.AsError(err).Message))
			}
			for _, offer := range offers {
				run, label := &adapterRun{c: c, Offer: offer, surface: on.ID}, plain.Line(offer.Action)
				if len(offer.Values) > 0 {
					label += "…"
				}
				list.choices = append(list.choices, choice{
					label: label, note: text(faint, offer.Pack), command: run.command, run: func() { run.ask(map[string]string{}) },
				})
			}
			at := list.at
			list.refilter()
			list.move(at)
		})
	})
}

// adapterRun is an action of a TypeScript adapter on its way.
type adapterRun struct {
	pack.Offer
	c       *cockpit
	surface string
}

func (r *adapterRun) command() string {
	return r.c.commandWith(r.Values, "pack", "run", r.Pack, r.Action, "-s", r.surface)
}

// ask masks every value, since nothing tells which of them goes into a password field.
func (r *adapterRun) ask(values map[string]string) {
	at := slices.IndexFunc(r.Values, func(name string) bool {
		_, given := values[name]
		return !given
	})
	if at < 0 {
		r.send(values)
		return
	}
	p := &prompt{c: r.c, title: plain.Line(r.Action + ": " + r.Values[at]), placeholder: "its text", submit: func(text string) {
		values[r.Values[at]] = text
		r.ask(values)
	}}
	p.field.masked, r.c.mode = true, p
}

func (r *adapterRun) send(values map[string]string) {
	c := r.c
	on := module.On{Engine: c.engine, Request: engine.Request{Scope: c.scope(r.surface)}}
	c.runSteps(plain.Line(r.Action)+" of "+r.Pack, r.command(), func() (surface.Delivery, string, error) {
		ctx, cancel := context.WithTimeout(c.ctx, ops.ReadTimeout)
		defer cancel()
		outcome, err := c.teacher.packs.Run(ctx, on, r.Pack, r.Action, values)
		if err != nil {
			return "", "", err
		}
		var steps []string
		for _, step := range outcome.Steps {
			steps = append(steps, string(step.Delivery)+" "+string(step.Verb))
		}
		if len(outcome.Missed) > 0 {
			steps = append(steps, plain.Count(len(outcome.Missed), "step")+" failed")
		}
		return outcome.Delivery, strings.Join(steps, "; "), nil
	})
}
