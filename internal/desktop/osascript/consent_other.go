//go:build !darwin && !macstandin

package osascript

import "context"

// checkAutomation allows everything, because only macOS has the permission.
func (App) checkAutomation(context.Context) (status int, err error) { return 0, nil }
