package mactest

import "slices"

// What macOS says about the Automation of one app.
const (
	Allowed    = 0
	NotRunning = -600
	Refused    = -1743
	Unasked    = -1744
	// NoAnswer blocks the call, as an open dialog or a frozen app does.
	NoAnswer = 1
)

// holderPID is the process that is responsible for every other.
const holderPID = 99998

// Consent is the Desktop's record of permissions.
type Consent struct {
	// Automation is by bundle id. An app that it lacks is Allowed.
	Automation map[string]int
	// Answers are what the person says in the dialog about an app. Without one, the dialog stays open.
	Answers map[string]int
	// Dialogs has those that were shown: a bundle id, "Accessibility" or "Screen Recording".
	Dialogs []string
	// Holder is the executable of the responsible process.
	Holder string
}

func (c *Consent) show(dialog string) {
	if !slices.Contains(c.Dialogs, dialog) {
		c.Dialogs = append(c.Dialogs, dialog)
	}
}

// askConsent answers the calls of consent.c.
func (d *Desktop) askConsent(function string, argument any, pid int) (answer any, known bool) {
	bundle, _ := argument.(string)
	switch {
	case function == "request Automation" && d.Automation[bundle] == Unasked:
		d.show(bundle)
		status, answered := d.Answers[bundle]
		if !answered {
			return NoAnswer, true
		}
		d.Automation[bundle] = status
		return status, true
	case function == "request Automation", function == "check Automation":
		return d.Automation[bundle], true
	case function == "request Accessibility":
		if d.Untrusted {
			d.show("Accessibility")
		}
		return !d.Untrusted, true
	case function == "request Screen Recording":
		if d.NoScreenRecording {
			d.show("Screen Recording")
		}
		return !d.NoScreenRecording, true
	case function == "responsibility_get_pid_responsible_for_pid":
		return holderPID, true
	case function == "proc_pidpath" && pid == holderPID:
		return []byte(d.Holder), true
	}
	return nil, false
}
