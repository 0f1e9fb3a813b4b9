package ops

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/plain"
)

func writeRecipeResult(w io.Writer, result recipeResult) {
	for _, step := range result.Steps {
		notes := ""
		if step.Result != nil {
			notes = fmt.Sprintf(" (%s, %s)", step.Result.Channel, step.Result.Risk)
		}
		if step.Fallback != "" {
			notes += "; found by the fallback " + step.Fallback
		}
		fmt.Fprintln(w, plain.Line(step.Outcome+": "+step.Step+notes))
		if step.Result != nil {
			writeDialog(w, step.Result.Dialog)
			for _, warning := range step.Result.Warnings {
				fmt.Fprintln(w, "warning:", warning)
			}
		}
	}
	writeItems(w, engine.Extraction{Items: result.Items})
	for _, picture := range result.Pictures {
		writeCapture(w, captureResult{Path: picture.Path, Capture: picture.Capture})
	}
}

func writeRecipeSummary(w io.Writer, s recipe.Summary) {
	meanings := map[engine.Capability]string{
		engine.UseDOM: "read the page", engine.ReadAX: "read the window", engine.ActAX: "read the window and act on it",
		engine.ReadTerminal: "read the terminal", engine.TypeInTerminal: "type into a terminal, where that can run commands", engine.TakePictures: "take pictures",
	}
	if len(s.Verbs) > 0 {
		meanings[engine.UseDOM] += " and act on it"
	}
	var rows [][]string
	add := func(label string, values ...string) {
		for _, value := range values {
			if value != "" {
				rows = append(rows, []string{"  " + label, plain.Line(value)})
				label = ""
			}
		}
	}
	var capabilities, actions []string
	for _, capability := range s.Capabilities {
		capabilities = append(capabilities, string(capability)+": "+meanings[capability])
	}
	for _, action := range s.Actions {
		actions = append(actions, actionUsage(action)+": "+strings.Join(action.Steps, ", "))
	}
	add("runs on", s.Surface.String())
	add("can", capabilities...)
	add("targets", strings.Join(s.Targets, ", "))
	add("extracts", strings.Join(s.Extractions, ", "))
	add("actions", actions...)
	fmt.Fprintln(w, plain.Line("valid: "+s.ID+" ("+s.Label+")"))
	plain.WriteTable(w, rows, false)
}

func actionUsage(action recipe.ActionSummary) string {
	if len(action.Values) == 0 {
		return action.Name
	}
	return action.Name + "(" + strings.Join(action.Values, ", ") + ")"
}

func writeRecipes(w io.Writer, listing recipeListing) {
	var rows [][]string
	for _, s := range listing.Recipes {
		var actions []string
		for _, action := range s.Actions {
			actions = append(actions, actionUsage(action))
		}
		rows = append(rows, []string{s.ID, plain.Line(s.Source), plain.Line(s.Label), strings.Join(actions, " ")})
	}
	plain.WriteTable(w, rows, false)
	if len(rows) == 0 {
		fmt.Fprintln(w, plain.Line("No recipe matches. Yours go in "+listing.Folder+", and R in the cockpit records one."))
	}
	for _, problem := range listing.Problems {
		fmt.Fprintln(w, plain.Line("broken: "+cmp.Or(problem.Error.Message, problem.File)+". "+problem.Error.Suggestion))
	}
}
