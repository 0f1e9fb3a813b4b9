package surface

import (
	"context"
	"encoding/json"
	"io"
)

// Dialog is a page's alert, confirm, prompt or beforeunload, which stops the page until it is answered.
type Dialog struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// Direction is where a scroll goes.
type Direction string

// The directions. IntoView, the zero value, brings the target itself into view.
const (
	IntoView Direction = ""
	Up       Direction = "up"
	Down     Direction = "down"
	Left     Direction = "left"
	Right    Direction = "right"
	Top      Direction = "top"
	Bottom   Direction = "bottom"
)

// Button is a button of the pointer, by its meaning on a right-handed mouse.
type Button string

// The buttons. LeftButton is the zero value.
const (
	LeftButton  Button = ""
	RightButton Button = "right"
)

// ColorScheme is what a page is told that the person prefers.
type ColorScheme string

// The schemes.
const (
	Dark  ColorScheme = "dark"
	Light ColorScheme = "light"
)

// Point is an offset from a node's top left corner, in the unit of its Rect.
type Point struct{ X, Y int }

// Action is a verb with its arguments.
type Action struct {
	Verb Verb
	// Text is what Fill and Type enter, the command to Run, the option to Select, the path to Choose,
	// the URL for Goto, the size for Resize, the script for Eval, an editor's Command, or the answer with which a prompt is Accepted.
	// It may be a secret, so it belongs in no error, log or verification.
	Text string
	// Replaces, if set, is the Entry from which the text of a Fill was made. If the target holds another by now, nothing is written.
	Replaces *string
	// Enter submits the text after Type.
	Enter bool
	// Append says that Type or Press is meant to add to a line that someone else has begun.
	Append bool
	// Paste has a terminal refuse a Type whose text the program could take for keys.
	Paste bool
	// Agent, if set, makes a Type a message for the coding agent with this program name. A terminal refuses it unless
	// that agent waits for one with an empty box. No trace keeps its text.
	Agent string
	// MoreOptions are selected together with Text, in a list that is StateMultiselectable.
	MoreOptions []string
	Keys        []Key
	// Location is what to Open. Its path is absolute.
	Location Location
	// Arguments are those of a Command.
	Arguments []json.RawMessage
	// Files are the absolute paths to Upload.
	Files []string
	// Scheme, if set, is part of a Resize, whose Text is then optional.
	Scheme ColorScheme
	// EmptyAnswer has an Accept with no Text give a prompt nothing, in place of the answer that the page suggests.
	EmptyAnswer bool
	// Overwrite lets Choose save over a file.
	Overwrite bool
	// Direction and Pages describe a Scroll. Zero pages means one.
	Direction Direction
	Pages     float64
	// Output receives what a Run prints as it comes, control sequences included.
	Output io.Writer
	// Button and Double describe a Click.
	Button Button
	Double bool
	// At is where on the target a Click, Hover or Drag begins, and To where on its
	// destination a Drag ends. Nil is the middle of what shows.
	At, To *Point
	// Stay leaves a Hover in effect, where that means leaving the real pointer there.
	Stay bool
	// Force lets ClosePane end what runs in the pane.
	Force bool
	// Running, if set, is what the person was told runs in the pane. If something else does, it is neither closed nor restarted.
	Running string
}

// IsGesture reports an action that only a pointer, real or simulated, can make.
// A node's default action is no substitute for it.
func (a Action) IsGesture() bool {
	return a.Verb == Hover || a.Verb == Drag || a.Verb == Click && (a.Button != LeftButton || a.Double || a.At != nil)
}

// Channel is a way of reaching a surface.
type Channel string

// The channels. The first five are an app's own.
const (
	ChannelDOM    Channel = "dom"
	ChannelTmux   Channel = "tmux"
	ChannelShell  Channel = "shell"
	ChannelEditor Channel = "editor"
	ChannelScript Channel = "script"
	ChannelAX     Channel = "ax"
	ChannelNative Channel = "native"
	ChannelHID    Channel = "hid"
	// ChannelVision names pictures as the source of evidence. No action is delivered on it.
	ChannelVision Channel = "vision"
)

// Risk is what an action costs the person at the keyboard.
type Risk string

// The risks. A keyboard grab counts as RiskFocus.
const (
	RiskBackground Risk = "background"
	RiskFocus      Risk = "focus"
	RiskPointer    Risk = "pointer"
)

// RiskAnswer is input that may answer a terminal's prompt. No route has it, and only a caller that is not the person needs it allowed.
const RiskAnswer Risk = "answer"

// RiskScript is an Eval. It too needs allowing only for a caller that is not the person.
const RiskScript Risk = "script"

// Route is one way to deliver an action.
type Route struct {
	Channel Channel `json:"channel"`
	Risk    Risk    `json:"risk"`
}

// Delivery says how far an action got.
type Delivery string

// The delivery states. NotDelivered is the only one after which a retry is safe.
const (
	NotDelivered Delivery = "not_delivered"
	Uncertain    Delivery = "uncertain"
	Delivered    Delivery = "delivered"
	Verified     Delivery = "verified"
)

// Evidence is something seen on a channel: why a node matched, or what an action changed.
type Evidence struct {
	Channel Channel `json:"channel"`
	Detail  string  `json:"detail"`
}

// Caller is who asks for a step.
type Caller struct {
	// ID is the same for every command that one session sends from one terminal.
	ID string
	// Confined marks a caller that is not the person.
	Confined bool
	// MayAnswer is set when a confined caller has been allowed RiskAnswer.
	MayAnswer bool
}

// Step is an action whose target has been resolved.
type Step struct {
	Action      Action
	Observation *Observation
	// Target is a node of Observation.Tree.
	Target *Node
	// Option is the descendant of Target that a Select names.
	Option *Node
	// MoreOptions are the descendants that Action.MoreOptions name.
	MoreOptions []*Node
	// Destination is the node of Observation.Tree on which a Drag ends.
	Destination *Node
	Route       Route
	Caller      Caller
	// FirstReader is set for input that has had to wait, to what Observation.Reader gave at its first look.
	FirstReader any
	// Again observes, resolves and checks once more. It is for an adapter that has
	// had to wait before it delivers, and is nil outside Act.
	Again func(ctx context.Context) (Step, error)
	// OnStart may be nil, so adapters call ReportStart.
	OnStart func()
}

// ReportStart tells the caller of a Run that its command has started.
func (s Step) ReportStart() {
	if s.OnStart != nil {
		s.OnStart()
	}
}

// Options returns every option that a Select names.
func (s Step) Options() []*Node {
	if s.Option == nil {
		return nil
	}
	return append([]*Node{s.Option}, s.MoreOptions...)
}

// Outcome is what an adapter knows once it has delivered a step.
type Outcome struct {
	// Verification is set when the adapter has itself seen the effect.
	Verification *Evidence
	// Unverifiable stops the engine from reading the target back, where that would prove nothing.
	Unverifiable bool
	// ExitCode is how a Run ended.
	ExitCode *int
	// Value is what an Eval's script came to, or what a field holds when that is not the text as it was entered.
	Value json.RawMessage
	// Dialog is set when the step raised one.
	Dialog *Dialog
	// Warnings tell the caller about side effects.
	Warnings []string
	// Sequel may be nil. It is called once the step has been verified, or has failed after it was delivered.
	Sequel func(ctx context.Context) Sequel
}

// Candidate is a node offered as the answer to a query.
type Candidate struct {
	Ref     string `json:"ref,omitempty"`
	Surface string `json:"surface"`
	Label   string `json:"label"`
	Role    Role   `json:"role"`
	Rect    *Rect  `json:"rect,omitempty"`
	// Within names the nearest row or group around the node.
	Within string `json:"within,omitempty"`
	// Selector matches this node alone on its surface. It is empty for what only a terminal's history holds.
	Selector string `json:"selector"`
	// Row is where a terminal's line starts, counted as in Scrollback. Only a search of history sets it.
	Row *int `json:"row,omitempty"`
	// InValue marks a node that a search found by its value, which its selector does not show.
	InValue bool `json:"-"`
	// Confidence, from 0 to 1, sorts a list. It never breaks a tie.
	Confidence       float64    `json:"confidence"`
	StabilityKey     string     `json:"stability_key"`
	Evidence         []Evidence `json:"evidence"`
	PreferredChannel Channel    `json:"preferred_channel"`
	FallbackChannels []Channel  `json:"fallback_channels"`
}
