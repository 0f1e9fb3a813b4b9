// Package host keeps one browser for the commands that come and go. A small
// process holds the connection to it, and serves a driver.Driver on an owner-only socket.
package host

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

const (
	socketPrefix = "page-"
	// protocolVersion changes when a host that is still running would misread a newer client.
	protocolVersion = 4
)

// socketName hashes the key, since a socket's path must be short.
func socketName(key string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(key))
	return fmt.Sprintf("%s%x", socketPrefix, hash.Sum64())
}

// method says what a request asks for.
type method string

const (
	methodTabs          method = "tabs"
	methodTab           method = "tab"
	methodOpen          method = "open"
	methodClose         method = "close"
	methodNavigate      method = "navigate"
	methodActivate      method = "activate"
	methodAnswer        method = "answer"
	methodCall          method = "call"
	methodRead          method = "read"
	methodFrame         method = "frame"
	methodFiles         method = "files"
	methodPoint         method = "point"
	methodPointForTab   method = "pointForTab"
	methodKeys          method = "strike"
	methodScreenshot    method = "screenshot"
	methodHold          method = "hold"
	methodRelease       method = "release"
	methodListeners     method = "listeners"
	methodSequel        method = "sequel"
	methodWatchRequests method = "watchRequests"
	methodAwaitRequests method = "awaitRequests"
	methodJournal       method = "journal"
)

// request is one line of JSON. A connection carries one at a time, and closing it cancels the call.
type request struct {
	Version int
	Method  method
	// Timeout is zero for a call with no deadline.
	Timeout time.Duration `json:",omitempty"`
	Settle  time.Duration `json:",omitempty"`
	Frame   driver.Frame
	Script  string `json:",omitempty"`
	// Then is a method that reads what Script has done.
	Then string `json:",omitempty"`
	// Text is the script's JSON, a URL or a session.
	Text   string `json:",omitempty"`
	Accept bool   `json:",omitempty"`
	// Detail is the method's own argument. Before its first call, each command would otherwise pay for
	// package json's study of every method's types.
	Detail json.RawMessage `json:",omitempty"`
}

// reply is one line of JSON and then Size bytes of body, so that a large tree need not be quoted.
type reply struct {
	// Error is a *surface.Error, and Dialog belongs to it. That travels apart, since it would lose its type among the details.
	Error, Dialog json.RawMessage `json:",omitempty"`
	// Detail is the method's own result.
	Detail json.RawMessage `json:",omitempty"`
	// Then is the answer to the request's, if the browser could send it along.
	Then string `json:",omitempty"`
	Size int    `json:",omitempty"`

	body string
}

func encode(detail any) json.RawMessage {
	text, _ := json.Marshal(detail)
	return text
}

func decode[T any](detail json.RawMessage) (value T, err error) {
	if json.Unmarshal(detail, &value) != nil {
		return value, surface.Errorf(surface.ActionFailed, "a message between action-tui and the browser's host could not be read").After(surface.Uncertain)
	}
	return value, nil
}

func replyOfError(err error) reply {
	if err == nil {
		return reply{}
	}
	failure := surface.AsError(err)
	answer := reply{Error: encode(failure)}
	if dialog := failure.Dialog(); dialog != nil {
		answer.Dialog = encode(dialog)
	}
	return answer
}

// err undoes replyOfError.
func (r reply) err() error {
	if r.Error == nil {
		return nil
	}
	failure, err := decode[surface.Error](r.Error)
	if err != nil {
		return err
	}
	if dialog, err := decode[surface.Dialog](r.Dialog); err == nil {
		return failure.With("dialog", &dialog)
	}
	return &failure
}
