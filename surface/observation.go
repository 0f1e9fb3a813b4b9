package surface

import (
	"context"
	"encoding/json"
	"maps"
	"time"
)

// Observation is everything read from one surface at one moment.
type Observation struct {
	Surface Surface
	Tree    *Node
	// Source is the channel that the tree came from.
	Source Channel
	// Screen is set for surfaces that are a grid of text.
	Screen *Screen
	// Document is set for a page or a window with a text, if ObserveOptions.Document asked for it.
	Document *Document
	// Partial says what the adapter left out of Tree. It is empty when nothing was.
	Partial string
	// BeyondReach says that ObserveOptions.All would not read what Partial names, as in a tree that is too deep.
	BeyondReach bool
	// Matched are the nodes of Tree that ObserveOptions.CSS matches.
	Matched []*Node
	// Intake says what would become of a step's input to a terminal or an agent. Nil means IntakeUnknown.
	Intake func(step Step) Intake
	// Printed returns a terminal's text without the commands that were typed at its prompts. It may be nil.
	Printed func() string
	// OutputAround returns the range of a terminal's lines that the command at one of them printed. If that
	// command is not among them, the range starts with the first. It may be nil.
	OutputAround func(lines []string, at int) (first, end int, hasCommand bool)
	// Reader says, in the adapter's own terms, what would take a terminal's input now. It may be nil.
	Reader func() any
	// Explain says what the status rests on. It may be nil.
	Explain func() Explanation
	// Unfinished says why the last command or message may not be over, although the status is not working.
	// It returns "" once that is over or asks something. It may be nil.
	Unfinished func() string
	// ReadRequest returns all that a waiting surface asks. It may do I/O, and it or its result may be nil.
	ReadRequest func() *Request
	// Request is its result, which the engine keeps if ObserveOptions.Request is set.
	Request *Request
	// Conceal takes the passwords that the surface may repeat out of some texts. It may do I/O, for a moment even after
	// its context has ended, and may be nil. With HasSecrets, Action has entered one there, and it is not nil.
	Conceal    func(ctx context.Context, texts []*string)
	HasSecrets bool

	AX       Section
	Native   Section
	Semantic Section
	Vision   Section

	// Private is for the adapter that made the observation.
	Private any
}

// Intake is what input to a terminal or an agent amounts to.
type Intake int

// The intakes. A confined caller needs RiskAnswer for all but IntakeFree.
const (
	// IntakeUnknown may be an answer to something.
	IntakeUnknown Intake = iota
	// IntakeFree is seen to answer nothing: it starts a command or a message, or goes to the caller's own program.
	IntakeFree
	// IntakeDraft joins a line that someone else has begun.
	IntakeDraft
)

// Screen is the visible text of a terminal.
type Screen struct {
	Cols, Rows int
	// Lines has one entry a row, with tabs expanded and no control characters.
	Lines []string
	// Styled is Lines with colour, when it was asked for. Each entry stands
	// alone and holds no sequence other than SGR.
	Styled []string
	// Text is the screen with wrapped rows joined and trailing blanks removed.
	Text string
	// Cursor is nil while the program hides it.
	Cursor *Span
}

// Section is what one channel adds to an observation, or why it adds nothing.
type Section struct {
	// ReadAt is zero when the channel is missing.
	ReadAt time.Time
	Reason string
	Fields map[string]any
}

// Present returns a section that was read just now.
func Present(fields map[string]any) Section { return Section{ReadAt: time.Now(), Fields: fields} }

// Missing returns a section that gives the reason for its absence.
func Missing(reason string) Section { return Section{Reason: reason} }

// Available reports whether the channel was read.
func (s Section) Available() bool { return !s.ReadAt.IsZero() }

// MarshalJSON writes the fields beside "available" and "reason".
func (s Section) MarshalJSON() ([]byte, error) {
	flat := make(map[string]any, len(s.Fields)+2)
	maps.Copy(flat, s.Fields)
	flat["available"] = s.Available()
	if s.Reason != "" {
		flat["reason"] = s.Reason
	}
	return json.Marshal(flat)
}

// ObserveOptions tell an adapter how much to read. The zero value asks for the
// tree, in which an adapter may page huge collections and say so in Partial.
type ObserveOptions struct {
	// All turns paging off.
	All bool
	// Seek, when set, names what paging must not leave out.
	Seek *Seek
	// Sought is the whole name of an action's target. A row that cannot hold it, and shows no sign of change, may be as it was last read.
	Sought string
	// Colour asks for Screen.Styled.
	Colour bool
	// Request asks for Observation.Request.
	Request bool
	// Document asks for Observation.Document.
	Document bool
	// Envelope asks for the sections that cost extra reads.
	Envelope bool
	// Settled lets a surface that is loading have a moment to finish.
	Settled bool
	// Followed marks one of the many reads that keep a view live.
	Followed bool
	// RootOnly says that the tree's root is enough.
	RootOnly bool
	// Extract is the kind that is about to be extracted, for which one channel may be enough.
	Extract string
	// CSS is a selector whose matches a page puts in its tree and in Matched.
	CSS string
}

// Seek describes the nodes that a query could match. An adapter that pages
// still includes each of them, with its whole row.
type Seek struct {
	// Role is empty for any role.
	Role Role
	Name func(name string) bool
	// Exact is the name itself, if only one can match. It lets an adapter find what it could not list.
	Exact string
}
