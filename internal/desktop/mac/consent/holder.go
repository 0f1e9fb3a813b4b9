package consent

import (
	"os"
	"path"
	"strings"
)

// findHolder asks which process macOS holds responsible for this one. Under tmux that goes by the server, and not by
// the terminal in view. The call is private, so it may be missing.
func (c *Center) findHolder() string {
	const longestPath = 4096
	var responsibleFor func(pid int32) int32
	var pathOf func(pid int32, buffer *byte, size uint32) int32
	system := c.paths.Open("System")
	system.Func(&responsibleFor, "responsibility_get_pid_responsible_for_pid")
	system.Func(&pathOf, "proc_pidpath")
	if system.Err() != nil {
		return ""
	}
	pid := responsibleFor(int32(os.Getpid()))
	if pid <= 0 {
		return ""
	}
	buffer := make([]byte, longestPath)
	length := pathOf(pid, &buffer[0], longestPath)
	if length <= 0 {
		return ""
	}
	return listedAs(string(buffer[:length]))
}

// listedAs is the name under which System Settings lists an executable: its outermost app's, or else its own.
func listedAs(executable string) string {
	app, _, _ := strings.Cut(executable, ".app/")
	return path.Base(app)
}
