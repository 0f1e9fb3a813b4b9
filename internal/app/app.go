// Package app reads the configuration and wires the engine. It is the only
// place that names concrete adapters.
package app

import (
	"context"
	"os/exec"
	"slices"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/browser/sites"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/state/home"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/state/trace"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/tmux"
)

// Options are what a front end may choose.
type Options struct {
	// Home replaces $ACTION_HOME.
	Home       string
	TmuxSocket string
	// SSH is the host that tmux runs on, if it is not this one.
	SSH string
	// Announce is told before an action takes the focus or the pointer, and the
	// overlay then counts down. A front end that has asked the person leaves it nil.
	Announce func(context.Context, engine.Warning) error
	// Attended says that someone sees what Announce shows, so there is a countdown even with no overlay.
	Attended bool
	// Preview shows background actions in a corner of the screen, whatever the settings say.
	Preview bool
	// Cockpit says that the front end shows terminals itself, and does not stay for a preview when it ends.
	Cockpit bool
	// Trace serves the actions that do not set their own.
	Trace engine.Tracing
	// Adapters are the caller's own.
	Adapters []surface.Adapter
}

// App is a wired engine with its settings. The zero value can list its
// operations, which front ends need before they know the options to Open it with.
type App struct {
	Engine  *engine.Engine
	Store   *session.Store
	Config  Config
	Folders home.Folders
	// CheckKeys lets the doctor test the key settings, which only the cockpit understands.
	CheckKeys func(map[string][]string) error
	// Executable finds action-tui, which runs the child processes. Default: on the PATH.
	Executable func() (string, error)

	stage   *stage
	browser browser.Manager
	windows surface.WindowSystem

	supervisor supervisor
}

// Open wires the engine. It connects to nothing yet. After a faulty settings
// file it returns the error, and the App still works on the defaults.
func (a *App) Open(options Options) error {
	var err error
	a.Folders, err = home.Find(options.Home)
	if err != nil {
		return err
	}
	err = a.Folders.GuardState()
	if err != nil {
		return err
	}
	a.Config, err = loadConfig(a.Folders.ConfigFile())
	a.Store = session.NewStore(a.Folders.State)
	desktop, camera, windows := openDesktop()
	a.windows = windows
	pages := a.newBrowser(desktop, windows)
	a.stage = a.newStage(options)
	a.browser = pages
	panes := tmux.New(tmux.Options{
		Socket: options.TmuxSocket, SSH: options.SSH, SocketFolder: string(sockets.In(a.Folders.State)), Patterns: a.Config.Patterns,
		Windows: windows, Desktop: desktop,
	})
	adapters, refusal := withOwn(slices.Concat([]surface.Adapter{
		panes,
		a.shells(), pages,
		desktop, ax.NewFiles(desktop), ax.NewDialogs(desktop),
	}, sites.New(pages), terminalApps(desktop, a.Config), a.editors(panes, desktop)), options.Adapters)
	if refusal != nil {
		return refusal
	}
	a.startSupervisor(options)
	a.Engine = engine.New(engine.Options{
		Supervisor: a.supervisor, Ended: a.supervisor.report,
		StateDir: a.Folders.State, OCR: tesseract(), VisionModel: a.Config.VisionModel, Camera: camera,
		Announce: a.stage.announcer(), Preview: a.stage.previewer(), Trace: options.Trace,
		Adapters: adapters, Recipes: a.Recipes(), Modules: a.Packs(),
	})
	return err
}

// Close ends the engine's connections.
func (a *App) Close() error {
	if a.Engine == nil {
		return nil
	}
	a.stage.close()
	a.supervisor.link.Close()
	return a.Engine.Close()
}

// Call returns what an operation runs with.
func (a *App) Call(common ops.Common) ops.Call {
	return ops.Call{Common: common, Engine: a.Engine, Log: a.log(), LeastTimeout: a.Config.Overlay.LeastTimeout()}
}

// log takes the events of operations, under the same supervision as the engine's actions.
func (a *App) log() trace.Log {
	return trace.Log{Store: a.Store, Admit: a.supervisor.Admit, Ended: a.supervisor.report}
}

// Ops returns the whole table of operations.
func (a *App) Ops() []ops.Op {
	return ops.WithBatch(slices.Concat(ops.Core(), editorInstallOps(), a.browserOps(), ops.RecipeOps(a.Recipes), a.packOps(), []ops.Op{a.taskOp(), a.doctorOp(), versionOp()}))
}

// executable finds action-tui, for a child process.
func (a *App) executable() (string, error) {
	if a.Executable != nil {
		return a.Executable()
	}
	program, err := exec.LookPath("action-tui")
	if err != nil {
		return "", surface.Errorf(surface.ActionNotSupported, "this needs the program action-tui, which is not on the PATH").
			Suggest("Install it, or name it in the options.")
	}
	return program, nil
}
