package ops

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// longestValue keeps one text area from drowning a snapshot; read gives all of it.
const longestValue = 200

func writeListing(w io.Writer, listing engine.Listing) {
	rows := [][]string{{"ID", "PLACE", "APP", "STATUS", "TITLE", "WHERE"}}
	for _, s := range listing.Surfaces {
		status := append([]string{cmp.Or(s.Problem, string(s.Status))}, s.ConditionTexts()...)
		if s.Self {
			status = append(status, "this pane")
		}
		if s.Kind == surface.KindWindow && s.Question != "" && s.Question != s.Title {
			// An alert's title seldom says what it asks.
			s.Title = strings.TrimPrefix(s.Title+": "+s.Question, ": ")
		}
		rows = append(rows, []string{
			s.ID, s.Place, s.App, strings.TrimPrefix(strings.Join(status, ", "), ", "),
			plain.Cut(s.Title, 50), cmp.Or(s.URL, fromHome(s.Cwd)),
		})
	}
	if len(listing.Surfaces) > 0 {
		plain.WriteTable(w, rows, true)
		return
	}
	fmt.Fprintln(w, "No surfaces.")
	for _, gap := range listing.Unavailable {
		fmt.Fprintf(w, "  %s: %s. %s\n", gap.Adapter, gap.Reason, gap.Suggestion)
	}
}

func fromHome(path string) string {
	home, _ := os.UserHomeDir()
	if rest, ok := strings.CutPrefix(path, home); ok && len(home) > 1 && (rest == "" || rest[0] == '/') {
		return "~" + rest
	}
	return path
}

func writeSnapshot(w io.Writer, snapshot snapshotResult) {
	fmt.Fprintf(w, "%s  snapshot %s\n", appendNode(nil, snapshot.Tree), snapshot.ID)
	var line []byte
	var folded bool
	var write func(parent *surface.Node, depth int, above string)
	write = func(parent *surface.Node, depth int, above string) {
		children := parent.Children
		summary := ""
		if !snapshot.detailed {
			children, summary = foldHidden(children)
		}
		for _, node := range children {
			if saysNothing(node, above) {
				write(node, depth, above)
				continue
			}
			line = line[:0]
			for range depth {
				line = append(line, "  "...)
			}
			line = append(appendNode(line, node), '\n')
			_, _ = w.Write(line)
			write(node, depth+1, node.Name)
		}
		if summary != "" {
			folded = true
			fmt.Fprintf(w, "%s%s\n", strings.Repeat("  ", depth), summary)
		}
	}
	write(snapshot.Tree, 1, "")
	if folded {
		fmt.Fprintln(w, "Hidden nodes are folded, and still match by name. --root or --all lists them.")
	}
	lines, _ := snapshot.Vision.Fields["lines"].([]surface.TextLine)
	writeSeen(w, lines)
	if snapshot.visionAsked && !snapshot.Vision.Available() {
		fmt.Fprintln(w, "no vision:", snapshot.Vision.Reason)
	}
	if snapshot.Truncated {
		fmt.Fprintln(w, "truncated:", snapshot.Rest)
	}
}

// foldHidden replaces more than a few hidden nodes, such as a closed menu's, with a line that names the first.
func foldHidden(nodes []*surface.Node) (kept []*surface.Node, summary string) {
	const few, longestSummary = 3, 80
	var names []string
	count := 0
	for _, node := range nodes {
		if !node.Is(surface.StateHidden) {
			kept = append(kept, node)
			continue
		}
		names = appendOuterNames(names, node)
		for inner := range node.All() {
			if !saysNothing(inner, "") {
				count++
			}
		}
	}
	if count <= few {
		return nodes, ""
	}
	list := plain.Cut(plain.Line(strings.Join(names, ", ")), longestSummary)
	return kept, strings.TrimSuffix(fmt.Sprintf("%d hidden: %s", count, list), ": ")
}

func appendOuterNames(names []string, node *surface.Node) []string {
	if node.Name != "" {
		return append(names, node.Name)
	}
	for _, child := range node.Children {
		names = appendOuterNames(names, child)
	}
	return names
}

// saysNothing spots a nameless wrapper, and a label that repeats its container's name.
func saysNothing(node *surface.Node, above string) bool {
	if node.Ref != "" || node.Value != "" {
		return false
	}
	return node.Role == surface.RoleGeneric && node.Name == "" || node.Role == surface.RoleText && (node.Name == "" || node.Name == above)
}

func appendNode(line []byte, node *surface.Node) []byte {
	line = append(line, node.Role...)
	if node.Name != "" {
		line = appendQuoted(append(line, ' '), node.Name)
	}
	if node.Ref != "" {
		line = append(append(line, " @"...), node.Ref[strings.IndexByte(node.Ref, ':')+1:]...)
	}
	if node.Value != "" {
		line = appendQuoted(append(line, " = "...), plain.Cut(node.Value, longestValue))
	}
	for _, state := range node.States {
		line = append(append(line, ' '), state...)
	}
	return line
}

// appendQuoted keeps a name on one line, and leaves emoji joiners and the like as they are.
func appendQuoted(line []byte, text string) []byte {
	line = append(line, '"')
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' || r >= 0x7f && r < 0xa0 {
			escaped := strconv.Quote(string(r))
			line = append(line, escaped[1:len(escaped)-1]...)
		} else {
			line = append(line, string(r)...)
		}
	}
	return append(line, '"')
}

func writeFound(w io.Writer, found *engine.Found) {
	var rows [][]string
	for _, c := range found.Candidates {
		row := []string{fmt.Sprintf("%.2f", c.Confidence), c.Surface, c.Ref, c.Selector}
		// Its selector would not show why it is listed.
		if len(c.Evidence) > 0 && strings.HasSuffix(c.Evidence[0].Detail, "value") {
			row[3] += "  (in its value)"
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

// WriteResult renders the result of an action.
func WriteResult(w io.Writer, verb surface.Verb, result *engine.Result) {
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
	if len(result.Deselected) > 0 {
		fmt.Fprintf(w, "deselected: %s. To keep an option, name it too.\n", plain.Line(strings.Join(result.Deselected, ", ")))
	}
	if result.Question != "" {
		fmt.Fprintln(w, "question:", plain.Line(result.Question))
	}
	if seen := result.Vision; seen != nil && seen.Verdict == "confirmed" && result.Verification.Channel != surface.ChannelVision {
		fmt.Fprintln(w, "vision:", seen.Detail)
	}
	WriteDialog(w, result.Dialog)
	for _, warning := range result.Warnings {
		fmt.Fprintln(w, "warning:", warning)
	}
}

// WriteDialog tells of a dialog that a page has raised, if there is one.
func WriteDialog(w io.Writer, dialog *surface.Dialog) {
	if dialog != nil {
		fmt.Fprintf(w, "dialog: %s %s; answer it with `action-tui browser dialog accept` or `dismiss`\n", dialog.Type, appendQuoted(nil, dialog.Text))
	}
}

// WriteError renders a failure: what happened, the choices if there are any, and what to do next.
func WriteError(w io.Writer, failure *surface.Error) {
	fmt.Fprintf(w, "error: %s\n", failure.Error())
	candidates, _ := failure.Details["candidates"].([]surface.Candidate)
	var rows [][]string
	for _, c := range candidates {
		row := []string{"  " + c.Selector, ""}
		if c.Selector == c.Surface {
			row[1] = c.Label
		}
		rows = append(rows, row)
	}
	plain.WriteTable(w, rows, false)
	if failure.Delivery == surface.Uncertain {
		fmt.Fprintln(w, "It may have been delivered. Look before you try again.")
	}
	if failure.Suggestion != "" {
		fmt.Fprintln(w, failure.Suggestion)
	}
}
