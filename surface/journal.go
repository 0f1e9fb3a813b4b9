package surface

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Journalist is an Adapter that records what a page logs and asks for.
type Journalist interface {
	Journal(ctx context.Context, s Surface, query JournalQuery) (Journal, error)
}

// JournalQuery picks entries. The zero value picks all.
type JournalQuery struct {
	// After leaves out the entries up to this number.
	After int `json:",omitempty"`
	// Headers includes those of each request and its response.
	Headers bool `json:",omitempty"`
	// Bodies includes those that are kept, and has the page's later ones kept.
	Bodies bool `json:",omitempty"`
}

// Journal is what a page has logged and asked for, oldest first. It lives in memory, and ends with its tab.
type Journal struct {
	Entries []Entry `json:",omitempty"`
	// Last is the highest number given so far.
	Last int
	// Load is the Entry.Load of the document that is shown.
	Load int
	// Shown is the number of the request that brought that document, or zero.
	Shown int `json:",omitempty"`
	// Current changes with each load and each hot update.
	Current int
	// KeptBodies is set if bodies were being kept before this query.
	KeptBodies bool `json:",omitempty"`
	// DroppedMessages and DroppedRequests count the oldest entries, which made room for newer ones.
	DroppedMessages, DroppedRequests int `json:",omitempty"`
	// Late is set if the recording began after the tab had opened.
	Late bool `json:",omitempty"`
}

// EntryKind says what an Entry records.
type EntryKind string

// The kinds of entry.
const (
	EntryConsole   EntryKind = "console"
	EntryException EntryKind = "exception"
	EntryRequest   EntryKind = "request"
)

// Level is how serious an Entry is.
type Level string

// The levels.
const (
	LevelDebug   Level = "debug"
	LevelInfo    Level = "info"
	LevelWarning Level = "warning"
	LevelError   Level = "error"
)

// Entry is a console message, an uncaught exception or a request. All of its text is the page's, and may hold secrets.
type Entry struct {
	// Number rises through a tab's life. A message that is repeated takes a new one.
	Number int       `json:"number"`
	Kind   EntryKind `json:"kind"`
	Level  Level     `json:"level"`
	Time   time.Time `json:"time"`
	// Load counts the tab's documents, up to the one that the entry belongs to.
	Load int `json:"load"`
	// Outdated is set once a reload, a navigation or a hot update has replaced the code that made the entry.
	Outdated bool `json:"outdated,omitempty"`

	Text string `json:"text,omitempty"`
	// Repeats is how often the same message came in a row, if more than once.
	Repeats int `json:"repeats,omitempty"`
	// Stack has the innermost call first. For a request, it is the code that made it.
	Stack []Call `json:"stack,omitempty"`

	Exchange
}

// Exchange is the part of an Entry that only a request has. Each step of a redirect is a request of its own.
type Exchange struct {
	URL    string `json:"url,omitempty"`
	Method string `json:"method,omitempty"`
	// Status is zero until a response has come.
	Status int `json:"status,omitempty"`
	// Type is document, script, stylesheet, image, font, fetch, icon and so on.
	Type string `json:"type,omitempty"`
	// Top is set for the tab's own document, as against a frame's.
	Top bool `json:"top,omitempty"`
	// Pending is set until the response begins, or the request fails.
	Pending   bool `json:"pending,omitempty"`
	Cancelled bool `json:"cancelled,omitempty"`
	// Failure is the browser's reason for a request that did not complete.
	Failure string `json:"failure,omitempty"`
	// Milliseconds is the time until the response began.
	Milliseconds int `json:"duration_ms,omitempty"`

	RequestHeaders  map[string]string `json:"request_headers,omitempty"`
	ResponseHeaders map[string]string `json:"response_headers,omitempty"`
	RequestBody     string            `json:"request_body,omitempty"`
	ResponseBody    string            `json:"response_body,omitempty"`
}

// Call is a place in a page's code. Lines and columns count from 1.
type Call struct {
	Function string `json:"function,omitempty"`
	URL      string `json:"url"`
	Line     int    `json:"line"`
	Column   int    `json:"column,omitempty"`
	// Source is set only by who knows the page's project.
	Source Source `json:"-"`
}

// Source is the file that a Call was made from. It has no Path if that is not known.
type Source struct {
	Location
	// Name is the path from the project's root.
	Name string
	// Outside is set for a file that is not in the project. Only the page vouches for it.
	Outside bool
}

// IsLibrary reports code that the project has installed.
func (c Call) IsLibrary() bool { return strings.Contains(c.URL+c.Source.Path, "/node_modules/") }

// IsOwn reports a call in one of the project's own files.
func (c Call) IsOwn() bool { return c.Source.Path != "" && !c.Source.Outside && !c.IsLibrary() }

// Place is the project's file and line, or else the address without its query.
func (c Call) Place() string {
	if c.Source.Path != "" && !c.Source.Outside {
		return c.Source.String()
	}
	address, _, _ := strings.Cut(c.URL, "?")
	return Location{Path: address, Line: c.Line, Column: c.Column}.String()
}

// Origin is the call that a developer would look at first: the innermost of their own, if there is one.
func (e Entry) Origin() (Call, bool) {
	for _, fits := range []func(Call) bool{Call.IsOwn, func(c Call) bool { return !c.IsLibrary() }, func(Call) bool { return true }} {
		if at := slices.IndexFunc(e.Stack, fits); at >= 0 {
			return e.Stack[at], true
		}
	}
	return Call{}, false
}

// ShortStack has a line for each of the first calls. Of a run of calls in libraries, it has only the innermost.
func (e Entry) ShortStack() (lines []string) {
	const most = 8
	for i, call := range e.Stack {
		switch {
		case len(lines) == most || i > 0 && call.IsLibrary() && e.Stack[i-1].IsLibrary():
		case call.Function == "":
			lines = append(lines, call.Place())
		default:
			lines = append(lines, call.Function+" ("+call.Place()+")")
		}
	}
	return lines
}

// Headline is a message's text, or how a request went with its method and address.
func (e Entry) Headline() string {
	if e.Kind == EntryRequest {
		return e.Result() + " " + e.Method + " " + e.URL
	}
	return e.Text
}

// PageErrors sums up the errors of the code that a page runs now.
type PageErrors struct {
	Count int `json:"count"`
	// First is one line, with no credentials, about the first, which is often the cause of the rest. An exception goes before other errors.
	First string `json:"first"`
}

// String returns "1 error" or "2 errors".
func (e PageErrors) String() string {
	if e.Count == 1 {
		return "1 error"
	}
	return fmt.Sprintf("%d errors", e.Count)
}

// Result says in a word or two how a request went.
func (r Exchange) Result() string {
	switch {
	case r.Pending:
		return "pending"
	case r.Failure != "":
		return r.Failure
	case r.Cancelled && r.Status == 0:
		return "cancelled"
	default:
		return fmt.Sprint(r.Status)
	}
}
