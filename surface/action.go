package surface

import "io"

// Verb names an action.
type Verb string

// The actions.
const (
	Click   Verb = "click"
	Fill    Verb = "fill"
	Type    Verb = "type"
	Press   Verb = "press"
	Select  Verb = "select"
	Check   Verb = "check"
	Uncheck Verb = "uncheck"
	Scroll  Verb = "scroll"
	// Run runs a command in a terminal's shell, and waits for it.
	Run Verb = "run"
	// Focus takes the person to a surface. Nodes do not list it: it applies to
	// the root, and only a Router can offer it.
	Focus Verb = "focus"
)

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

// Action is a verb with its arguments.
type Action struct {
	Verb Verb
	// Text is what Fill and Type enter, the command to Run, or the option to Select.
	// It may be a secret, so it belongs in no error, log or verification.
	Text string
	// Enter submits the text after Type.
	Enter bool
	Keys  []Key
	// Direction and Pages describe a Scroll. Zero pages means one.
	Direction Direction
	Pages     float64
	// Output receives what a Run prints as it comes, control sequences included.
	Output io.Writer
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
)

// Risk is what an action costs the person at the keyboard.
type Risk string

// The risks. A keyboard grab counts as RiskFocus.
const (
	RiskBackground Risk = "background"
	RiskFocus      Risk = "focus"
	RiskPointer    Risk = "pointer"
)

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

// Step is an action whose target has been resolved.
type Step struct {
	Action      Action
	Observation *Observation
	// Target is a node of Observation.Tree.
	Target *Node
	// Option is the descendant of Target that a Select names.
	Option *Node
	Route  Route
}

// Outcome is what an adapter knows once it has delivered a step.
type Outcome struct {
	// Verification is set when the adapter has itself seen the effect.
	Verification *Evidence
	// Unverifiable stops the engine from reading the target back, where that would prove nothing.
	Unverifiable bool
	// ExitCode is how a Run ended.
	ExitCode *int
	// Warnings tell the caller about side effects.
	Warnings []string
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
	// Selector matches this node alone on its surface.
	Selector string `json:"selector"`
	// Confidence, from 0 to 1, sorts a list. It never breaks a tie.
	Confidence       float64    `json:"confidence"`
	StabilityKey     string     `json:"stability_key"`
	Evidence         []Evidence `json:"evidence"`
	PreferredChannel Channel    `json:"preferred_channel"`
	FallbackChannels []Channel  `json:"fallback_channels"`
}
