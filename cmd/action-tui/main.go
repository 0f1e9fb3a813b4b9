//go:build linux || darwin

// Command action-tui is the cockpit and the command line. Its commands are declared in internal/ops.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/term"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/cli"
	"github.com/action-tui/action/internal/mcp"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/pack/module/sandbox"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/ui"
)

func main() {
	program := cli.Program{
		Bodies: ops.Bodies{
			Cockpit: runCockpit, Browse: runBrowse, Pick: runPick, Hints: runHints, Demo: runDemo, Shell: runShell, MCP: runMCP,
			Watch: runWatch, TmuxKeys: runTmuxKeys, TmuxOpen: runTmuxOpen, TmuxWatch: runTmuxWatch, Sandbox: runSandbox,
			Setup: runSetup, Skill: runSkill,
		},
		Connect: func(flags ops.Flags) (cli.Connection, error) {
			deferCollection()
			return openWithWarnings(flags)
		},
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	// The process ends with the command, so the signals are never given back.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	os.Exit(onItsThread(func() int { return program.Run(ctx, os.Args[1:]) }))
}

// appOptions are what every command wires Action with.
func appOptions(flags ops.Flags) app.Options {
	return app.Options{TmuxSocket: flags.TmuxSocket, SSH: flags.SSH, Preview: flags.Preview, Executable: os.Executable, CheckKeys: ui.CheckKeys}
}

// openWithWarnings wires Action to warn on standard error before it takes the focus or the pointer.
func openWithWarnings(flags ops.Flags) (*app.App, error) {
	options := appOptions(flags)
	options.Attended = len(flags.Allow) > 0 && term.IsTerminal(os.Stderr.Fd())
	hint := ""
	if options.Attended {
		hint = "; Ctrl-C cancels"
	}
	options.Announce = func(_ context.Context, about engine.Warning) error {
		fmt.Fprintf(os.Stderr, "warning: taking the %s, for %s on %s%s\n", about.Risk, about.Verb, plain.Line(about.Target.Surface), hint)
		return nil
	}
	return app.Open(options)
}

func runMCP(ctx context.Context, flags ops.Flags, args ops.MCPArgs) (any, error) {
	wired, err := openWithWarnings(flags)
	if err != nil {
		return nil, err
	}
	defer wired.Close()
	// Only the flag counts. With an inherited $ACTION_SESSION, every agent in a shell would replace the person's refs.
	if !slices.ContainsFunc(os.Args, func(arg string) bool { return strings.HasPrefix(arg, "--session") }) {
		flags.Session = ""
	}
	if err := mcp.ServeStdio(ctx, wired.Services, flags, args); err != nil {
		return nil, err
	}
	// Standard output is the protocol's, so no envelope follows.
	return nil, cli.Exit{}
}

func runShell(_ context.Context, _ ops.Flags, args ops.ShellArgs) (any, error) {
	code, err := app.WrapShell(args.Program)
	if err != nil {
		return nil, err
	}
	return nil, cli.Exit{Code: code}
}

func runSandbox(context.Context, ops.Flags, struct{}) (any, error) {
	return nil, sandbox.Serve(os.Stdin, os.Stdout)
}
