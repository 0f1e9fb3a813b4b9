// Package supervise joins every process that acts to the cockpits that are running.
// A cockpit keeps a Server, and any other process a Link. They exchange lines of JSON
// over the server's owner-only socket.
package supervise

import "github.com/action-tui/action/surface"

const (
	version      = 1
	socketPrefix = "cockpit-"
	// maxLineLength is far more than a message needs.
	maxLineLength = 1 << 20
)

// Caller is a process, as it describes itself.
type Caller struct {
	Name string `json:"name"`
	PID  int    `json:"pid"`
}

// Activity is an action that has begun or ended. It holds no typed text but a shell command.
type Activity struct {
	// ID is the same in every report of one action.
	ID   string `json:"id"`
	From Caller `json:"from"`
	Verb string `json:"verb"`
	// Subject is the target and the arguments, in words.
	Subject string `json:"subject,omitempty"`
	Command string `json:"command,omitempty"`
	// On holds only the name that the caller gave, as its ID, until the surface has been reached.
	On surface.Surface `json:"on"`
	// Delivery is empty while the action is under way.
	Delivery surface.Delivery `json:"delivery,omitempty"`
	Failed   bool             `json:"failed,omitempty"`
	Code     surface.Code     `json:"code,omitempty"`
	Detail   string           `json:"detail,omitempty"`
	ExitCode *int             `json:"exit_code,omitempty"`
}

// Question is put to the person.
type Question struct {
	// From is filled in by the Link.
	From  Caller `json:"from"`
	Title string `json:"title"`
	// Action is the ID of the Activity that waits for the answer, if any.
	Action string `json:"action,omitempty"`
	// On is the surface that it is about, if any.
	On    surface.Surface `json:"on"`
	Facts []Fact          `json:"facts,omitempty"`
	// Choices are what the person picks one of. With none, they approve, which is choice 0.
	Choices []string `json:"choices,omitempty"`
}

// Fact is one part of a question. Its text may have several lines, and with no label takes the whole width.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Declined is the answer that takes no choice.
const Declined = -1

// message goes to a server. Reports share a connection. A question has its own, and hanging up withdraws it.
type message struct {
	Version  int       `json:"version"`
	Activity *Activity `json:"activity,omitempty"`
	Question *Question `json:"question,omitempty"`
}

// response follows a question twice: at once with no choice, as a sign of life, and then with one.
// A server that takes no questions hangs up instead.
type response struct {
	Choice *int `json:"choice,omitempty"`
}
