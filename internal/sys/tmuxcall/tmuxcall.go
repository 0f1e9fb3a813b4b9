// Package tmuxcall runs one tmux command on this machine, for the parts of Action that do not go through the tmux adapter.
package tmuxcall

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

// ErrNoReason is an exit code that came with no message.
var ErrNoReason = errors.New("tmux failed, and gave no reason")

// Options are all optional.
type Options struct {
	// Socket names the server. Without it, tmux goes by $TMUX.
	Socket string
	Input  string
	// Timeout keeps a server that hangs from hanging the caller.
	Timeout time.Duration
}

// Run returns what tmux printed, without its last line break.
func Run(ctx context.Context, options Options, args ...string) (string, error) {
	if options.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, options.Timeout)
		defer cancel()
	}
	if options.Socket != "" {
		args = append([]string{"-S", options.Socket}, args...)
	}
	var stderr strings.Builder
	command := exec.CommandContext(ctx, "tmux", append([]string{"-u"}, args...)...)
	command.Stdin = strings.NewReader(options.Input)
	command.Stderr = &stderr
	// The server holds a client's streams, so they can outlast the client.
	command.WaitDelay = 200 * time.Millisecond
	output, err := command.Output()
	printed := strings.TrimSuffix(string(output), "\n")
	// source-file prints its errors on standard output.
	complaint := strings.TrimSpace(cmp.Or(stderr.String(), printed))
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return printed, nil
	case ctx.Err() != nil:
		return "", surface.Errorf(surface.AppUnresponsive, "tmux did not answer")
	case command.ProcessState == nil:
		return "", surface.Errorf(surface.ActionFailed, "tmux could not be started: %v", err).Suggest("Put it on the PATH.")
	case complaint != "":
		return "", surface.Errorf(surface.ActionFailed, "tmux refused: %s", complaint)
	}
	return "", ErrNoReason
}
