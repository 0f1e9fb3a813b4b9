package journal

import (
	"path"
	"strings"

	"github.com/action-tui/action/surface"
)

// No browser reports a hot update, so it is known by what development servers have a page do. Both signs come before
// the new code runs, so that its own errors count.

// isHotUpdate reports a script that replaces one of the document's: a patch, as webpack names them, or the same module
// again with the time of its change, as Vite asks for it. A new style sheet mends no script. The lock is held.
func (j *Journal) isHotUpdate(request surface.Exchange) bool {
	if request.Type != "script" {
		return false
	}
	address, query, _ := strings.Cut(request.URL, "?")
	again := j.scripts[address]
	if j.scripts == nil {
		j.scripts = map[string]bool{}
	}
	if len(j.scripts) < 5*MostEntries {
		j.scripts[address] = true
	}
	switch path.Ext(address) {
	case ".css", ".scss", ".sass", ".less", ".styl":
		return false
	default:
		return strings.Contains(address, ".hot-update.") || again && strings.Contains("&"+query, "&t=")
	}
}

// announcesHotUpdate is for Next.js, whose updates may come over a socket.
func announcesHotUpdate(message string) bool { return message == "[Fast Refresh] rebuilding" }
