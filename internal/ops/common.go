package ops

import (
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// Common holds the arguments that every operation takes. The tags feed JSON and the command line alike.
type Common struct {
	Surface  string   `json:"surface,omitempty" short:"s" placeholder:"S" help:"A surface id, or an app name, title or start of a URL."`
	Session  string   `json:"session,omitempty" env:"ACTION_SESSION" placeholder:"ID" help:"The session whose refs and trace to use."`
	Snapshot string   `json:"snapshot,omitempty" placeholder:"ID" help:"Resolve bare refs in this snapshot."`
	Timeout  Duration `json:"timeout,omitempty" placeholder:"D" help:"How long to wait, such as 500ms or 5s."`
	Allow    []string `json:"allow,omitempty" placeholder:"RISK" help:"Permit taking the focus or the pointer: focus,pointer."`
	Ask      bool     `json:"ask,omitempty" help:"If a risk is not allowed, ask the person in a running cockpit."`
	DryRun   bool     `json:"dry_run,omitempty" help:"Resolve and check, and deliver nothing."`
	Verify   string   `json:"verify,omitempty" placeholder:"vision" help:"Also look for an action's effect in pictures."`
	Expect   string   `json:"expect,omitempty" placeholder:"TEXT" help:"With --verify vision: text that should appear."`
	Question string   `json:"question,omitempty" placeholder:"Q" help:"With --verify vision: a yes-or-no question for your vision model."`

	Trace         string `json:"trace,omitempty" placeholder:"FILE" help:"Add the trace to this file, and not to the session's."`
	TraceStrict   bool   `json:"trace_strict,omitempty" help:"Refuse to start if the trace cannot be written."`
	TraceText     bool   `json:"trace_text,omitempty" help:"Keep typed text in the trace, though never a password."`
	TraceCaptures bool   `json:"trace_captures,omitempty" help:"Keep pictures from before and after each action in the trace."`
}

func (c Common) risks() ([]surface.Risk, error) {
	var risks []surface.Risk
	for _, word := range c.Allow {
		risk := surface.Risk(strings.ToLower(strings.TrimSpace(word)))
		if !slices.Contains([]surface.Risk{surface.RiskBackground, surface.RiskFocus, surface.RiskPointer, surface.RiskAnswer, surface.RiskScript}, risk) {
			return nil, surface.Errorf(surface.InvalidArgs, "%q is not a risk that can be allowed", word).Suggest("Use focus, pointer or both. An MCP server also takes answer and script.")
		}
		risks = append(risks, risk)
	}
	return risks, nil
}

// vision returns nil unless a check by pictures was asked for.
func (c Common) vision() (*engine.VisionCheck, error) {
	switch {
	case c.Verify == "" && c.Expect == "" && c.Question == "":
		return nil, nil
	case !strings.EqualFold(c.Verify, "vision"):
		return nil, surface.Errorf(surface.InvalidArgs, "--verify takes vision, and --expect and --question need it")
	}
	return &engine.VisionCheck{Expect: c.Expect, Question: c.Question}, nil
}

// Duration is a positive time written as "500ms" or "5s".
type Duration time.Duration

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(strings.ToLower(strings.TrimSpace(string(text))))
	if err != nil || parsed <= 0 {
		return surface.Errorf(surface.InvalidArgs, "%q is not a time; write it with a unit, such as 500ms or 5s", text)
	}
	*d = Duration(parsed)
	return nil
}

// Tracing returns how the operation is traced.
func (c Common) Tracing() engine.Tracing {
	return engine.Tracing{File: c.Trace, Strict: c.TraceStrict, Text: c.TraceText, Captures: c.TraceCaptures}
}
