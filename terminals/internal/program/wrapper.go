package program

import (
	"time"

	"github.com/action-tui/action/internal/sys/process"
)

// wrappers run a program on a terminal device of their own, and pass everything on.
const wrappers = "script asciinema sudo su runuser doas ttyrec"

// Wrapped is a terminal that a foreground program has made for another.
type Wrapped struct {
	Device     string
	Foreground int
	// ByName is set if a known wrapper made it. Any other program may not be showing it.
	ByName bool
}

// WrappedBy returns the one terminal that a foreground group has made, if it did so as a wrapper does: at its start.
func WrappedBy(group int) (Wrapped, bool) {
	const promptly = 5 * time.Second
	var inner []process.Info
	for _, member := range process.Members(group) {
		inner = append(inner, process.OnOtherTerminals(member)...)
	}
	if len(inner) != 1 {
		return Wrapped{}, false
	}
	first := inner[0]
	wrapped := Wrapped{Device: process.Device(first), Foreground: first.Foreground, ByName: isOneOf(wrappers, Name(first.Parent))}
	isPrompt := process.StartTime(first.PID).Sub(process.StartTime(first.Parent)) < promptly
	return wrapped, wrapped.Device != "" && (wrapped.ByName || isPrompt)
}
