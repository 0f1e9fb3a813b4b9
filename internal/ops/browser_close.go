package ops

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

type closedTabs struct {
	Closed []string `json:"closed"`
	DryRun bool     `json:"dry_run,omitempty"`
}

func closePages(ctx context.Context, call Call, _ *struct{}) (closedTabs, error) {
	result := closedTabs{Closed: []string{}, DryRun: call.DryRun}
	closeOne := func(ctx context.Context, name string) error {
		request := call.request("", surface.Action{Verb: surface.Close})
		request.Surface = name
		closed, err := call.Engine.Act(ctx, request)
		if err == nil {
			result.Closed = append(result.Closed, closed.Target.Surface)
		}
		return err
	}
	if call.Surface != "" {
		err := closeOne(ctx, call.Surface)
		return result, err
	}
	var problems []string
	ids, first := call.Browser.TabsOf(ctx, call.Session)
	if first != nil {
		problems = append(problems, "a browser did not list its tabs: "+surface.AsError(first).Message)
	}
	for i, id := range ids {
		share, cancel := shareOfTime(ctx, i == len(ids)-1)
		err := closeOne(share, id)
		cancel()
		if errors.Is(ctx.Err(), context.Canceled) {
			return result, ctx.Err()
		}
		// A tab that is not found has closed along with the one that opened it.
		if err != nil && surface.CodeOf(err) != surface.SurfaceNotFound {
			first = cmp.Or(first, err)
			problems = append(problems, id+": "+surface.AsError(err).Message)
		}
	}
	if first != nil {
		return result, result.failure(first, problems)
	}
	return result, nil
}

// shareOfTime keeps a tab that does not answer from using the time of those after it.
func shareOfTime(ctx context.Context, isLast bool) (context.Context, context.CancelFunc) {
	if deadline, limited := ctx.Deadline(); limited && !isLast {
		return context.WithTimeout(ctx, time.Until(deadline)/2)
	}
	return context.WithCancel(ctx)
}

// failure has the code of the first error, and says what became of every tab.
func (c closedTabs) failure(first error, problems []string) error {
	failure := surface.AsError(first)
	if !c.DryRun && len(c.Closed) > 0 {
		for _, id := range c.Closed {
			problems = append(problems, id+" was closed")
		}
		failure = failure.With("closed", c.Closed).After(surface.Uncertain)
	}
	failure.Message = strings.Join(problems, "; ")
	return failure.Suggest("Run it again with a longer --timeout, or quit that browser.")
}

func writeClosed(w io.Writer, result closedTabs) {
	verb := "closed"
	if result.DryRun {
		verb = "dry run: close"
	}
	for _, id := range result.Closed {
		fmt.Fprintln(w, verb, id)
	}
	if len(result.Closed) == 0 {
		fmt.Fprintln(w, "This session has no tabs open.")
	}
}
