package module

import (
	"encoding/json"
	"time"

	"github.com/action-tui/action/surface"
)

// The limits of one call.
const (
	TimeLimit   = 2 * time.Second
	MemoryLimit = 64 << 20
)

// Command is the hidden command of action-tui that runs one call.
const Command = "sandbox"

// ExitMemory is the exit code of a sandbox that ran out of memory.
const ExitMemory = 3

// Job is the first line that a sandbox reads. Each later one is an Answer.
type Job struct {
	Entry   string            `json:"entry"`
	Sources map[string]string `json:"sources"`
	Call    Call              `json:"call"`
}

// Call names one function of an adapter.
type Call struct {
	Hook     string          `json:"hook"`
	Name     string          `json:"name"`
	Surface  surface.Surface `json:"surface"`
	Argument any             `json:"argument"`
}

// Message is a line that a sandbox writes: that it has started, a question, or how the call ended.
type Message struct {
	Ready bool `json:"ready,omitempty"`

	Method    string   `json:"method,omitempty"`
	Arguments []string `json:"arguments,omitempty"`

	Result json.RawMessage `json:"result,omitempty"`
	// Unmatched says that the adapter's match declined the surface.
	Unmatched bool   `json:"unmatched,omitempty"`
	Problem   string `json:"problem,omitempty"`
	Stack     string `json:"stack,omitempty"`
	// Rethrown numbers the failed Answer that was not caught, from 1.
	Rethrown int `json:"rethrown,omitempty"`
}

// Answer is the reply to a question.
type Answer struct {
	Value   any            `json:"value"`
	Failure *surface.Error `json:"failure,omitempty"`
	Number  int            `json:"number,omitempty"`
}
