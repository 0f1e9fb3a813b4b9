package tmux

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// sshFailureCode is the exit code that ssh keeps for its own failures.
const sshFailureCode = 255

// command prepares a program to run on the server's machine.
func (c *client) command(ctx context.Context, args ...string) *exec.Cmd {
	if c.remote == "" {
		return exec.CommandContext(ctx, args[0], args[1:]...)
	}
	// A command that ssh runs gets a short PATH, without Homebrew's folders.
	line := `exec env "PATH=$PATH:/opt/homebrew/bin:/usr/local/bin"`
	for _, arg := range args {
		line += " " + plain.ShellWord(arg)
	}
	return exec.CommandContext(ctx, c.ssh, append(c.sshFlags(), "--", c.remote, line)...)
}

// sshFlagsFor keeps one connection open between commands, unless the user's own settings do that.
func sshFlagsFor(ssh, remote string, folder sockets.Folder) []string {
	// BatchMode is needed because a prompt for a password would be drawn over the cockpit.
	flags := []string{"-T", "-e", "none", "-o", "BatchMode=yes", "-o", "ClearAllForwardings=yes", "-o", "RemoteCommand=none", "-o", "LogLevel=ERROR"}
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	settings, _ := exec.CommandContext(ctx, ssh, "-G", "--", remote).Output()
	sum := sha256.Sum256(append(settings, remote...))
	if folder != "" && !strings.Contains(string(settings), "\ncontrolpath ") {
		if path, err := folder.Path(fmt.Sprintf("ssh-%x", sum[:6])); err == nil {
			flags = append(flags, "-o", "ControlMaster=auto", "-S", strings.ReplaceAll(path, "%", "%%"), "-o", "ControlPersist=60",
				"-o", "ServerAliveInterval=5", "-o", "ServerAliveCountMax=2")
		}
	}
	return slices.Clip(flags)
}

// sshError explains a failure of ssh. Delivery is uncertain unless ssh says that it never got in, and nothing is sent again.
func (c *client) sshError(stderr string) error {
	has := func(text string) bool { return strings.Contains(stderr, text) }
	switch {
	case has("Permission denied"), has("Host key verification failed"):
		return surface.Errorf(surface.PermDenied, "ssh could not log in to %s: %s", c.remote, stderr).
			Suggest("Action cannot ask for a password. Make `ssh -o BatchMode=yes %s` work, with an agent or a shared connection of your own.", c.remote)
	case has("Could not resolve"), has("connect to host"), has("hostname contains invalid"):
		return surface.Errorf(surface.SurfaceNotFound, "cannot reach %s: %s", c.remote, stderr).Suggest("Check that `ssh %s` works.", c.remote)
	default:
		return surface.Errorf(surface.AppUnresponsive, "the link to %s dropped", c.remote).With("ssh", stderr).After(surface.Uncertain)
	}
}

// runWhole runs tmux with all of the input, or not at all. If an ssh link dropped midway, tmux would take the part that
// had arrived for the whole.
func (c *client) runWhole(ctx context.Context, input string, args ...string) (reply, error) {
	if c.remote == "" {
		return c.run(ctx, strings.NewReader(input), args...)
	}
	// The temporary file is unlinked at once, since the input may be a secret.
	const gather = `file=$(mktemp) || exit; exec 3>"$file" 4<"$file" 5<"$file"; rm "$file"; cat >&3; [ "$(wc -c <&4)" -eq "$0" ] && exec "$@" <&5`
	return c.execute(ctx, strings.NewReader(input), append([]string{"sh", "-c", gather, strconv.Itoa(len(input))}, c.tmux(args)...)...)
}
