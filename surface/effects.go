package surface

import "context"

// Change says how a node differs from an earlier look.
type Change string

// The changes. A node without one is listed only to place those inside it.
const (
	ChangeNew     Change = "new"
	ChangeAltered Change = "changed"
)

// Effects are what followed an action. They are never traced.
type Effects struct {
	// URL is set when the address changed or a document loaded, Status when one loaded, and Title with URL or when it changed.
	URL    string `json:"url,omitempty"`
	Status int    `json:"status,omitempty"`
	Title  string `json:"title,omitempty"`
	// LoadError says why the browser shows its own error page.
	LoadError string `json:"load_error,omitempty"`
	// Loading is set if the next document had not arrived yet.
	Loading bool `json:"loading,omitempty"`

	Tabs           []OpenedTab     `json:"tabs,omitempty"`
	Downloads      []Download      `json:"downloads,omitempty"`
	Exceptions     []Exception     `json:"exceptions,omitempty"`
	FailedRequests []FailedRequest `json:"failed_requests,omitempty"`
	// PendingRequests counts those that the page's scripts made, and that have no answer yet.
	PendingRequests int            `json:"pending_requests,omitempty"`
	Invalid         []InvalidField `json:"invalid,omitempty"`
	// Alerts are the texts of the alerts and status messages that appeared or changed.
	Alerts []string `json:"alerts,omitempty"`

	// Changes are the nodes that are new or changed, inside the containers that tell them apart.
	Changes []*Node `json:"changes,omitempty"`
	// Gone counts the nodes that went, and FirstGone describes a few.
	Gone      int      `json:"gone,omitempty"`
	FirstGone []string `json:"first_gone,omitempty"`
	Reordered bool     `json:"reordered,omitempty"`
	// Rest says what Changes leaves out.
	Rest string `json:"rest,omitempty"`
}

// OpenedTab is a tab that a page opened.
type OpenedTab struct {
	Surface string `json:"surface"`
	URL     string `json:"url"`
}

// DownloadState is how far a download has got.
type DownloadState string

// The states of a download.
const (
	Downloading    DownloadState = "downloading"
	Saved          DownloadState = "saved"
	DownloadFailed DownloadState = "failed"
)

// Download is a file that a page gave the browser to save.
type Download struct {
	// Name is the one that the page proposed.
	Name string `json:"name"`
	// Path is set once it is saved, if the browser tells.
	Path  string        `json:"path,omitempty"`
	State DownloadState `json:"state"`
}

// Exception is one that a page's script did not catch.
type Exception struct {
	Text string `json:"text"`
	// Source is an address, a line and a column.
	Source string `json:"source,omitempty"`
}

// FailedRequest has a Status of 400 or more, or else an Error.
type FailedRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
}

// InvalidField is a field that the browser or the page has rejected.
type InvalidField struct {
	Field   string `json:"field"`
	Message string `json:"message,omitempty"`
}

// IsDeadEnd reports a navigation that led to an error.
func (e *Effects) IsDeadEnd() bool { return e.LoadError != "" || e.Status >= 400 }

// Texts returns the address of every text that came from the page, for taking secrets out of them.
func (e *Effects) Texts() []*string {
	texts := []*string{&e.URL, &e.Title}
	for i := range e.Tabs {
		texts = append(texts, &e.Tabs[i].URL)
	}
	for i := range e.Exceptions {
		texts = append(texts, &e.Exceptions[i].Text, &e.Exceptions[i].Source)
	}
	for i := range e.FailedRequests {
		texts = append(texts, &e.FailedRequests[i].URL)
	}
	for i := range e.Invalid {
		texts = append(texts, &e.Invalid[i].Message)
	}
	for i := range e.Alerts {
		texts = append(texts, &e.Alerts[i])
	}
	for i := range e.FirstGone {
		texts = append(texts, &e.FirstGone[i])
	}
	for _, top := range e.Changes {
		for node := range top.All() {
			texts = append(texts, &node.Name, &node.Value)
		}
	}
	return texts
}

// Sequel is what an adapter has seen follow a step.
type Sequel struct {
	// Effects lacks the account of the tree, which the engine makes from After.
	Effects Effects
	// Replaced is set when another document has taken the place of the step's.
	Replaced bool
	// After is the surface as it is now, or nil. It may share unchanged nodes with the step's observation.
	After *Observation
	// Conceal takes what the surface's password fields hold out of some texts. It may be nil.
	Conceal func(ctx context.Context, texts []*string)
}
