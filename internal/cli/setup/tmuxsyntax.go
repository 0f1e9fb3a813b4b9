package setup

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/action-tui/action/internal/sys/lazy"
)

// parseError matches what tmux says of its standard input. Its group is the line.
var parseError = lazy.Regexp(`-:(\d+): `)

// tmuxSyntaxError reports a file that tmux cannot parse, since it then loads none of it. It is nil if tmux cannot be asked.
func tmuxSyntaxError(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	folder, err := os.MkdirTemp("", "action")
	if err != nil {
		return nil
	}
	defer os.RemoveAll(folder)
	// -n runs nothing, and a server with no session ends by itself.
	scratch := tmuxServer{socket: filepath.Join(folder, "tmux")}
	_, err = scratch.run(ctx, string(text), "-f", os.DevNull, "start-server", ";", "source-file", "-n", "-")
	if err == nil {
		return nil
	}
	match := parseError.FindStringSubmatch(err.Error())
	if match == nil {
		return nil
	}
	return fmt.Errorf("has an error at line %s, so tmux loads none of it", match[1])
}
