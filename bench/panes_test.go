package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/action-tui/action/internal/testrig"
)

// BenchmarkFindIn100Panes races find against a shell loop that calls tmux once for each pane.
func BenchmarkFindIn100Panes(b *testing.B) {
	const loop = `for pane in $(tmux -S "$0" list-panes -a -F '#D'); do tmux -S "$0" capture-pane -p -t "$pane"; done | grep -c pane77x`
	binary, server := testrig.Binary(b), testrig.StartTmux(b)
	for n := range 99 {
		server.Showing(strings.Repeat(fmt.Sprintf("a line of pane%dx, lorem ipsum dolor sit amet\n", n), 60))
	}
	race(b, "a-call-per-pane", 6, 11, func() time.Duration {
		_, took := timed(b, server.Env, "sh", "-c", loop, server.Socket)
		return took
	}, func() time.Duration {
		found, took := timed(b, server.Env, binary, "find", "pane77x")
		if !strings.Contains(found, "pane77x") {
			b.Fatalf("found %s", found)
		}
		return took
	})
}
