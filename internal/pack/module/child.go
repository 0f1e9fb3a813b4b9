package module

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"time"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const maxMessageSize = 16 << 20

// child is one sandbox process. It has no environment, and is killed when the call ends.
type child struct {
	command *exec.Cmd
	input   io.Writer
	lines   *bufio.Scanner
	stop    context.CancelCauseFunc
	// left is how much longer the call may take, not counting its actions and waits.
	left time.Duration
}

var errOverTime = errors.New("over time")

// call runs one function in a new process, and answers its questions until it ends.
func (m *Module) call(ctx context.Context, h *host, call Call, result any) error {
	program, err := m.Executable()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	c := &child{command: exec.CommandContext(ctx, program, Command), stop: stop, left: TimeLimit}
	if err := c.start(); err != nil {
		return cmp.Or[error](ctx.Err(), surface.Errorf(surface.Internal, "cannot start the sandbox for %s: %v", m.Name, err))
	}
	last, err := c.converse(ctx, h, Job{Entry: m.Entry, Sources: m.Sources, Call: call})
	cause := context.Cause(ctx)
	stop(nil)
	_ = c.command.Wait()
	switch {
	case errors.Is(err, errDryRun):
		return err
	case errors.Is(cause, errOverTime):
		// This comes before any last message: until the kill arrives, the script can still rethrow the question that was cut short.
		return surface.Errorf(surface.Timeout, "%s ran for more than 2 s, and was stopped", m.Name).Suggest("Look for a loop that does not end.")
	case err == nil:
		return m.outcome(h, last, call, result)
	case cause != nil:
		return cause
	case c.command.ProcessState.ExitCode() == ExitMemory:
		return m.failed("used more than 64 MiB, and was stopped")
	case errors.Is(err, bufio.ErrTooLong):
		return m.failed("sent more than 16 MiB at once, and was stopped")
	default:
		return m.failed("ended without an answer (%v)", c.command.ProcessState)
	}
}

func (c *child) start() (err error) {
	c.command.Env = []string{}
	c.command.Dir = "/"
	c.input, err = c.command.StdinPipe()
	if err != nil {
		return err
	}
	output, err := c.command.StdoutPipe()
	if err != nil {
		return err
	}
	c.lines = bufio.NewScanner(output)
	c.lines.Buffer(nil, maxMessageSize)
	return c.command.Start()
}

// converse sends the job, answers each question, and returns the last message.
func (c *child) converse(ctx context.Context, h *host, job Job) (Message, error) {
	// Starting a process on a busy machine is not the module's time.
	message, err := c.exchange(nil)
	var next any = job
	for err == nil {
		c.timed(func() { message, err = c.exchange(next) })
		if err != nil || message.Method == "" {
			break
		}
		answer := func() { next, err = h.answer(ctx, message) }
		if waitsForSurface(message.Method) {
			answer()
		} else {
			c.timed(answer)
		}
	}
	return message, err
}

// timed counts the work against the time limit.
func (c *child) timed(work func()) {
	began := time.Now()
	timer := time.AfterFunc(c.left, func() { c.stop(errOverTime) })
	work()
	timer.Stop()
	c.left -= time.Since(began)
	if c.left < 0 {
		c.stop(errOverTime)
	}
}

func (c *child) exchange(send any) (message Message, err error) {
	if send != nil {
		if err := json.NewEncoder(c.input).Encode(send); err != nil {
			return message, err
		}
	}
	if !c.lines.Scan() {
		return message, errors.Join(c.lines.Err(), io.ErrUnexpectedEOF)
	}
	err = json.Unmarshal(c.lines.Bytes(), &message)
	return message, err
}

// outcome turns the sandbox's last message into the result, or an error.
func (m *Module) outcome(h *host, last Message, call Call, result any) error {
	switch {
	case last.Rethrown > 0 && last.Rethrown <= len(h.failures):
		// The code is the host's own record, so a module cannot make one up.
		return h.failures[last.Rethrown-1]
	case last.Unmatched:
		return surface.Errorf(surface.SurfaceNotFound, "%s does not match %s", m.Name, call.Surface.ID)
	case last.Problem != "":
		return m.failed("failed: %s", plain.Cut(plain.Line(h.withoutValues(last.Problem)), 400))
	case json.Unmarshal(last.Result, result) != nil:
		wanted := map[string]string{"extract": "a list of objects, such as [{ text }]", "verify": "true or false", "describe": "a list of names as an action's values"}
		return m.failed("returned the wrong type from %s", call.Hook).
			Suggest("It must give %s. tsc finds such faults, with action-tui.d.ts.", cmp.Or(wanted[call.Hook], "an object"))
	}
	return nil
}

func (m *Module) failed(format string, args ...any) *surface.Error {
	return surface.Errorf(surface.ActionFailed, "%s "+format, append([]any{m.Name}, args...)...)
}
