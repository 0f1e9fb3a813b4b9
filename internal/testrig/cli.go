package testrig

import (
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/action-tui/action/surface"
)

// CLI runs the real binary in a private environment.
type CLI struct {
	T   testing.TB
	Env []string
	// Stdin is given to every command.
	Stdin string
}

// Exit is how a command ended.
type Exit struct {
	Stdout, Stderr string
	Code           int
}

// Run runs action-tui with the arguments as they are.
func (c CLI) Run(args ...string) Exit {
	c.T.Helper()
	var stdout, stderr strings.Builder
	command := exec.Command(Binary(c.T), args...)
	command.Env = c.Env
	command.Stdin = strings.NewReader(c.Stdin)
	command.Stdout = &stdout
	command.Stderr = &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		c.T.Fatal(err)
	}
	return Exit{Stdout: stdout.String(), Stderr: stderr.String(), Code: command.ProcessState.ExitCode()}
}

// JSON runs a command with --json, decodes its data into the pointer unless that is nil, and returns its error.
func (c CLI) JSON(data any, args ...string) *surface.Error {
	c.T.Helper()
	exit := c.Run(append([]string{"--json"}, args...)...)
	envelope := struct {
		OK    bool
		Data  any
		Error *surface.Error
	}{Data: data}
	if err := json.Unmarshal([]byte(exit.Stdout), &envelope); err != nil || envelope.OK != (exit.Code == 0) {
		c.T.Fatalf("%.200q did not end in one envelope: %.600v", args, exit)
	}
	return envelope.Error
}

// OK is JSON for a command that must succeed.
func (c CLI) OK(data any, args ...string) {
	c.T.Helper()
	if failure := c.JSON(data, args...); failure != nil {
		c.T.Fatalf("%.200q failed: %+v", args, *failure)
	}
}

// Refused runs a command that must fail with the code, having delivered nothing.
func (c CLI) Refused(code surface.Code, args ...string) *surface.Error {
	c.T.Helper()
	failure := c.JSON(nil, args...)
	if failure == nil || failure.Code != code || failure.Delivery != surface.NotDelivered {
		c.T.Fatalf("%.200q gave %#v, want %s and nothing delivered", args, failure, code)
	}
	return failure
}
