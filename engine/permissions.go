package engine

import "github.com/action-tui/action/surface"

// Permissions returns the system's permissions, or nil if it has none.
func (e *Engine) Permissions() surface.Permissions { return e.permissions }

// neededFor returns the permission that a failure is for want of, or nil.
func (e *Engine) neededFor(failure *surface.Error) *surface.Permission {
	needed, ok := failure.Permission()
	if !ok || e.permissions == nil {
		return nil
	}
	needed.Holder = e.permissions.Holder()
	return &needed
}
