package ops

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/action-tui/action/internal/text/export"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals"
)

type explainArgs struct {
	File   string `json:"file,omitempty" arg:"" optional:"" person:"" help:"A saved screen to explain, instead of a surface."`
	Output string `json:"output,omitempty" short:"o" person:"" placeholder:"FILE" help:"Also save the screen, with all its text, for a bug report."`
}

type explainResult struct {
	// Surface is empty for a saved screen.
	Surface string `json:"surface,omitempty"`
	surface.Explanation
	Path    string `json:"path,omitempty"`
	Warning string `json:"warning,omitempty"`
}

func explainOp() Op {
	return Define(Spec{
		Name: "explain", Summary: "Show a surface's status, and the facts and the rule behind it.",
		Examples: []string{"explain -s tmux:%3", "explain -s tmux:%3 -o screen.json", "explain screen.json"},
	}, explain, writeExplanation)
}

func explain(ctx context.Context, call Call, args *explainArgs) (explainResult, error) {
	if args.File != "" && (args.Output != "" || call.Surface != "") {
		return explainResult{}, surface.Errorf(surface.InvalidArgs, "a saved screen takes neither -s nor -o").Suggest("To save a screen, put -o before the file's name.")
	}
	if args.File != "" {
		explanation, err := terminals.ExplainFile(args.File, call.Config.Rules)
		return explainResult{Explanation: explanation}, err
	}
	view, err := call.Engine.Open(ctx, call.Scope(), surface.ObserveOptions{})
	if err != nil {
		return explainResult{}, err
	}
	result := explainResult{Surface: view.Surface.ID}
	result.Explanation, err = explanationOf(view.Observation)
	if err != nil || args.Output == "" {
		return result, err
	}
	return result.saveTo(args.Output, call.DryRun)
}

func explanationOf(o *surface.Observation) (surface.Explanation, error) {
	s := o.Surface
	if s.Status == "" {
		return surface.Explanation{}, surface.Errorf(surface.ActionNotSupported, "%s has no status to explain", s.ID).
			Suggest("Name a terminal or an agent. `action-tui surfaces` shows which have a status.")
	}
	if o.Explain != nil {
		return o.Explain(), nil
	}
	e := surface.Explanation{Status: s.Status, Because: fmt.Sprintf("%s reports it, through the %s channel", s.App, o.Source)}
	e.Add("adapter", s.Adapter)
	e.Add("title", s.Title)
	e.Add("question", s.Question)
	e.Add("failure", s.Failure)
	e.Add("pane", s.Pane)
	return e, nil
}

func (r explainResult) saveTo(name string, dryRun bool) (explainResult, error) {
	if r.Screen == nil {
		return explainResult{}, surface.Errorf(surface.ActionNotSupported, "%s is not a terminal, and has no screen to save", r.Surface).Suggest("Leave out -o.")
	}
	path, err := export.Screen.Path(name)
	if err != nil || dryRun {
		return r, err
	}
	data, err := json.MarshalIndent(r.Screen, "", " ")
	if err != nil {
		return r, err
	}
	r.Path = path
	r.Warning = "The file holds all the text on the screen. Read it before you share it."
	return r, export.Screen.WriteData(path, append(data, '\n'))
}

func writeExplanation(w io.Writer, r explainResult) {
	fmt.Fprintf(w, "%s, because %s\n", r.Status, plain.Line(r.Because))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, fact := range r.Facts {
		fmt.Fprintf(table, "  %s\t%s\n", fact.Name, plain.Line(fact.Value))
	}
	_ = table.Flush()
	if r.Path != "" {
		fmt.Fprintf(w, "Saved %s\n%s\n", plain.Line(r.Path), r.Warning)
	}
}
