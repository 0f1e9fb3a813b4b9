package mac

import (
	"os"

	"github.com/action-tui/action/surface"
)

// Denied is the error for a missing permission, named as System Settings names it.
// macOS grants one to the app that a process descends from, which under tmux need not be the terminal in view.
func Denied(permission string) *surface.Error {
	failure := surface.Errorf(surface.PermDenied, "macOS has not granted the %s permission", permission)
	if os.Getenv("SSH_CONNECTION") != "" && os.Getenv("TMUX") == "" {
		return failure.Suggest("An ssh session does not have a terminal's grants. "+
			"Run Action from a terminal that is allowed under System Settings > Privacy & Security > %s.", permission)
	}
	return failure.Needs(surface.Permission{Name: permission, Consent: surface.NotGranted}).
		Suggest("Run `action-tui doctor --fix`. It asks for it, and names the app to switch on in System Settings > Privacy & Security > %s.", permission)
}
