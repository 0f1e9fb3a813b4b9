package neovim

import (
	"context"
	"fmt"
	"strings"

	"github.com/action-tui/action/editors/internal/panes"
	"github.com/action-tui/action/editors/internal/workbench"
	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

func (a *adapter) Routes(step surface.Step) []surface.Route {
	switch verb := step.Action.Verb; {
	case verb == surface.Focus && step.Observation.Surface.Pane != "":
		return []surface.Route{panes.FocusRoute}
	case verb != surface.Open && verb != surface.Command && (!step.Target.Takes(verb) || step.Action.IsGesture()):
		return nil
	case stateOf(step.Observation).mode.takesText():
		// The person's next keys would land in another file.
		return []surface.Route{{Channel: surface.ChannelEditor, Risk: surface.RiskFocus}}
	default:
		return []surface.Route{{Channel: surface.ChannelEditor, Risk: surface.RiskBackground}}
	}
}

func (a *adapter) Check(_ context.Context, step surface.Step) error {
	switch {
	case len(step.Action.Arguments) > 0:
		return surface.Errorf(surface.InvalidArgs, "Neovim takes the whole Ex command as one argument").Suggest("Put it in quotes.")
	case step.Action.Verb != surface.Focus && stateOf(step.Observation).mode.Blocking:
		return errPendingKey()
	}
	return nil
}

// report is what neovim.lua says of a change.
type report struct {
	// Refused is why nothing was done, and Failed is the error with which a command stopped.
	Refused, Failed string
	Output          string
	Before, After   workbench.State
}

func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if step.Action.Verb == surface.Focus {
		return forward.Focus(ctx, a.options.Panes, step.Observation.Surface.Pane, step.Caller)
	}
	c, err := connect(ctx, step.Observation.Surface.ID)
	if err != nil {
		return surface.Outcome{}, err
	}
	defer c.close()
	request := map[string]any{"interrupt": step.Route.Risk == surface.RiskFocus}
	if deadline, ok := ctx.Deadline(); ok {
		// A request can wait in Neovim's queue behind a key, and must not act once the caller has gone.
		request["until_ms"] = deadline.UnixMilli()
	}
	location := step.Action.Location
	switch private := step.Target.Private.(type) {
	case workbench.Tab:
		request["buffer"] = private.ID
	case surface.Location:
		location = private
	}
	request["path"] = location.Path
	request["line"] = location.Line
	request["column"] = location.Column
	request["command"] = step.Action.Text
	var done report
	err = c.lua(ctx, "change", request, &done)
	switch {
	case surface.CodeOf(err) == surface.SurfaceNotFound && surface.AsError(err).Delivery == surface.Uncertain && step.Action.Verb == surface.Command:
		return surface.Outcome{Unverifiable: true, Warnings: []string{"Neovim has quit"}}, nil
	case err != nil:
		return surface.Outcome{}, err
	case done.Refused != "":
		return surface.Outcome{}, surface.Refusef(surface.StableCheck, "%s", done.Refused)
	case done.Failed != "":
		return surface.Outcome{}, surface.Errorf(surface.ActionFailed, "Neovim says: %s", plain.Cut(plain.Line(done.Failed), 300)).After(surface.Delivered)
	}
	return done.outcome(location)
}

func (r *report) outcome(location surface.Location) (surface.Outcome, error) {
	if location.Path != "" {
		return r.After.Opened(location)
	}
	outcome := surface.Outcome{Verification: r.After.ChangeSince(&r.Before), Unverifiable: true}
	if said := strings.TrimSpace(r.Output); said != "" && outcome.Verification == nil {
		outcome.Verification = &surface.Evidence{Channel: surface.ChannelEditor, Detail: fmt.Sprintf("it printed %q", plain.Cut(said, 300))}
	}
	return outcome, nil
}
