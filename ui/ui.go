// Package ui is the cockpit and the picker.
package ui

import (
	"context"
	"errors"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// The ways in which Pick ends without a choice.
var (
	ErrCancelled = errors.New("cancelled")
	ErrNoMatch   = errors.New("nothing matches")
)

// Options configure the cockpit.
type Options struct {
	Engine *engine.Engine
	// Surface, if set, names the surface to open on.
	Surface string
	Session string
	// ReadOnly removes every way to act.
	ReadOnly bool
	// Keys maps the name of a binding to the keys that replace its own.
	Keys map[string][]string
}

// PickOptions configure the picker.
type PickOptions struct {
	Engine *engine.Engine
	// Surface, if set, names the only surface to pick from.
	Surface string
	Session string
	// Query is what the picker starts with.
	Query string
}

// Run shows the cockpit until the person quits or ctx ends.
func Run(_ context.Context, _ Options) error {
	return surface.Errorf(surface.PlatformNotSupported, "this build has no cockpit")
}

// Pick lets the person choose one node.
func Pick(_ context.Context, _ PickOptions) (engine.Match, error) {
	return engine.Match{}, surface.Errorf(surface.PlatformNotSupported, "this build has no picker")
}
