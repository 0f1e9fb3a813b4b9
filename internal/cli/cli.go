// Package cli is the command line, derived from the table of operations.
package cli

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/surface"
)

// Exit is an error that only sets the exit code, and prints nothing in text mode.
type Exit struct {
	Code int
	// Cause is what --json reports. It is nil when there is nothing to report.
	Cause error
}

func (e Exit) Error() string { return "exit" }

// Connection is Action, wired for one command.
type Connection interface {
	Call(ops.Common) ops.Call
	Close() error
}

// Program is the whole command line.
type Program struct {
	// Bodies need not have those of completion and the reference, which are this package's own.
	Bodies ops.Bodies
	// Connect returns a Connection even with an error, for the operations that run unconfigured.
	Connect func(flags ops.Flags) (Connection, error)

	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

func (p Program) commands() []ops.Command {
	bodies := p.Bodies
	bodies.Completion = p.printCompletionScript
	bodies.Complete = p.printSuggestions
	bodies.Reference = p.printReference
	return ops.Commands(bodies)
}

func (p Program) visibleCommands() []ops.Command {
	return slices.DeleteFunc(p.commands(), func(c ops.Command) bool { return c.Hidden })
}

// Run runs one command and returns its exit code.
func (p Program) Run(ctx context.Context, args []string) int {
	var flags ops.Flags
	command, err := p.parse(args, &flags)
	out := output{stdout: p.Stdout, stderr: p.Stderr, json: flags.JSON || err != nil && asksForJSON(args)}
	switch {
	case errors.Is(err, errHelped):
		return 0
	case err != nil:
		return out.reply(ops.Reply(command.Name, nil, err), nil)
	case command.Op != nil:
		return p.runOperation(ctx, *command.Op, command.Args, flags, out)
	default:
		return runBody(ctx, command, flags, out)
	}
}

func (p Program) runOperation(ctx context.Context, op ops.Op, args any, flags ops.Flags, out output) int {
	if err := op.CheckSurface(flags.Surface); err != nil {
		return out.reply(ops.Reply(op.Name, nil, err), nil)
	}
	connection, err := p.Connect(flags)
	envelope := ops.Reply(op.Name, nil, err)
	if err == nil || op.RunsUnconfigured {
		defer connection.Close()
		call := connection.Call(flags.Common)
		call.SetupError = err
		call.Stdin = interruptible{ctx, p.Stdin}
		if !out.json {
			call.Stream = p.Stdout
			call.AsText = true
		}
		envelope = op.Run(ctx, call, args)
	}
	code := out.reply(envelope, op.WriteText)
	if !out.json && op.TextExit != nil {
		return op.TextExit(envelope)
	}
	return code
}

func runBody(ctx context.Context, command ops.Command, flags ops.Flags, out output) int {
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
