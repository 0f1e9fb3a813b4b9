package engine

import (
	"encoding/json"
	"math"
	"path/filepath"
	"strings"

	"github.com/action-tui/action/surface"
)

// Request asks for one action on one target.
type Request struct {
	Scope
	Action surface.Action
	// Target is in the target language. With neither it nor a Pin, the action
	// goes to the surface itself, or to the field that has the surface's focus.
	Target string
	Pin    *Pin
	// Destination is the target on which a Drag ends. It is on the same surface.
	Destination string
	// Allow permits risks beyond the background.
	Allow []surface.Risk
	// Ask, if set, puts a risk that is not allowed to the person.
	Ask *Asking
	// Confined is for a caller that is not the person. Input that may answer something in a terminal then needs surface.RiskAnswer.
	Confined bool
	// Vision, if set, also looks for the effect in pictures.
	Vision *VisionCheck
	// DryRun resolves and checks, and delivers nothing.
	DryRun bool
	Trace  Tracing
}

// Validate refuses, without I/O, a request that no surface could take.
func (r Request) Validate() error {
	for _, text := range []string{r.Target, r.Destination} {
		if text == "" {
			continue
		}
		if _, err := parseTarget(text); err != nil {
			return err
		}
	}
	return validate(r)
}

func (r Request) hasTarget() bool { return r.Target != "" || r.Pin != nil }

// Caller is who asks, as adapters know them.
func (r Request) Caller() surface.Caller {
	return surface.Caller{ID: r.Session + "/" + r.Terminal, Confined: r.Confined}
}

// Result reports an action that was delivered, or would have been.
type Result struct {
	Target       surface.Candidate `json:"target"`
	Channel      surface.Channel   `json:"channel"`
	Risk         surface.Risk      `json:"risk"`
	Delivery     surface.Delivery  `json:"delivery"`
	Verification *surface.Evidence `json:"verification,omitempty"`
	ExitCode     *int              `json:"exit_code,omitempty"`
	// Value is what an Eval's script came to, or what a field holds when that is not the text as it was entered.
	Value json.RawMessage `json:"value,omitempty"`
	// Deselected names the options of a list that takes several, which were selected before and are not now.
	Deselected []string `json:"deselected,omitempty"`
	// Question is what the surface was asking, when the action answered it.
	Question string        `json:"question,omitempty"`
	DryRun   bool          `json:"dry_run,omitempty"`
	Vision   *VisionReport `json:"vision,omitempty"`
	// Dialog is one that the action raised. The page waits until it is answered.
	Dialog *surface.Dialog `json:"dialog,omitempty"`
	// Effects are what followed on a page. It is nil if nothing did.
	Effects *surface.Effects `json:"effects,omitempty"`
	// FocusMoved is set when a background action moved the focus after all.
	FocusMoved bool     `json:"focus_moved,omitempty"`
	Warnings   []string `json:"warnings,omitempty"`
}

func (r *Result) setVerified(evidence *surface.Evidence) {
	r.Delivery = surface.Verified
	r.Verification = evidence
}

// MaxText is the most that one action types, in bytes.
const MaxText = 16 << 20

func validate(request Request) error {
	action := request.Action
	switch {
	case len(action.Text) > MaxText:
		return surface.Errorf(surface.InvalidArgs, "the text is longer than 16 MiB").Suggest("Send it in parts.")
	case action.Verb == surface.Press && len(action.Keys) == 0:
		return surface.Errorf(surface.InvalidArgs, "press needs at least one key")
	case action.Verb == surface.Run && (strings.TrimSpace(action.Text) == "" || strings.Contains(action.Text, "\x00")):
		return surface.Errorf(surface.InvalidArgs, "run needs a command, with no NUL in it")
	case action.Verb == surface.Upload && len(action.Files) == 0:
		return surface.Errorf(surface.InvalidArgs, "upload needs at least one file")
	case action.Verb == surface.Open && !filepath.IsAbs(action.Location.Path):
		return surface.Errorf(surface.InvalidArgs, "open needs an absolute path")
	case action.Verb == surface.Command && strings.TrimSpace(action.Text) == "":
		return surface.Errorf(surface.InvalidArgs, "the command is empty")
	case action.Verb == surface.RenamePane:
		return surface.CheckPaneName(action.Text)
	case math.IsNaN(action.Pages):
		return surface.Errorf(surface.InvalidArgs, "the number of pages is not a number")
	case action.Pages < 0:
		return surface.Errorf(surface.InvalidArgs, "the number of pages cannot be negative").Suggest("Scroll in the other direction.")
	case !request.hasTarget() && action.At == nil && action.Verb.Info().Aim == surface.AtTarget:
		return surface.Errorf(surface.InvalidArgs, "%s needs a target", action.Verb).
			Suggest("Give a name, a selector or a ref. `action-tui snapshot -i` lists them.")
	}
	return validateGesture(request)
}

func validateGesture(request Request) error {
	action := request.Action
	switch {
	case action.Verb != surface.Drag && (request.Destination != "" || action.To != nil):
		return surface.Errorf(surface.InvalidArgs, "only drag has a destination")
	case action.Verb == surface.Drag && request.Destination == "" && action.To == nil:
		return surface.Errorf(surface.InvalidArgs, "drag needs a destination").Suggest("Name a second target, or give --to X,Y.")
	case action.At != nil && !action.IsGesture():
		return surface.Errorf(surface.InvalidArgs, "only click, hover and drag take a point")
	}
	return nil
}
