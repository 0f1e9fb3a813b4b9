// Package surface is Action's vocabulary: what a surface, a node, an action and
// an error are, and the contract that an adapter fulfils. It does no I/O.
package surface

import (
	"strings"
	"time"
)

// Kind is the family a surface belongs to.
type Kind string

// The kinds of surface.
const (
	KindTerminal Kind = "terminal"
	KindWindow   Kind = "window"
	KindPage     Kind = "browser-page"
	KindEditor   Kind = "editor"
	KindAgent    Kind = "agent"
)

// Status says whether a surface needs the person. It is empty when unknown.
type Status string

// The statuses.
const (
	StatusWorking Status = "working"
	StatusWaiting Status = "waiting"
	StatusIdle    Status = "idle"
	StatusFailed  Status = "failed"
)

// LongestReply is how many characters of an agent's message are kept in Surface.Reply.
const LongestReply = 8000

// Surface is one thing on a person's screen: a pane, a window, a tab.
type Surface struct {
	// ID starts with the listing adapter's scheme and a colon.
	ID      string `json:"id"`
	Kind    Kind   `json:"kind"`
	Adapter string `json:"adapter"`
	App     string `json:"app"`
	Title   string `json:"title"`
	// Name is what a pane has been named through Action. No program can change it, as it can the title.
	Name string `json:"name,omitempty"`
	// Place is where people know it to be, such as tmux's "work:2.1".
	Place  string `json:"place,omitempty"`
	PID    int    `json:"pid,omitempty"`
	URL    string `json:"url,omitempty"`
	Cwd    string `json:"cwd,omitempty"`
	Host   string `json:"host,omitempty"`
	Status Status `json:"status,omitempty"`
	// Since is when the status began, as far as that is known.
	Since time.Time `json:"since,omitzero"`
	// Unseen is set if an agent's turn, or a long command, has ended while the person was not looking. Only listings have it.
	Unseen bool `json:"unseen,omitempty"`
	// Program is what a person would call the program in a terminal, such as vite where App is node.
	Program string `json:"program,omitempty"`
	// Ports are the TCP ports that a terminal's processes listen on.
	Ports []int `json:"ports,omitempty"`
	// ExitCode, LastCommand and DurationMS describe the command that a terminal's shell ran last.
	ExitCode    *int   `json:"exit_code,omitempty"`
	LastCommand string `json:"last_command,omitempty"`
	DurationMS  int64  `json:"duration_ms,omitempty"`
	// Failure is the most telling line of what went wrong.
	Failure string `json:"failure,omitempty"`
	// Errors are those of the code that a page runs now. It is nil if there are none.
	Errors *PageErrors `json:"errors,omitempty"`
	// Task and LastMessage are a coding agent's title for its work, and what it said last.
	Task        string `json:"task,omitempty"`
	LastMessage string `json:"last_message,omitempty"`
	// Reply is more of LastMessage, with its line breaks, where that is known.
	Reply string `json:"-"`
	// Folders are the roots of an editor's workspace, where Cwd is not the only one.
	Folders []string `json:"folders,omitempty"`
	// Pane is the id of the terminal in which an editor or an agent runs.
	Pane string `json:"pane,omitempty"`
	// Question is what a waiting surface asks.
	Question string `json:"question,omitempty"`
	// QuestionTruncated says that only a part of the question could be read.
	QuestionTruncated bool `json:"question_truncated,omitempty"`
	// Conditions are short phrases worth knowing before acting: "scrolled back", "modal".
	Conditions []Condition `json:"conditions,omitempty"`
	// Problem says why the surface cannot be read right now, such as a frozen app.
	Problem string `json:"problem,omitempty"`
	// Visible marks a pane of the window that the person has in front of them.
	Visible bool `json:"visible,omitempty"`
	// FullScreen marks a terminal whose program has taken the whole screen, as editors and pagers do.
	FullScreen bool `json:"-"`
	// Self marks the pane that this process runs in.
	Self bool `json:"self,omitempty"`
	// Instance changes whenever the process or document behind ID is replaced,
	// which makes every ref into it stale.
	Instance string `json:"-"`

	// The rest is what the queue is worked out from.

	Sight Sight `json:"-"`
	Phase Phase `json:"-"`
	// Turn changes when an agent ends a turn, as far as that is known.
	Turn string `json:"-"`
	// Window is tmux's id of the window that a pane is in.
	Window string `json:"-"`
	// WindowName is that window's name, if the person chose it.
	WindowName string `json:"-"`
	// Dismissed is set once the person has seen that a command has failed.
	Dismissed bool `json:"-"`
}

// SharesProcess reports two different windows of one running app.
func (s Surface) SharesProcess(other Surface) bool {
	return s.Kind == KindWindow && other.Kind == KindWindow && s.ID != other.ID && s.PID > 0 && s.PID == other.PID && s.Instance == other.Instance
}

// Scheme returns the part of a surface id before the first colon, or "".
func Scheme(id string) string {
	scheme, _, found := strings.Cut(id, ":")
	if !found {
		return ""
	}
	return scheme
}
