// Package host keeps one browser for the commands that come and go. A small
// process holds the connection to it, and serves a driver.Driver on an owner-only socket.
package host

import (
	"fmt"
	"hash/fnv"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

const (
	socketPrefix = "page-"
	// protocolVersion changes when a host that is still running would misread a newer client.
	protocolVersion = 3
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
	// Text is the script's JSON, a URL, a dialog's answer or a session.
	Text    string                `json:",omitempty"`
	Accept  bool                  `json:",omitempty"`
	Paths   []string              `json:",omitempty"`
	Events  []driver.PointerEvent `json:",omitempty"`
	Strokes []driver.Stroke       `json:",omitempty"`
	Query   surface.JournalQuery  `json:",omitzero"`
	Steps   int                   `json:",omitempty"`
	Look    driver.Look           `json:",omitzero"`
	Sequel  SequelQuery           `json:",omitzero"`
	Region  surface.Rect          `json:",omitzero"`
}

// reply is one line of JSON and then Size bytes of body, so that a large tree need not be quoted.
type reply struct {
	Error *surface.Error `json:",omitempty"`
	// Dialog belongs to Error. It travels apart, since it would lose its type among the error's details.
	Dialog    *surface.Dialog   `json:",omitempty"`
	Tabs      []driver.Tab      `json:",omitempty"`
	Listeners []driver.Listener `json:",omitempty"`
	Requests  driver.Requests   `json:",omitzero"`
	Journal   surface.Journal   `json:",omitzero"`
	Sequel    *Sequel           `json:",omitempty"`
	// Then is the answer to the request's, if the browser could send it along.
	Then string `json:",omitempty"`
	Size int    `json:",omitempty"`

	body string
}
