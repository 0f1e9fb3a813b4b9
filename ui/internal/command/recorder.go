package command

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/dialog"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/recipes"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Recorder turns what the person does on one surface, and in its dialogs, into a recipe. The zero Recorder is off.
type Recorder struct {
	steps *recipe.Recording
	on    surface.Surface
}

// IsOn reports whether it is recording.
func (r *Recorder) IsOn() bool { return r.steps != nil }

// Flag says so on the screen.
func (r *Recorder) Flag() widget.Line {
	if !r.IsOn() {
		return nil
	}
	return widget.Text(theme.Bad, "● REC "+strconv.Itoa(r.steps.Len()))
}

// Toggle starts a recording of the surface that is shown, or ends it.
func (r *Recorder) Toggle(s scene.Scene) action.Action {
	switch {
	case r.IsOn():
		return r.End(s.Env, nil)
	case s.Recipes.Library == nil:
		return scene.Inform("There is no folder to keep recipes in")
	case s.Shown.View == nil:
		return scene.Inform("No surface is open")
	}
	steps, err := recipe.Record(s.Shown.View.Surface)
	if err != nil {
		return scene.Complain(phrase.Error(err))
	}
	*r = Recorder{steps: steps, on: s.Shown.View.Surface}
	return action.Batch{scene.Focus{Panel: scene.Viewer}, scene.Inform("Recording. Typed text is not kept")}
}

// Record takes a job that was delivered.
func (r *Recorder) Record(job *outbox.Job) action.Action {
	if !r.IsOn() || job.Request.Action.Verb == surface.Focus {
		return nil
	}
	caveat := "not recorded: the recording is of " + phrase.Surface(r.on)
	if job.On.View == nil {
		caveat = "not recorded: a recipe cannot do that"
	} else if r.steps.Covers(job.On.View) {
		caveat = r.steps.Add(job.On.View, job.On.Node, job.Request.Action)
	}
	if caveat == "" {
		return nil
	}
	return scene.Announce(theme.Warning, "Sent; "+caveat)
}

// End carries out then once the recording has been saved or given up.
func (r *Recorder) End(env *scene.Env, then action.Action) action.Action {
	discard := action.Batch{action.Change(func() { *r = Recorder{} }), scene.Inform("No recipe was saved"), then}
	if r.steps.Len() == 0 {
		return discard
	}
	name := phrase.Surface(r.on)
	save := dialog.NewPrompt("Name the recipe", widget.FieldOptions{Placeholder: name}, func(label string) action.Action {
		return r.save(env, cmp.Or(strings.TrimSpace(label), name), then)
	})
	menu := dialog.NewMenu("Recording",
		dialog.Choice{Label: "Save as a recipe…", Does: save}, dialog.Choice{Label: "Go on recording"}, dialog.Choice{Label: "Discard", Does: discard})
	menu.Note = widget.Text(theme.Faint, plain.Count(r.steps.Len(), "step"))
	return menu
}

func (r *Recorder) save(env *scene.Env, label string, then action.Action) action.Action {
	taken := *r
	*r = Recorder{}
	return outbox.Task{Work: func() action.Action {
		saved, err := env.Recipes.Library.Save(taken.steps, label)
		return scene.Command(func(s scene.Scene) action.Action {
			if err != nil {
				*r = taken
				return action.Batch{scene.Stay{}, scene.Complain(phrase.Error(err) + " The recording goes on.")}
			}
			actions := action.Batch{scene.Announce(theme.Done, "Saved "+s.Folders.Short(saved.File)+". "+s.Keys.Label("recipes")+" replays it.")}
			if s.Shown.View != nil {
				actions = append(actions, reload(env, s.Shown.View, func(recipes.Matches) action.Action { return nil }))
			}
			return append(actions, then)
		})
	}}
}
