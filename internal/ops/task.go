package ops

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/surface"
)

// TaskArgs are those of `task run`.
type TaskArgs struct {
	File     string     `json:"file" arg:"" help:"The task file."`
	Value    taskValues `json:"value,omitempty" placeholder:"NAME=TEXT" help:"Other text for any of the file's named values."`
	Chooser  string     `json:"chooser,omitempty" placeholder:"WHO" help:"person or model. Default: the file's."`
	Engine   string     `json:"engine,omitempty" placeholder:"E" help:"The browser, as for browser open. Default: the file's."`
	Headless bool       `json:"headless,omitempty" help:"Show no browser window."`
}

// taskValues are namedValues whose names are spelled as the file spells them.
type taskValues map[string]string

func (v *taskValues) UnmarshalText(pair []byte) error {
	name, text, found := strings.Cut(string(pair), "=")
	if !found {
		return surface.Errorf(surface.InvalidArgs, "a value is written NAME=TEXT")
	}
	if *v == nil {
		*v = taskValues{}
	}
	(*v)[name] = text
	return nil
}

func (v *taskValues) UnmarshalJSON(data []byte) error { return (*namedValues)(v).UnmarshalJSON(data) }

type taskResult struct {
	*task.Result
	DryRun bool `json:"dry_run,omitempty"`
}

func (r taskResult) isPartial() bool { return r.Result != nil && r.Surface != "" }

// TaskOp is `task run`. After a dry run, run returns no result. Longest is the most that a task's own timeout can be.
func TaskOp(longest time.Duration, run func(context.Context, Call, *TaskArgs) (*task.Result, error)) Op {
	return Define(Spec{
		Name: "task run", Summary: "Work towards a goal on a page or window, one observed choice at a time.", Effect: Acts, Timeout: longest, NoSurface: true,
		Examples: []string{"task run trip.json", "task run trip.json --chooser model --value traveler_name=Noor"},
	}, func(ctx context.Context, call Call, args *TaskArgs) (taskResult, error) {
		result, err := run(ctx, call, args)
		return taskResult{Result: result, DryRun: call.DryRun}, err
	}, writeTask)
}

func writeTask(w io.Writer, result taskResult) {
	if result.DryRun {
		fmt.Fprintln(w, "dry run: the task is valid, and nothing was done")
		return
	}
	for i, step := range result.Steps {
		if step.Problem == "" {
			fmt.Fprintf(w, "%d ✓ %s\n", i+1, step.Choice)
		} else {
			fmt.Fprintf(w, "%d ✗ %s: %s\n", i+1, step.Choice, step.Problem)
		}
	}
	for _, warning := range result.Warnings {
		fmt.Fprintln(w, "warning:", warning)
	}
	if result.Ending == task.Done {
		fmt.Fprintln(w, "done: the verifier holds")
	}
}
