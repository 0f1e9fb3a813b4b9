package surface

import "context"

// The permissions of macOS, named as System Settings names them.
const (
	Accessibility   = "Accessibility"
	ScreenRecording = "Screen Recording"
	Automation      = "Automation"
)

// Consent is the person's answer about a permission.
type Consent string

// The answers. Only of Automation does macOS tell Unasked from Refused; the others are NotGranted.
const (
	Granted    Consent = "granted"
	NotGranted Consent = "not granted"
	Unasked    Consent = "unasked"
	Refused    Consent = "refused"
)

// Permission is something that the system lets Action do only if the person agrees.
type Permission struct {
	Name string `json:"name"`
	// App is the one that Automation is for.
	App     string  `json:"app,omitempty"`
	Consent Consent `json:"consent"`
	// Holder is the app that has the permission on Action's behalf, usually the terminal. It is empty if unknown.
	Holder string `json:"holder,omitempty"`
}

// String is "Accessibility", or "Automation of iTerm2".
func (p Permission) String() string {
	if p.App == "" {
		return p.Name
	}
	return p.Name + " of " + p.App
}

// Purpose says what Action does with the permission, to follow "to".
func (p Permission) Purpose() string {
	switch {
	case p.Name == Accessibility:
		return "read and use app windows"
	case p.Name == ScreenRecording:
		return "take pictures and videos of windows"
	case p.App == "Safari":
		return "open pages with --engine safari"
	default:
		return "list, read and type into " + p.App + "'s tabs"
	}
}

// HolderName is the Holder, or words for an unknown one.
func (p Permission) HolderName() string {
	if p.Holder == "" {
		return "your terminal app"
	}
	return p.Holder
}

// Switch says how the person grants the permission by hand, in full sentences.
func (p Permission) Switch() string {
	where := "In System Settings > Privacy & Security > " + p.Name + ", switch on "
	switch p.Name {
	case Automation:
		return where + p.App + " under " + p.HolderName() + "."
	case ScreenRecording:
		return where + p.HolderName() + ", and then restart it."
	default:
		return where + p.HolderName() + "."
	}
}

// Needs marks an error as the want of a permission, and returns e. A channel that fails with one is offered a request for it.
func (e *Error) Needs(p Permission) *Error { return e.With("permission", p) }

// Permission returns the permission that an error is for want of.
func (e *Error) Permission() (Permission, bool) {
	p, ok := e.Details["permission"].(Permission)
	return p, ok
}

// Permissions is the system's record of what the person has agreed to. Request and OpenSettings put something on the
// screen, so they are called only when the person has asked for that. The others never do.
type Permissions interface {
	// Holder names the app that has permissions on this process's behalf, or is "".
	Holder() string
	// List returns those that can be requested now. Automation is left out for an app that is not running.
	List(ctx context.Context) ([]Permission, error)
	// Check returns the permission as it is now.
	Check(ctx context.Context, p Permission) (Permission, error)
	// Request has the system ask the person. It waits for the answer only if the system's dialog takes one, as for Automation.
	Request(ctx context.Context, p Permission) (Permission, error)
	// OpenSettings shows the pane that has the permission's switch.
	OpenSettings(ctx context.Context, p Permission) error
}
