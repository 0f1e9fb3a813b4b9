package shell

import (
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/shell/internal/mirror"
)

// A connection carries lines of JSON: the host's greeting, one request, and its reply. After the reply to a tap or a
// watch, raw bytes follow until it closes.
//
// The host speaks first so that no request is sent to a suspended host, which would act on it whenever it is resumed.
const (
	protocolVersion = 1
	socketPrefix    = "shell-"
	// longestRequest holds the most text that can be typed, in base64.
	longestRequest = 32 << 20
)

type greeting struct {
	Version  int
	Instance string
}

type operation string

const (
	opLook   operation = "look"
	opSend   operation = "send"
	opRows   operation = "rows"
	opOutput operation = "output"
	opTap    operation = "tap"
	opWatch  operation = "watch"
)

type request struct {
	Op        operation
	Data      []byte `json:",omitempty"`
	Bracketed bool   `json:",omitempty"`
	From, To  int    `json:",omitempty"`
	// Expires is when the caller stops waiting. No input is delivered after it.
	Expires time.Time
}

type reply struct {
	Error  *surface.Error `json:",omitempty"`
	State  *state         `json:",omitempty"`
	Text   string         `json:",omitempty"`
	Output *mirror.Output `json:",omitempty"`
}

// state is one look at a shell.
type state struct {
	mirror.Picture
	Instance, Device, Term string
	PID, Foreground        int
	Program, Cwd           string
	// Queued counts the input that the terminal device has had no room for yet.
	Queued int
	Active bool
	// Printed is the time of the last output.
	Printed time.Time
	// Exited is the program's exit code, once it has ended.
	Exited *int
}
