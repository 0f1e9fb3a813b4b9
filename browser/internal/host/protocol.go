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
	protocolVersion = 2
)

// socketName is short whatever the key, since a socket's path is.
func socketName(key string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(key))
	return fmt.Sprintf("%s%x", socketPrefix, hash.Sum64())
}

// request is one line of JSON. A connection carries one, and closing it cancels the call.
type request struct {
	Version int
	Method  string
	// Patience is zero for a call with no deadline.
	Patience time.Duration `json:",omitempty"`
	Settle   time.Duration `json:",omitempty"`
	Frame    driver.Frame
	Script   string `json:",omitempty"`
	// Text is the script's JSON, a URL, a dialog's answer or a session.
	Text    string                `json:",omitempty"`
	Accept  bool                  `json:",omitempty"`
	Paths   []string              `json:",omitempty"`
	Events  []driver.PointerEvent `json:",omitempty"`
	Strokes []driver.Stroke       `json:",omitempty"`
	Region  surface.Rect          `json:",omitzero"`
}

// reply is one line of JSON and then Size bytes, which spares a large tree from being quoted.
type reply struct {
	Error *surface.Error `json:",omitempty"`
	// Dialog is the error's, which would lose its type among the details.
	Dialog    *surface.Dialog   `json:",omitempty"`
	Tabs      []driver.Tab      `json:",omitempty"`
	Listeners []driver.Listener `json:",omitempty"`
	Requests  driver.Requests   `json:",omitzero"`
	Size      int               `json:",omitempty"`

	body string
}
