package mac

import (
	"os"

	"github.com/action-tui/action/surface"
)

// Denied is the error for a missing permission, named as System Settings names it.
// macOS grants one to the app that a process descends from, which under tmux need not be the terminal in view.
func Denied(permission string) *surface.Error {
	failure := surface.Errorf(surface.PermDenied, "macOS has not granted the %s permission", permission)
	const where = "under System Settings > Privacy & Security > "
	switch {
	case os.Getenv("TMUX") != "":
		return failure.Suggest("Allow your terminal %s%s, and restart it. Under tmux the grant follows whatever started the server, "+
			"not the terminal attached now: if `action-tui doctor` passes outside tmux, start a new server from there (`tmux -L granted`).", where, permission)
	case os.Getenv("SSH_CONNECTION") != "":
		return failure.Suggest("An ssh session does not have a terminal's grants. Run Action from a terminal that is allowed %s%s.", where, permission)
	default:
		return failure.Suggest("Allow your terminal %s%s, and restart it.", where, permission)
	}
}
