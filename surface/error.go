package surface

import (
	"context"
	"errors"
	"fmt"
)

// Code is one of a closed set of failure kinds.
type Code string

// The error codes.
const (
	InvalidArgs          Code = "INVALID_ARGS"
	SurfaceNotFound      Code = "SURFACE_NOT_FOUND"
	SnapshotNotFound     Code = "SNAPSHOT_NOT_FOUND"
	ElementNotFound      Code = "ELEMENT_NOT_FOUND"
	StaleRef             Code = "STALE_REF"
	AmbiguousTarget      Code = "AMBIGUOUS_TARGET"
	NotActionable        Code = "NOT_ACTIONABLE"
	DialogOpen           Code = "DIALOG_OPEN"
	ActionNotSupported   Code = "ACTION_NOT_SUPPORTED"
	PolicyDenied         Code = "POLICY_DENIED"
	PermDenied           Code = "PERM_DENIED"
	AppUnresponsive      Code = "APP_UNRESPONSIVE"
	ActionFailed         Code = "ACTION_FAILED"
	VerifyFailed         Code = "VERIFY_FAILED"
	Timeout              Code = "TIMEOUT"
	PlatformNotSupported Code = "PLATFORM_NOT_SUPPORTED"
	Internal             Code = "INTERNAL"
)

// IsLate reports a failure to answer in time, which says nothing of what the answer would have been.
func (c Code) IsLate() bool { return c == Timeout || c == AppUnresponsive }

// The checks whose failure the code tells from others. An error names its check in the detail "check".
const (
	// PolicyCheck fails for want of an allowed risk.
	PolicyCheck = "policy"
	// StableCheck fails while the target moves.
	StableCheck = "stable"
)

// Error says what happened, how far an action got, and what to do next.
type Error struct {
	Code       Code           `json:"code"`
	Message    string         `json:"message"`
	Suggestion string         `json:"suggestion,omitempty"`
	Delivery   Delivery       `json:"delivery"`
	Details    map[string]any `json:"details,omitempty"`
}

// Errorf returns an error after which nothing was delivered.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), Delivery: NotDelivered}
}

// Refusef returns NotActionable and names the check that failed.
func Refusef(check, format string, args ...any) *Error {
	return Errorf(NotActionable, format, args...).With("check", check)
}

func (e *Error) Error() string { return e.Message + " (" + string(e.Code) + ")" }

// Suggest sets what to do next, as a full sentence, and returns e.
func (e *Error) Suggest(format string, args ...any) *Error {
	e.Suggestion = fmt.Sprintf(format, args...)
	return e
}

// With adds a detail and returns e.
func (e *Error) With(key string, value any) *Error {
	if e.Details == nil {
		e.Details = map[string]any{}
	}
	e.Details[key] = value
	return e
}

// WithCandidates adds the choices that a caller has, each cut down to what tells it from the others, and returns e.
func (e *Error) WithCandidates(candidates []Candidate) *Error {
	const longestLabel, longestSelector = 60, 100
	for i := range candidates {
		c := &candidates[i]
		if label := []rune(c.Label); len(label) > longestLabel {
			c.Label = string(label[:longestLabel]) + "…"
		}
		// A part of a selector would match nothing, or something else.
		if len(c.Selector) > longestSelector && c.Ref != "" {
			c.Selector = c.Ref
		}
	}
	return e.With("candidates", candidates)
}

// After sets how far the action got and returns e.
func (e *Error) After(delivery Delivery) *Error {
	e.Delivery = delivery
	return e
}

// Dialog returns the dialog that a DialogOpen error reports, or nil.
func (e *Error) Dialog() *Dialog {
	dialog, _ := e.Details["dialog"].(*Dialog)
	return dialog
}

// Check names the check that failed, or is "".
func (e *Error) Check() string {
	check, _ := e.Details["check"].(string)
	return check
}

// Risk returns the risk that a denial is about, or "".
func (e *Error) Risk() Risk {
	risk, _ := e.Details["risk"].(Risk)
	return risk
}

// DeniedRoute returns the route that the action would take if its risk were allowed. It is false for any other error.
func (e *Error) DeniedRoute() (Route, bool) {
	if e.Code != PolicyDenied || e.Check() != PolicyCheck || e.Delivery != NotDelivered || e.Risk() == "" {
		return Route{}, false
	}
	channel, _ := e.Details["channel"].(Channel)
	return Route{Channel: channel, Risk: e.Risk()}, true
}

// AsError gives any non-nil error the shape that callers see.
func AsError(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return Errorf(Timeout, "the time ran out").Suggest("Allow more with --timeout.")
	case errors.Is(err, context.Canceled):
		return Errorf(Timeout, "interrupted").With("interrupted", true)
	default:
		return Errorf(Internal, "%v", err)
	}
}

// CodeOf returns an error's code, or "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	return AsError(err).Code
}
