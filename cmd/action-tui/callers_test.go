//go:build linux || darwin

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestTwoTerminalsDoNotShareALatestSnapshot(t *testing.T) {
	// The second form stands for a terminal outside tmux, and the third for an agent's commands, which have no terminal.
	for name, form := range map[string]string{"panes": "%s", "terminals": "env -u TMUX_PANE %s", "detached": "env -u TMUX_PANE python3 detach.py %s"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := testrig.StartTmux(t)
			testrig.Tool(t, "python3")
			testrig.Write(t, filepath.Join(server.Dir, "detach.py"), "import subprocess, sys\nsubprocess.run(sys.argv[1:], start_new_session=True)\n")
			first, one := server.Sink("stty raw -echo")
			second, two := server.Sink("stty raw -echo")
			callers := []string{server.Shell(), server.Shell()}
			for i, call := range []string{"snapshot -s " + first, "snapshot -s " + second, "type --into @e1 one", "type --into @e1 two"} {
				line := fmt.Sprintf(form+" >/dev/null; echo done$((%d))", testrig.Binary(t)+" "+call, i)
				server.Run("send-keys", "-t", callers[i%2], line, "Enter")
				server.Shows(callers[i%2], fmt.Sprint("done", i))
			}
			testrig.UntilEqual(t, "one two", func() string { return testrig.Contents(one) + " " + testrig.Contents(two) })
		})
	}
}

func TestABatchStopsAtACommandThatFails(t *testing.T) {
	t.Parallel()
	server := testrig.StartTmux(t)
	pane, deployed := server.Shell(), filepath.Join(server.Dir, "deployed")
	cli := testrig.CLI{T: t, Env: server.Env, Stdin: `[{"command":"run","args":{"command":"cd missing"}},{"command":"run","args":{"command":"echo yes >deployed"}}]`}
	for _, c := range []struct{ flag, want string }{{"--timeout=1m", ""}, {"--keep-going", "yes\n"}} {
		failure := cli.JSON(nil, "batch", "-s", pane, c.flag)
		if failure == nil || failure.Code != surface.ActionFailed || failure.Delivery != surface.Delivered || !strings.Contains(failure.Message, "item 1 (run) failed: the command exited with 1") {
			t.Errorf("with %s: %+v", c.flag, failure)
		}
		if got := testrig.Contents(deployed); got != c.want {
			t.Errorf("with %s, the second command wrote %q", c.flag, got)
		}
	}
}
