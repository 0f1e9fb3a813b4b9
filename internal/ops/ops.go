// Package ops declares each operation once: its name, arguments, result and
// effect. The command line and every other front end are derived from the table.
package ops

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/internal/state/trace"
	"github.com/action-tui/action/surface"
)

// Effect is what an operation can do to the person's surfaces.
type Effect int

// The effects.
const (
	Reads Effect = iota
	Acts
)

// Default timeouts.
const (
	ActTimeout  = 2 * time.Second
	ReadTimeout = 30 * time.Second
)

// Common holds the arguments that every operation takes. The tags feed JSON and the command line alike.
type Common struct {
	Surface  string   `json:"surface,omitempty" short:"s" placeholder:"S" help:"A surface id, or an app name, title or start of a URL."`
	Session  string   `json:"session,omitempty" env:"ACTION_SESSION" placeholder:"ID" help:"The session whose refs and trace to use."`
	Snapshot string   `json:"snapshot,omitempty" placeholder:"ID" help:"Resolve bare refs in this snapshot."`
	Timeout  Duration `json:"timeout,omitempty" placeholder:"D" help:"How long to wait, such as 500ms or 5s."`
	Allow    []string `json:"allow,omitempty" placeholder:"RISK" help:"Permit taking the focus or the pointer: focus,pointer."`
	Ask      bool     `json:"ask,omitempty" help:"If a risk is not allowed, ask the person in a running cockpit."`
	DryRun   bool     `json:"dry_run,omitempty" help:"Resolve and check, and deliver nothing."`
	Verify   string   `json:"verify,omitempty" placeholder:"vision" help:"Also look for an action's effect in pictures."`
	Expect   string   `json:"expect,omitempty" placeholder:"TEXT" help:"With --verify vision: text that should appear."`
	Question string   `json:"question,omitempty" placeholder:"Q" help:"With --verify vision: a yes-or-no question for your vision model."`

	Trace         string `json:"trace,omitempty" placeholder:"FILE" help:"Add the trace to this file, and not to the session's."`
	TraceStrict   bool   `json:"trace_strict,omitempty" help:"Refuse to start if the trace cannot be written."`
	TraceText     bool   `json:"trace_text,omitempty" help:"Keep typed text in the trace, though never a password."`
	TraceCaptures bool   `json:"trace_captures,omitempty" help:"Keep pictures from before and after each action in the trace."`
}

func (c Common) risks() ([]surface.Risk, error) {
	var risks []surface.Risk
	for _, word := range c.Allow {
		risk := surface.Risk(strings.ToLower(strings.TrimSpace(word)))
		if !slices.Contains([]surface.Risk{surface.RiskBackground, surface.RiskFocus, surface.RiskPointer, surface.RiskAnswer}, risk) {
			return nil, surface.Errorf(surface.InvalidArgs, "%q is not a risk that can be allowed", word).Suggest("Use focus, pointer or both. An MCP server also takes answer.")
		}
		risks = append(risks, risk)
	}
	return risks, nil
}

// Check refuses a risk that does not exist, for a front end that takes its defaults long before it runs anything.
func (c Common) Check() error {
	_, err := c.risks()
	return err
}

// vision returns nil unless a check by pictures was asked for.
func (c Common) vision() (*engine.VisionCheck, error) {
	switch {
	case c.Verify == "" && c.Expect == "" && c.Question == "":
		return nil, nil
	case !strings.EqualFold(c.Verify, "vision"):
		return nil, surface.Errorf(surface.InvalidArgs, "--verify takes vision, and --expect and --question need it")
	}
	return &engine.VisionCheck{Expect: c.Expect, Question: c.Question}, nil
}

// Duration is a positive time written as "500ms" or "5s".
type Duration time.Duration

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(string(text))))
	if err != nil || parsed <= 0 {
		return surface.Errorf(surface.InvalidArgs, "%q is not a time; write it with a unit, such as 500ms or 5s", text)
	}
	*d = Duration(parsed)
	return nil
}

// Call is what an operation runs with.
type Call struct {
	Common
	Engine *engine.Engine
	// Log has the engine's own sessions and supervisor.
	Log trace.Log
	// Stdin is nil in front ends that have none to offer.
	Stdin io.Reader
	// AsText says that only the result's text will be shown.
	AsText bool
	// Stream, if set, takes a command's output as it comes, in place of the result.
	Stream io.Writer
	// LeastTimeout replaces a shorter default when a risk is allowed, to make room for its warning.
	LeastTimeout time.Duration
	// Confined is for a caller that is not the person. Its JSON arguments and batch items
	// cannot add to Allow or set how it is traced, and it cannot run what is PersonOnly,
	// give an argument tagged "person", or answer a terminal's prompt unless that is allowed.
	Confined bool

	// ownSession is the one that a confined caller was given.
	ownSession string
	// terminal is the caller's, once it has been given a session that it did not name.
	terminal    string
	visionCheck *engine.VisionCheck
	asking      *engine.Asking
}

// Scope returns where the operation applies.
func (c Call) Scope() engine.Scope {
	return engine.Scope{Surface: c.Surface, Session: c.Session, Terminal: c.terminal, Snapshot: strings.TrimPrefix(c.Snapshot, "@")}
}

// Caller returns whose latest snapshot the operation uses.
func (c Call) Caller() session.Caller {
	return session.Caller{Session: c.Session, Terminal: c.terminal}
}

func (c *Call) become(who session.Caller) {
	c.Session = who.Session
	c.terminal = who.Terminal
}

// Spec describes an operation to people.
type Spec struct {
	// Name has a space in it for a subcommand, as in "browser open".
	Name    string
	Summary string
	// Group is its heading in the help, if its effect does not decide that.
	Group string
	// Examples are command lines without the program's name.
	Examples []string
	Effect   Effect
	// Timeout replaces the default for the effect.
	Timeout time.Duration
	// RunsUnconfigured is for operations that must work when the settings file is faulty.
	RunsUnconfigured bool
	// PersonOnly is for the person's own command line: never a tool, nor an item of a confined batch.
	PersonOnly bool
	// Harmless marks an action that can neither lose nor submit anything.
	Harmless bool
	// Verifies marks an action that takes --verify.
	Verifies bool
	// NoSurface refuses a surface of its own. One that a batch or a server gives to all is ignored.
	NoSurface bool
}

// Op is one row of the table.
type Op struct {
	Spec
	// NewArgs returns a pointer to a zero struct of the operation's own arguments.
	NewArgs func() any
	// TextExit, if set, chooses the exit code when the result is printed as text.
	TextExit func(Envelope) int
	// NextArgument, if set, tells a shell's completion what may follow the given arguments, and what each word stands for.
	NextArgument func(given []string) map[string]string

	run  func(context.Context, Call, any) (any, error)
	text func(io.Writer, any)
	// check refuses, without I/O, arguments that could never work.
	check func(Call, any) error
	// sessionless operations look after sessions themselves, and are not traced.
	sessionless bool
	// movesPointer marks those that change the current session.
	movesPointer bool
	noDryRun     bool
}

// Define makes a row from a typed function and its rendering as text.
func Define[A, R any](spec Spec, run func(context.Context, Call, *A) (R, error), text func(io.Writer, R)) Op {
	if spec.Timeout == 0 {
		spec.Timeout = ReadTimeout
		if spec.Effect == Acts {
			spec.Timeout = ActTimeout
		}
	}
	return Op{
		Spec:    spec,
		NewArgs: func() any { return new(A) },
		run:     func(ctx context.Context, call Call, args any) (any, error) { return run(ctx, call, args.(*A)) },
		text:    func(w io.Writer, data any) { text(w, data.(R)) },
	}
}

// Core returns the operations that need nothing but the engine.
func Core() []Op {
	return slices.Concat(readingOps(), captureOps(), actingOps(), editorOps(), []Op{waitOp()}, sessionOps())
}

// Envelope is the reply to every operation, in every front end.
type Envelope struct {
	Version int            `json:"version"`
	OK      bool           `json:"ok"`
	Command string         `json:"command"`
	Data    any            `json:"data,omitempty"`
	Error   *surface.Error `json:"error,omitempty"`
}

// Reply wraps a result or a failure.
func Reply(command string, data any, err error) Envelope {
	if err != nil {
		return Envelope{Version: 1, Command: command, Error: surface.AsError(err)}
	}
	return Envelope{Version: 1, OK: true, Command: command, Data: data}
}

// preparer is for arguments that must be completed, from standard input say, before the clock starts.
type preparer interface{ prepare(call Call) error }

// partial is for a result that says how far a failed operation got.
type partial interface{ isPartial() bool }

// admit does all that can be done before the clock starts.
func (op Op) admit(call *Call, args any) error {
	if op.PersonOnly && call.Confined {
		return surface.Errorf(surface.PolicyDenied, "%s is only for the person's own command line", op.Name).
			Suggest("Ask them to run `action-tui %s`.", op.Name)
	}
	if err := op.checkPersonFields(call.Confined, args); err != nil {
		return err
	}
	if op.noDryRun && call.DryRun {
		return surface.Errorf(surface.InvalidArgs, "%s has no dry run", op.Name)
	}
	if _, err := call.risks(); err != nil {
		return err
	}
	if p, ok := args.(preparer); ok {
		if err := p.prepare(*call); err != nil {
			return err
		}
	}
	var err error
	call.visionCheck, err = call.vision()
	if call.visionCheck == nil || op.Verifies {
		return err
	} else if op.Effect != Acts {
		return surface.Errorf(surface.InvalidArgs, "%s does not act, so there is nothing to verify", op.Name)
	}
	return surface.Errorf(surface.InvalidArgs, "%s is not verified by pictures", op.Name).Suggest("Leave out --verify.")
}

// CheckSurface refuses a surface that the operation would ignore.
func (op Op) CheckSurface(given string) error {
	if given != "" && op.NoSurface {
		return surface.Errorf(surface.InvalidArgs, "%s takes no surface", op.Name).Suggest("Leave out -s.")
	}
	return nil
}

// Run runs the operation under its timeout, and traces it. The args come from NewArgs.
func (op Op) Run(ctx context.Context, call Call, args any) Envelope {
	if err := op.admit(&call, args); err != nil {
		return Reply(op.Name, nil, err)
	}
	timeout := op.Timeout
	if len(call.Allow) > 0 {
		timeout = max(timeout, call.LeastTimeout)
	}
	if call.visionCheck != nil && call.Timeout == 0 {
		call.visionCheck.ActWithin = timeout
		timeout = timeout + ReadTimeout
	}
	if call.Timeout > 0 {
		timeout = time.Duration(call.Timeout)
	}
	switch {
	case call.Ask && call.Timeout > 0:
		call.asking = &engine.Asking{}
	case call.Ask:
		// A default timeout is too short for a person.
		call.asking = &engine.Asking{Cancel: ctx.Done()}
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	data, err := op.runTraced(ctx, call, args)
	envelope := Reply(op.Name, data, err)
	if p, ok := data.(partial); ok && p.isPartial() {
		envelope.Data = data
	}
	return envelope
}

// WriteText renders an envelope's data for people. The text may hold whatever was observed.
func (op Op) WriteText(w io.Writer, data any) { op.text(w, data) }
