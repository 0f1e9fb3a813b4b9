package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/internal/desktop/screenlock"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/pack/taskfile"
	"github.com/action-tui/action/internal/state/trace"
	"github.com/action-tui/action/surface"
)

// personsTimeout replaces a task's default, which is too short for a person to read every step.
const personsTimeout = 10 * time.Minute

// TaskHost runs tasks with the session, risks, confinement and trace of a request.
func (a *App) TaskHost(base engine.Request) task.Host {
	host := task.Host{Engine: a.Engine, Base: base, Unlocked: screenlock.Unlocked}
	if screen, ok := a.windows.(interface{ Unlocked() error }); ok {
		host.Unlocked = func(context.Context) error { return screen.Unlocked() }
	}
	// Unlike `browser open`, this leaves the session's default surface and its refs alone.
	host.OpenPage = func(ctx context.Context, page task.Page) (id string, err error) {
		session, err := a.Store.Resolve(base.Session)
		if err != nil {
			return "", err
		}
		span, err := a.log().Begin(ctx, surface.Event{Session: session, Command: "browser open", URL: page.URL}, trace.Options(base.Trace), true)
		if err != nil {
			return "", err
		}
		defer func() { span.End(id, err) }()
		opened, err := a.browser.Open(ctx, browser.OpenRequest{URL: page.URL, Engine: page.Engine, Profile: page.Profile, Headless: page.Headless, Session: session})
		if err != nil {
			return "", err
		}
		return opened.Surface.ID, nil
	}
	return host
}

func (a *App) taskOp() ops.Op { return ops.TaskOp(taskfile.LongestTimeout, a.runTaskFile) }

func (a *App) runTaskFile(ctx context.Context, call ops.Call, args *ops.TaskArgs) (*task.Result, error) {
	file, err := taskfile.Read(args.File)
	if err != nil {
		return nil, err
	}
	if err := overrideTask(file, args); err != nil {
		return nil, err
	}
	file.Timeout = cmp.Or(time.Duration(call.Timeout), file.Timeout)
	switch file.Chooser {
	case taskfile.Model:
		file.Choose, err = a.ModelChooser()
	case taskfile.Person:
		file.Choose = a.PersonChooser()
		file.Timeout = cmp.Or(file.Timeout, personsTimeout)
		if !call.DryRun && len(a.supervisor.link.Cockpits()) == 0 {
			err = noCockpit()
		} else if !call.DryRun && call.Stream != nil {
			fmt.Fprintln(call.Stream, "Choose each step in your cockpit.")
		}
	default:
		err = invalid("there is no chooser %.40q", file.Chooser).Suggest("Use person or model.")
	}
	if err != nil || call.DryRun {
		return nil, err
	}
	return task.Run(ctx, a.TaskHost(call.Request("", surface.Action{})), file.Task)
}

func overrideTask(file *taskfile.File, args *ops.TaskArgs) error {
	file.Chooser = cmp.Or(strings.ToLower(args.Chooser), file.Chooser)
	for name, text := range args.Value {
		if _, known := file.Values[name]; !known {
			// What was given may be the text itself.
			return invalid("--value takes NAME=TEXT, with a name from the file's values").
				Suggest("The file names: %s.", cmp.Or(strings.Join(slices.Sorted(maps.Keys(file.Values)), ", "), "none"))
		}
		file.Values[name] = text
	}
	if page := file.Page; page != nil {
		page.Engine = cmp.Or(args.Engine, page.Engine)
		page.Headless = page.Headless || args.Headless
	} else if args.Engine != "" || args.Headless {
		return invalid("--engine and --headless are for a page, and this task has a window")
	}
	return nil
}
