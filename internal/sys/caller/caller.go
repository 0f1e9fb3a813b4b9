// Package caller names the pane or terminal from which this process was started.
package caller

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/action-tui/action/internal/sys/process"
)

// Terminal is the same for every command that is run from one pane or terminal, and empty for a process that has neither.
var Terminal = sync.OnceValue(func() string {
	var parts []string
	if pane := os.Getenv("TMUX_PANE"); pane != "" {
		// The last field of TMUX is the session, which changes when a pane is moved.
		server := os.Getenv("TMUX")
		parts = append(parts, server[:max(strings.LastIndexByte(server, ','), 0)], pane)
	}
	// A terminal app that was started from a pane inherits its variables, so they are not enough.
	if leader, found := terminalLeader(os.Getpid()); found {
		parts = append(parts, fmt.Sprint(leader.PID, ".", leader.Started))
	}
	return strings.Join(parts, " ")
})

// terminalLeader returns the first process of the terminal that pid works in. Coding agents run each
// command with no terminal, or with one made for that command, so it looks through those to the agent's own.
func terminalLeader(pid int) (leader process.Info, found bool) {
	for pid > 1 {
		info, err := process.Find(pid)
		if err != nil {
			break
		}
		pid = info.Parent
		if info.Foreground == 0 {
			continue
		}
		first, err := sessionLeader(info.PID)
		if err != nil {
			break
		}
		leader = first
		found = true
		if !runsOneCommand(leader.PID) {
			break
		}
		pid = leader.Parent
	}
	return leader, found
}

func sessionLeader(pid int) (process.Info, error) {
	leader, err := unix.Getsid(pid)
	if err != nil {
		return process.Info{}, err
	}
	return process.Find(leader)
}

// runsOneCommand reports this very process, or a shell that was given -c.
func runsOneCommand(pid int) bool {
	args := process.Args(pid)
	if pid == os.Getpid() {
		return true
	}
	return len(args) > 2 && strings.HasSuffix(args[0], "sh") && slices.ContainsFunc(args[1:], isCommandFlag)
}

func isCommandFlag(arg string) bool {
	return strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.HasSuffix(arg, "c")
}
