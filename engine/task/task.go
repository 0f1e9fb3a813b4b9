// Package task works towards a goal on one page or one window. Each step lists
// what can be clicked, selected or filled there, and a [Chooser] picks one by its
// index. It can supply no text, selector, script or coordinate, and cannot say
// that the task is done: only the verifier can.
//
// Most programs call RunTask on the engine that action.Open returns.
package task

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// Task is a goal with its limits. It has either a Page or a Window.
type Task struct {
	// Goal tells the chooser what is wanted.
	Goal   string
	Page   *Page
	Window *Window
	// Values are all that may be filled in, by name.
	Values map[string]string
	// Verify says whether the goal has been reached. It is asked at every look, and an error ends the task.
	// Its Text and Shows leave out what the task has filled in and not sent, with previews and counters of that.
	// A field is still shown, and has its value in View.
	Verify func(ctx context.Context, state State) (bool, error)
	// Authorize says whether a click may be made. It is asked before a click is offered, and again
	// before it is made, so it should be quick. Without it nothing is clicked.
	Authorize func(ctx context.Context, state State, click Choice) bool
	Choose    Chooser
	// MaxSteps is how often the chooser may be asked. Default: 20.
	MaxSteps int
	// Timeout includes the chooser's time. Default: two minutes.
	Timeout time.Duration
}

// Page is a tab that the task opens, and closes when it ends.
type Page struct {
	// URL starts with http, https or file.
	URL string
	// Origins, such as "https://example.com", are where the task may read and act. Default: that of URL.
	Origins []string
	// Engine, Profile and Headless are those of `browser open`.
	Engine, Profile string
	Headless        bool
}

// Window names one that is open. Names must match whole, in any letter case.
type Window struct {
	Title string
	// App is optional.
	App string
}

// State is one look at the page or window. All that it shows is untrusted.
type State struct {
	// Text is what is shown, without the values of credential and payment fields, and without frames of other origins.
	Text string
	// View leaves nothing out.
	View *engine.View

	shown map[*surface.Node]bool
}

// Shows reports whether a node of View is shown, and within the task's origins.
func (s State) Shows(node *surface.Node) bool { return s.shown[node] }

// Choice is one action on something that was observed.
type Choice struct {
	// Verb is surface.Click, surface.Select or surface.Fill.
	Verb surface.Verb `json:"verb"`
	Role surface.Role `json:"role"`
	// Label is the target's name, and Within that of the row or group around it.
	Label  string `json:"label"`
	Within string `json:"within,omitempty"`
	// Option is what a select would choose.
	Option string `json:"option,omitempty"`
	// ValueName says which of the task's values a fill would enter.
	ValueName string `json:"value_name,omitempty"`
	// Checked says that a click would find its target on.
	Checked bool `json:"checked,omitempty"`
	// Node is the target, in the View of the State that comes with the choice.
	Node *surface.Node `json:"-"`
}

// String describes the choice on one line, with observed text quoted.
func (c Choice) String() string {
	target := fmt.Sprintf("%s %.80q", c.Role, c.Label)
	if c.Within != "" {
		target += fmt.Sprintf(" in %.60q", c.Within)
	}
	switch {
	case c.Verb == surface.Fill:
		return fmt.Sprintf("fill %s with %s", target, c.ValueName)
	case c.Verb == surface.Select:
		return fmt.Sprintf("select %.80q in %s", c.Option, target)
	case c.Checked:
		return "click " + target + " to turn it off"
	default:
		return "click " + target
	}
}

// Offer is what a chooser is given.
type Offer struct {
	Goal  string
	State State
	// Steps are those so far.
	Steps []Step
	// Choices holds from 1 to 1,000.
	Choices []Choice
}

// Chooser returns an index into the offer's Choices, or None. It returns soon after its context ends.
type Chooser func(ctx context.Context, offer Offer) (int, error)

// None is the answer that takes no choice, which ends the task.
const None = -1

// Step is a choice that was made, and how far it got.
type Step struct {
	Choice
	Delivery surface.Delivery `json:"delivery"`
	// Problem says what went wrong, if anything.
	Problem string `json:"problem,omitempty"`
}

// Ending is why a task stopped.
type Ending string

// The endings. All but Done come with an error.
const (
	Done Ending = "done"
	// Declined means that the chooser answered None.
	Declined Ending = "declined"
	// Blocked means that nothing is left to choose, or that a page's dialog waits.
	Blocked Ending = "blocked"
	// Refused means a page outside the origins, a locked desktop, a pause, or a risk that is not allowed.
	Refused    Ending = "refused"
	OutOfSteps Ending = "out_of_steps"
	OutOfTime  Ending = "out_of_time"
	// Uncertain means that the last step may or may not have happened.
	Uncertain Ending = "uncertain"
	Failed    Ending = "failed"
)

// Result says how a task went. It holds none of the task's values.
type Result struct {
	Ending Ending `json:"ending"`
	// Surface is the id of the tab or window, once there is one.
	Surface  string   `json:"surface,omitempty"`
	Steps    []Step   `json:"steps"`
	Warnings []string `json:"warnings,omitempty"`
}

// Host is what a task runs on.
type Host struct {
	Engine *engine.Engine
	// Base gives every action its session, its trace and all that permits or confines it.
	Base engine.Request
	// OpenPage opens a new tab and returns its id. A task with a Page needs it.
	OpenPage func(ctx context.Context, page Page) (string, error)
	// Unlocked, if set, fails while the desktop is locked. A task with a Window asks it at every look.
	Unlocked func(ctx context.Context) error
}

// Validate refuses, without I/O, a task that could never run.
func (t Task) Validate() error {
	invalid := func(message string) error { return surface.Errorf(surface.InvalidArgs, "%s", message) }
	switch {
	case strings.TrimSpace(t.Goal) == "":
		return invalid("a task needs a goal")
	case (t.Page == nil) == (t.Window == nil):
		return invalid("a task needs either a page or a window")
	case t.Verify == nil:
		return invalid("a task needs a verifier, as nothing else can say that it is done")
	case t.Choose == nil:
		return invalid("a task needs a chooser")
	case t.MaxSteps < 0 || t.Timeout < 0:
		return invalid("a task's limits cannot be negative")
	case t.Page != nil:
		return t.Page.Validate()
	case surface.FoldText(t.Window.Title) == "":
		return invalid("a task's window needs a title")
	default:
		return nil
	}
}
