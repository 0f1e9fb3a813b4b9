//go:build linux || darwin

package action

import (
	"context"
	"os"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/surface"
)

// RunTask is [task.Run] with Action's own browser and this desktop, in the session
// $ACTION_SESSION. Its actions stay in the background, unless more is allowed.
func (e *Engine) RunTask(ctx context.Context, t task.Task, allow ...surface.Risk) (*task.Result, error) {
	return task.Run(ctx, e.app.TaskHost(engine.Request{Scope: engine.Scope{Session: os.Getenv("ACTION_SESSION")}, Allow: allow}), t)
}

// PersonChooser puts each of a task's steps to the person, in a cockpit that runs.
func (e *Engine) PersonChooser() task.Chooser { return e.app.Supervisor.ChooseStep }

// ModelChooser puts each step to the model under [tasks] in the person's settings, and fails if there is none.
func (e *Engine) ModelChooser() (task.Chooser, error) { return e.app.ModelChooser() }
