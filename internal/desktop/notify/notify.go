// Package notify shows a desktop notification, with the system's own programs.
package notify

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/action-tui/action/internal/desktop/aqua"
)

// ErrNoDesktop means that there is no desktop, or no program for its notifications.
var ErrNoDesktop = errors.New("there is no desktop, or no notify-send")

// Desktop hands a notification to the system, which does not say whether it shows it.
func Desktop(ctx context.Context, title, body string) error {
	command := commandOn(ctx, runtime.GOOS, title, body)
	if command == nil || command.Err != nil || runtime.GOOS == "darwin" && !aqua.InUse {
		return ErrNoDesktop
	}
	return command.Run()
}

// appleScript gets its texts as arguments, so they are never read as code.
const appleScript = `on run texts
	display notification (item 3 of texts) with title (item 1 of texts) subtitle (item 2 of texts)
end run`

func commandOn(ctx context.Context, system, title, body string) *exec.Cmd {
	if system == "darwin" {
		// osascript reads options only up to its first plain argument.
		return exec.CommandContext(ctx, "/usr/bin/osascript", "-e", appleScript, "Action", title, body)
	}
	if os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("DBUS_SESSION_BUS_ADDRESS") == "" {
		return nil
	}
	// notify-send reads backslashes in the body, and the desktop reads markup in it.
	body = strings.NewReplacer(`\`, `\\`, "&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(body)
	return exec.CommandContext(ctx, "notify-send", "--app-name=Action", "--", title, body)
}
