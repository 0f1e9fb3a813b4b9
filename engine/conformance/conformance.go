// Package conformance is the suite that every adapter and every front end passes.
//
// The adapter's author supplies an [App]: a real program of the adapter's kind that
// shows whichever controls it is given, and remembers what happens to them. [Run]
// does the rest, and judges each action by what that program received.
package conformance

import (
	"cmp"
	"context"
	"slices"
	"testing"

	"github.com/action-tui/action/surface"
)

// Control is a button or a text field that an App must show.
type Control struct {
	// ID is what the app reports for a click. It is not shown.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Group, if set, names a container that the control shares with its neighbours of the same Group.
	Group string `json:"group"`
	// Field makes it an empty text field, where otherwise it is a button.
	Field    bool `json:"field"`
	Disabled bool `json:"disabled"`
	Hidden   bool `json:"hidden"`
	ReadOnly bool `json:"readonly"`
	// Moving means that it is never in the same place twice running.
	Moving bool `json:"moving"`
}

// Received is what an App has been sent since it started.
type Received struct {
	// Clicks holds the ID of each button that was clicked, in order.
	Clicks []string
	// Text is what a field held after the last edit.
	Text string
}

// App is the program under the adapter. The suite drives it directly, never through the adapter.
type App interface {
	// Show replaces the controls, in the same window or document, and returns its surface's id once they are there.
	Show(t *testing.T, controls []Control) string
	Received() Received
}

// Subject is an app, and a way to reach it through the engine.
type Subject struct {
	App App
	// Call runs an operation and returns its envelope, as action.Engine.Call does. Calls may overlap.
	Call func(ctx context.Context, operation string, arguments []byte) ([]byte, error)
	// Home is the engine's home folder. It must be the test's own, since the suite ends and removes sessions.
	Home string
	// ButtonRole and FieldRole are the controls' roles in a tree. The defaults are button and textbox.
	ButtonRole, FieldRole surface.Role
	// Skip gives, by a check's name, the reason why it cannot apply to this kind of surface.
	Skip map[string]string
}

// Result is how one check ended.
type Result struct {
	Name string
	// Requires says what must hold.
	Requires string
	Passed   bool
	// Skipped is the subject's reason.
	Skipped string
}

// Run runs each check as a subtest. It returns a result for each that the -run flag let start.
func Run(t *testing.T, subject Subject) []Result {
	t.Helper()
	if problem := subject.problem(); problem != "" {
		t.Fatal(problem)
	}
	subject.ButtonRole = cmp.Or(subject.ButtonRole, surface.RoleButton)
	subject.FieldRole = cmp.Or(subject.FieldRole, surface.RoleTextbox)
	var results []Result
	// What is expected carries over, so an action that arrives late fails the check after its own.
	expected := subject.App.Received()
	for _, c := range checks() {
		t.Run(c.name, func(t *testing.T) {
			reason := subject.Skip[c.name]
			defer func() {
				results = append(results, Result{Name: c.name, Requires: c.requires, Passed: !t.Failed() && !t.Skipped(), Skipped: reason})
				if t.Failed() {
					expected = subject.App.Received()
				}
			}()
			if reason != "" {
				t.Skip(reason)
			}
			r := &run{T: t, Subject: subject, session: newSession(), expected: &expected}
			c.run(r)
			r.nothingElseArrived()
		})
	}
	return results
}

func (s Subject) problem() string {
	if s.App == nil || s.Call == nil || s.Home == "" {
		return "a Subject needs an App, a Call and a Home"
	}
	for name, reason := range s.Skip {
		if !slices.ContainsFunc(checks(), func(c check) bool { return c.name == name }) {
			return "Skip names " + name + ", and there is no such check"
		}
		if reason == "" {
			return "Skip gives no reason for " + name
		}
	}
	return ""
}

type check struct {
	name, requires string
	run            func(*run)
}

// checks ends with one that clicks, which flushes out whatever a refusal before it let through.
func checks() []check {
	return []check{
		{"refs", "Refs count depth-first, and belong to their snapshot", refsAreScoped},
		{"moved", "A ref follows a target that has moved", movedTarget},
		{"gone", "A ref to a target that has gone is `STALE_REF`", goneTarget},
		{"reused", "A ref to a lookalike in another group is `STALE_REF`", reusedTarget},
		{"ambiguous", "Identical buttons are `AMBIGUOUS_TARGET`, with a selector for each", twins},
		{"visible", "A hidden button is `NOT_ACTIONABLE`", hiddenButton},
		{"stable", "A moving button is `NOT_ACTIONABLE`", movingButton},
		{"enabled", "A disabled button is `NOT_ACTIONABLE`", disabledButton},
		{"editable", "A read-only field is `NOT_ACTIONABLE`", readOnlyField},
		{"supported", "Filling a button is `ACTION_NOT_SUPPORTED`", unsupportedAction},
		{"policy", "Taking the focus unasked is `POLICY_DENIED`", focusUnasked},
		{"fill", "`fill` replaces a field's value", fillField},
		{"type", "`type` adds to a field", typeIntoField},
		{"wait-latest", "`wait` follows the session's latest snapshot", waitFollowsLatest},
		{"wait-timeout", "`wait` keeps its timeout, and reports the last state", waitTimesOut},
		{"session-scope", "One session's latest snapshot is invisible to another", sessionsAreApart},
		{"batch-session", "A batch item's session overrides the inherited one", batchItemSession},
		{"lifecycle", "`session start`, `end`, `list` and `gc` keep the manifest, pointer and folder", sessionLifecycle},
		{"trace", "A tracing session gets a JSONL segment for each process", sessionTrace},
		{"trace-file", "`--trace` goes to one file, best-effort unless strict", traceFile},
		{"entry", "A ref entry keeps the whole identity, and takes the strict route", entryKeepsIdentity},
		{"snapshot-scope", "A snapshot id resolves from any session", explicitSnapshot},
	}
}
