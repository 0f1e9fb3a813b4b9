// Package cli is the command line, derived from the table of operations.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/surface"
)

// Flags are accepted by every command, before or after it.
type Flags struct {
	ops.Common
	JSON       bool   `name:"json" help:"Print one JSON envelope and nothing else."`
	TmuxSocket string `env:"ACTION_TMUX_SOCKET" placeholder:"PATH" help:"The tmux server to use. Default: the one you are in."`
	SSH        string `name:"ssh" placeholder:"HOST" help:"Use the tmux on this host, through your own ssh."`
	Preview    bool   `help:"Show a background action in a corner of the screen."`
}

// Command is one that keeps the terminal for itself, and so is not an operation.
type Command struct {
	Name     string
	Summary  string
	Examples []string
	// Group is its heading in the help, if it is not interactive.
	Group string
	// Default marks the command that runs when none is named.
	Default bool
	// Hidden marks a child process of Action's own.
	Hidden bool
	// Args points to the struct that its arguments are read into.
	Args any
	// Run's data, if any, is printed: in an envelope with --json, else with fmt.
	Run func(ctx context.Context, flags Flags) (data any, err error)
}

// Exit is an error that only sets the exit code, and prints nothing in text mode.
type Exit struct {
	Code int
	// Cause is what --json reports. It is nil when there is nothing to report.
	Cause error
}

func (e Exit) Error() string { return "exit" }

// Program is the whole command line.
type Program struct {
	Ops      []ops.Op
	Commands []Command
	// Connect wires the engine for one operation.
	Connect func(flags Flags) (ops.Call, error)

	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run runs one command and returns its exit code. Ctrl-C, SIGTERM and SIGHUP end the command's context.
func (p Program) Run(ctx context.Context, args []string) int {
	var flags Flags
	chosen, err := p.parse(args, &flags)
	out := output{stdout: p.Stdout, stderr: p.Stderr, json: flags.JSON || err != nil && asksForJSON(args)}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	switch {
	case errors.Is(err, errHelped):
		return 0
	case err != nil:
		return out.reply(ops.Reply(chosen.name, nil, err), nil)
	case chosen.command != nil:
		return runCommand(ctx, *chosen.command, flags, out)
	}
	op := *chosen.op
	if err := op.CheckSurface(flags.Surface); err != nil {
		return out.reply(ops.Reply(op.Name, nil, err), nil)
	}
	call, err := p.Connect(flags)
	envelope := ops.Reply(op.Name, nil, err)
	if err == nil || op.RunsUnconfigured {
		call.Common = flags.Common
		call.Stdin = interruptible{ctx, p.Stdin}
		if !out.json {
			call.Stream = p.Stdout
			call.AsText = true
		}
		envelope = op.Run(ctx, call, chosen.args)
	}
	code := out.reply(envelope, op.WriteText)
	if !out.json && op.TextExit != nil {
		return op.TextExit(envelope)
	}
	return code
}

func runCommand(ctx context.Context, command Command, flags Flags, out output) int {
	data, err := command.Run(ctx, flags)
	if exit, ok := errors.AsType[Exit](err); ok {
		if out.json && exit.Cause != nil {
			out.reply(ops.Reply(command.Name, nil, exit.Cause), nil)
		}
		return exit.Code
	}
	return out.reply(ops.Reply(command.Name, data, err), writeLine)
}

// asksForJSON serves a command line that could not be parsed.
func asksForJSON(args []string) bool { return slices.Contains(beforeDashes(args), "--json") }

func beforeDashes(args []string) []string {
	if end := slices.Index(args, "--"); end >= 0 {
		return args[:end]
	}
	return args
}

func exitCode(envelope ops.Envelope) int {
	switch {
	case envelope.OK:
		return 0
	case envelope.Error.Code == surface.InvalidArgs:
		return 2
	default:
		return 1
	}
}

// interruptible lets Ctrl-C end a wait for standard input.
type interruptible struct {
	ctx    context.Context
	reader io.Reader
}

func (i interruptible) Read(into []byte) (int, error) {
	var count int
	var err error
	buffer := make([]byte, len(into))
	done := make(chan struct{})
	go func() {
		count, err = i.reader.Read(buffer)
		close(done)
	}()
	select {
	case <-done:
		return copy(into, buffer[:count]), err
	case <-i.ctx.Done():
		return 0, errors.New("interrupted")
	}
}
