package setup

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/tmuxcall"
)

const (
	tmuxTimeout = 10 * time.Second
	// findTimeout is shorter, since nothing has been printed yet.
	findTimeout = 3 * time.Second
)

// tmuxServer is the tmux that is running. Its socket is empty for the one that a plain tmux command reaches.
type tmuxServer struct{ socket string }

// findServer returns nil unless a server runs with this home, and so with the settings that setup changes.
func findServer(ctx context.Context, socket, home string) *tmuxServer {
	ctx, cancel := context.WithTimeout(ctx, findTimeout)
	defer cancel()
	printed, err := tmuxServer{socket: socket}.run(ctx, "", "display-message", "-p", "#{socket_path}", ";", "show-environment", "-g", "HOME")
	path, serverHome, _ := strings.Cut(printed, "\nHOME=")
	if err != nil || !isSameFile(serverHome, home) {
		return nil
	}
	return &tmuxServer{socket: cmp.Or(socket, path)}
}

func (s tmuxServer) run(ctx context.Context, input string, args ...string) (string, error) {
	return tmuxcall.Run(ctx, tmuxcall.Options{Socket: s.socket, Input: input, Timeout: tmuxTimeout}, args...)
}

func (s tmuxServer) option(ctx context.Context, name string) string {
	value, _ := s.run(ctx, "", "show-options", "-gqv", name)
	return value
}

// bindings returns a bind-key line for each key after the prefix.
func (s tmuxServer) bindings(ctx context.Context) []string {
	printed, _ := s.run(ctx, "", "list-keys", "-T", "prefix")
	return strings.Split(printed, "\n")
}

// keyFor returns Action's key whose command holds these words, or "".
func (s tmuxServer) keyFor(ctx context.Context, words string) string {
	for _, line := range s.bindings(ctx) {
		if isActionsBinding(line) && strings.Contains(line, words) {
			return prefixKeyOf(line)
		}
	}
	return ""
}

// load runs only these lines. The person's whole file might not be safe to load twice.
func (s tmuxServer) load(ctx context.Context, lines string) error {
	_, err := s.run(ctx, lines, "source-file", "-")
	return err
}

func (s tmuxServer) unbindKeys(ctx context.Context) error {
	script := "set-option -gu @action-program\n"
	for _, line := range s.bindings(ctx) {
		if key := prefixKeyOf(line); key != "" && isActionsBinding(line) {
			script += "unbind-key " + key + "\n"
		}
	}
	return s.load(ctx, script+"unbind-key -aq -T action-hints\n")
}

func (s tmuxServer) restoreStatus(ctx context.Context) error {
	script := "set-option -gu " + roomOption + "\n"
	if length := s.option(ctx, "status-right-length"); length == s.option(ctx, roomOption) {
		widened, _ := strconv.Atoi(length)
		script += "set-option -g status-right-length " + strconv.Itoa(widened-statusRoom) + "\n"
	}
	if before, after, isThere := strings.Cut(s.option(ctx, "status-right"), statusFormat); isThere {
		script += "set-option -g -- status-right '" + strings.ReplaceAll(before+after, "'", `'\''`) + "'\n"
	}
	return s.load(ctx, script)
}
