package surface

import "time"

// Event is one line of a trace: an operation that has ended, or has only begun.
// It holds no password, and other typed text only if the user asked for that.
type Event struct {
	Version int `json:"version"`
	// ID is shared by the lines for an operation's start and its end.
	ID       string    `json:"id"`
	Time     time.Time `json:"time"`
	Duration float64   `json:"duration_ms"`
	PID      int       `json:"pid"`
	Session  string    `json:"session"`
	Command  string    `json:"command"`
	// Unfinished is set while it runs, and stays if its process was killed.
	Unfinished bool `json:"unfinished,omitempty"`

	Surface string `json:"surface,omitempty"`
	// Target is what the caller wrote, and Selector what that resolved to.
	Target   string `json:"target,omitempty"`
	Selector string `json:"selector,omitempty"`
	// Argument is the keys, option, direction or paths. A key that types a character is a dot.
	Argument string `json:"argument,omitempty"`
	// URL has no credentials, query or fragment.
	URL string `json:"url,omitempty"`
	// TextLength counts characters.
	TextLength int    `json:"text_length,omitempty"`
	Text       string `json:"text,omitempty"`
	DryRun     bool   `json:"dry_run,omitempty"`

	OK      bool    `json:"ok"`
	Channel Channel `json:"channel,omitempty"`
	Risk    Risk    `json:"risk,omitempty"`
	// Delivery is empty for an operation that only reads.
	Delivery Delivery `json:"delivery,omitempty"`
	Code     Code     `json:"code,omitempty"`
	// Detail is the error's message, or what verified the action.
	Detail   string `json:"detail,omitempty"`
	ExitCode *int   `json:"exit_code,omitempty"`

	Captures *Captures `json:"captures,omitempty"`
	// On is the surface, once it has been reached. It is for whoever watches, and is never stored.
	On *Surface `json:"-"`
}

// Captures are PNG pictures of an action's surface.
type Captures struct {
	Before []byte `json:"before,omitempty"`
	After  []byte `json:"after,omitempty"`
	// Problem says why one is missing.
	Problem string `json:"problem,omitempty"`
}
