//go:build linux || darwin

// Package action gives a Go program the engine behind action-tui. It shows panes,
// app windows and browser tabs as trees, and acts on a target without taking
// the person's focus and without guessing.
//
// [Open] returns an [Engine]. Requests and results are in package
// [github.com/action-tui/action/engine], and nodes and error codes in package
// [github.com/action-tui/action/surface]. Every error of the engine is a [*surface.Error].
package action

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/surface"
)

// Engine is an [engine.Engine] with every adapter of this system. It is safe for concurrent use.
type Engine struct {
	*engine.Engine
	app   *app.App
	table []ops.Op
}

// An Option changes one of the defaults of [Open].
type Option func(*settings)

type settings struct {
	app.Options
	program string
}

// WithHome keeps settings, state and sockets in this folder. The default is
// $ACTION_HOME, or else the platform's usual folders.
func WithHome(folder string) Option { return func(s *settings) { s.Home = folder } }

// WithTmuxSocket chooses the tmux server. The default is $ACTION_TMUX_SOCKET,
// or else the server that the program runs in, or else tmux's own default.
func WithTmuxSocket(path string) Option { return func(s *settings) { s.TmuxSocket = path } }

// WithExecutable names the action-tui that holds browsers and draws the overlay.
// The default is the one on the PATH. Nothing else needs it.
func WithExecutable(path string) Option { return func(s *settings) { s.program = path } }

// WithAdapters adds the caller's own adapters. Those that are an io.Closer are closed with the engine.
func WithAdapters(adapters ...surface.Adapter) Option {
	return func(s *settings) { s.Adapters = append(s.Adapters, adapters...) }
}

// Open reads the person's settings and wires an engine. It connects to nothing until that is needed.
func Open(options ...Option) (*Engine, error) {
	var chosen settings
	for _, option := range options {
		option(&chosen)
	}
	chosen.TmuxSocket = cmp.Or(chosen.TmuxSocket, os.Getenv("ACTION_TMUX_SOCKET"))
	// A library has no terminal to warn on, so its only warning is the overlay's countdown.
	chosen.Announce = func(context.Context, engine.Warning) error { return nil }
	if chosen.program != "" {
		program, err := exec.LookPath(chosen.program)
		if err == nil {
			program, err = filepath.Abs(program)
		}
		if err != nil {
			return nil, surface.Errorf(surface.InvalidArgs, "cannot use the executable: %v", err).Suggest("Give the path of action-tui.")
		}
		chosen.Executable = func() (string, error) { return program, nil }
	}
	wired, err := app.Open(chosen.Options)
	if err != nil {
		_ = wired.Close()
		return nil, surface.AsError(err)
	}
	return &Engine{Engine: wired.Engine, app: wired, table: append(ops.Operations(), ops.Entry())}, nil
}

// Close ends the engine's connections. Pages that it opened stay open.
func (e *Engine) Close() error { return e.app.Close() }

// Call runs an operation of the command line by its name, such as "click" or
// "browser open", with one JSON object of arguments. The operation "entry" is
// [engine.Engine.Entry]. As on the command line, the default session is $ACTION_SESSION.
//
// It always returns the envelope that `action-tui --json` prints. The error is the one in the envelope.
func (e *Engine) Call(ctx context.Context, name string, arguments []byte) ([]byte, error) {
	envelope := ops.Invoke(ctx, e.table, e.app.Call(ops.Common{Session: os.Getenv("ACTION_SESSION")}), name, arguments)
	var encoded bytes.Buffer
	if err := ops.WriteJSON(&encoded, envelope); err != nil {
		// An adapter has put something in the result that JSON cannot hold.
		envelope = ops.Reply(envelope.Command, nil, surface.Errorf(surface.Internal, "cannot encode the result: %v", err).After(surface.Uncertain))
		_ = ops.WriteJSON(&encoded, envelope)
	}
	if envelope.OK {
		return bytes.TrimSpace(encoded.Bytes()), nil
	}
	return bytes.TrimSpace(encoded.Bytes()), envelope.Error
}
