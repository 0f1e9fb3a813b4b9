package tmuxkeys

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/sys/self"
	"github.com/action-tui/action/internal/sys/tmuxcall"
	"github.com/action-tui/action/surface"
)

// tmuxServer is the server that the person works in. Its socket is empty for the one in $TMUX.
type tmuxServer struct{ socket, program string }

func ownServer(flags ops.Flags) (tmuxServer, error) {
	if flags.SSH != "" || flags.TmuxSocket == "" && os.Getenv("TMUX") == "" {
		return tmuxServer{}, surface.Errorf(surface.InvalidArgs, "this works only inside a tmux on this machine; nothing was bound").
			Suggest("Add this line to ~/.tmux.conf: run-shell 'action-tui tmux-keys'")
	}
	program, err := self.Path()
	return tmuxServer{socket: flags.TmuxSocket, program: program}, err
}

// Identity tells a tmux server from any other, however the flags name it. Program is this one.
type Identity struct {
	Socket, Program string
	PID             int
}

// Identify asks the server that the flags name.
func Identify(ctx context.Context, flags ops.Flags) (Identity, error) {
	server, err := ownServer(flags)
	if err != nil {
		return Identity{}, err
	}
	printed, err := server.run(ctx, "display-message", "-p", "#{pid} #{socket_path}")
	if err != nil {
		return Identity{}, err
	}
	number, socket, _ := strings.Cut(printed, " ")
	pid, err := strconv.Atoi(number)
	if err != nil {
		return Identity{}, surface.Errorf(surface.ActionFailed, "tmux did not say which process its server is")
	}
	// tmux gives the path as it was typed, and the watcher runs in another folder.
	socket, err = filepath.Abs(cmp.Or(server.socket, socket))
	return Identity{Socket: socket, Program: server.program, PID: pid}, err
}

// run ignores an exit code that comes with no message, since a popup passes on that of a cancelled pick.
func (s tmuxServer) run(ctx context.Context, args ...string) (string, error) {
	printed, err := tmuxcall.Run(ctx, tmuxcall.Options{Socket: s.socket}, args...)
	if errors.Is(err, tmuxcall.ErrNoReason) {
		return "", nil
	}
	return printed, err
}
