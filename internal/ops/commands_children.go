package ops

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/action-tui/action/browser"
	"github.com/action-tui/action/internal/hooks"
	"github.com/action-tui/action/internal/pack/module"
	"github.com/action-tui/action/internal/state/tidy"
)

// childCommands are the processes that Action starts. One that speaks to its parent uses the standard streams.
func childCommands(bodies Bodies) []Command {
	return []Command{
		hiddenCommand(Spec{Name: "overlay", Summary: "Draw what another action-tui sends."}, serveOverlay),
		hiddenCommand(Spec{Name: module.Command, Summary: "Run one call of a TypeScript adapter."}, bodies.Sandbox),
		hiddenCommand(Spec{Name: "browser-host", Summary: "Hold a browser between commands."}, serveBrowserHost),
		hiddenCommand(Spec{Name: "browser-companion", Summary: "Serve the browser whose extension started this."}, serveCompanion),
		hiddenCommand(Spec{Name: tidy.Command, Summary: "Remove idle sessions, and what killed processes have left."}, runTidy),
	}
}

func serveOverlay(ctx context.Context, _ Flags, _ struct{}) (any, error) {
	return nil, hooks.ServeOverlay(ctx, os.Stdin, os.Stdout)
}

func serveBrowserHost(ctx context.Context, _ Flags, _ struct{}) (any, error) {
	SurviveClosedOutput()
	// The host only passes messages from one goroutine to the next. With more threads, each pass would wake one.
	runtime.GOMAXPROCS(1)
	browser.ServeHost(ctx, os.Stdin, os.Stdout)
	return nil, nil
}

type companionArgs struct {
	Folder string `arg:"" help:"The folder that browser attach wrote."`
}

func serveCompanion(ctx context.Context, _ Flags, args companionArgs) (any, error) {
	SurviveClosedOutput()
	return nil, browser.ServeCompanion(ctx, args.Folder, os.Stdin, os.Stdout)
}

// SurviveClosedOutput lets a server clean up after its client has gone. By default, Go ends
// a process that writes to a closed standard output. signal.Ignore would be inherited by children.
func SurviveClosedOutput() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

type tidyArgs struct {
	State string `arg:"" help:"The state folder."`
}

func runTidy(_ context.Context, _ Flags, args tidyArgs) (any, error) {
	tidy.Run(args.State)
	return nil, nil
}
