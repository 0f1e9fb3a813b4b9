package ops

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/tilde"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

func writeListing(w io.Writer, listing engine.Listing) {
	rows := [][]string{{"ID", "PLACE", "APP", "STATUS", "TITLE", "WHERE"}}
	for _, s := range listing.Surfaces {
		status := append([]string{cmp.Or(s.Problem, string(s.Status))}, s.ConditionTexts()...)
		for _, port := range s.Ports {
			status = append(status, fmt.Sprint(":", port))
		}
		if s.Unseen {
			status = append(status, "unseen")
		}
		if s.Self {
			status = append(status, "this pane")
		}
		if s.Kind == surface.KindWindow && s.Question != "" && s.Question != s.Title {
			// An alert's title seldom says what it asks.
			s.Title = strings.TrimPrefix(s.Title+": "+s.Question, ": ")
		}
		rows = append(rows, []string{
			s.ID, s.Place, cmp.Or(s.Program, s.App), strings.TrimPrefix(strings.Join(status, ", "), ", "),
			plain.Cut(named(s, cmp.Or(s.Failure, s.Task, strings.TrimSpace(s.Title))), 50), cmp.Or(s.URL, tilde.Shorten(s.Cwd)),
		})
	}
	if len(listing.Surfaces) > 0 {
		plain.WriteTable(w, rows, true)
		writeUnasked(w, listing.Unavailable)
		return
	}
	fmt.Fprintln(w, "No surfaces.")
	for _, gap := range listing.Unavailable {
		fmt.Fprintf(w, "  %s: %s. %s\n", gap.Adapter, gap.Reason, gap.Suggestion)
	}
}

// writeUnasked names the permissions that would list more, but not those that the person has refused.
func writeUnasked(w io.Writer, gaps []engine.Gap) {
	var names []string
	for _, gap := range gaps {
		if p := gap.Permission; p != nil && p.Consent != surface.Refused && !slices.Contains(names, p.String()) {
			names = append(names, p.String())
		}
	}
	if len(names) > 0 {
		fmt.Fprintf(w, "To list more, run `action-tui doctor --fix`. It asks for: %s.\n", strings.Join(names, ", "))
	}
}

func writeFound(w io.Writer, found *engine.Found) {
	var rows [][]string
	for _, c := range found.Candidates {
		row := []string{fmt.Sprintf("%.2f", c.Confidence), c.Surface, c.Ref, c.Selector}
		if c.InValue {
			row[3] += "  (in its value)"
		}
		if c.Row != nil {
			row[2] = strings.TrimSpace(fmt.Sprint("row ", *c.Row, " ", c.Ref))
			row[3] = cmp.Or(row[3], plain.Cut(c.Label, 400))
		}
		rows = append(rows, row)
	}
	plain.WriteTable(w, rows, false)
	if more := found.Matches - len(rows); more > 0 {
		fmt.Fprintf(w, "%d more; raise --limit to see them.\n", more)
	}
	if len(rows) == 0 {
		fmt.Fprintln(w, "Nothing matches.")
	}
	for _, gap := range found.Unavailable {
		if gap.Surface != "" || len(rows) == 0 {
			fmt.Fprintf(w, "Not searched: %s: %s\n", cmp.Or(gap.Surface, gap.Adapter), gap.Reason)
		}
	}
}

func writeRead(w io.Writer, result engine.Reading) {
	if result.Text != "" {
		fmt.Fprintln(w, strings.TrimSuffix(result.Text, "\n"))
	}
	writeOmission(w, result.Omission)
}

func writeOmission(w io.Writer, omission engine.Omission) {
	if omission.Truncated {
		fmt.Fprintln(w, "truncated:", plain.Line(omission.Rest))
	}
}

// writeResult renders the result of an action.
func writeResult(w io.Writer, verb surface.Verb, result *engine.Result) {
	if result.Value != nil && verb == surface.Eval {
		writeValue(w, result.Value)
		return
	}
	what := result.Target.Selector + " on " + result.Target.Surface
	if result.Target.Role == surface.RoleTerminal || verb.IsForSurface() || verb == surface.Choose {
		what = result.Target.Surface
	}
	state := string(result.Delivery)
	if result.DryRun {
		state = "dry run"
	}
	fmt.Fprintf(w, "%s: %s %s (%s, %s)", state, verb, plain.Line(what), result.Channel, result.Risk)
	if result.Verification != nil {
		fmt.Fprintf(w, "; %s", result.Verification.Detail)
	}
	fmt.Fprintln(w)
	if result.Value != nil {
		fmt.Fprintf(w, "value: %s\n", plain.Cut(plain.Line(string(result.Value)), 200))
	}
	if len(result.Deselected) > 0 {
		fmt.Fprintf(w, "deselected: %s. To keep an option, name it too.\n", plain.Line(strings.Join(result.Deselected, ", ")))
	}
	if result.Question != "" {
		fmt.Fprintln(w, "question:", plain.Line(result.Question))
	}
	if seen := result.Vision; seen != nil && seen.Verdict == engine.Confirmed && (result.Verification == nil || result.Verification.Channel != surface.ChannelVision) {
		fmt.Fprintln(w, "vision:", seen.Detail)
	}
	writeEffects(w, result.Effects)
	writeDialog(w, result.Dialog)
	for _, warning := range result.Warnings {
		fmt.Fprintln(w, "warning:", warning)
	}
}

// writeDialog tells of a dialog that a page has raised, if there is one.
func writeDialog(w io.Writer, dialog *surface.Dialog) {
	if dialog != nil {
		fmt.Fprintf(w, "dialog: %s %s; answer it with `action-tui browser dialog accept` or `dismiss`\n", dialog.Type, plain.Quote(dialog.Text))
	}
}

// WriteError renders a failure: what happened, the choices if there are any, and what to do next.
func WriteError(w io.Writer, failure *surface.Error) {
	fmt.Fprintf(w, "error: %s\n", failure.Error())
	candidates, _ := failure.Details["candidates"].([]surface.Candidate)
	var rows [][]string
	for _, c := range candidates {
		row := []string{"  " + c.Selector, ""}
		if c.Selector == c.Surface || c.Selector == c.Ref {
			row[1] = c.Label
		}
		if c.Selector == c.Ref && c.Within != "" {
			row[1] += " in " + engine.QuoteName(c.Within)
		}
		rows = append(rows, row)
	}
	plain.WriteTable(w, rows, false)
	effects, _ := failure.Details["effects"].(*surface.Effects)
	writeEffects(w, effects)
	if failure.Delivery == surface.Uncertain {
		fmt.Fprintln(w, "It may have been delivered. Look before you try again.")
	}
	if failure.Suggestion != "" {
		fmt.Fprintln(w, failure.Suggestion)
	}
}

// named puts a pane's given name before what it says.
func named(s surface.Surface, says string) string {
	if s.Name == "" || s.Name == says {
		return says
	}
	return s.Name + ": " + says
}
