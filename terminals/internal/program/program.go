// Package program names a running program as a person would: vite, where the system says node or npm.
package program

import (
	"slices"

	"github.com/action-tui/action/internal/sys/process"
)

// deepest bounds a chain of launchers, such as sudo, npm and sh.
const deepest = 8

// Program is the process that a command line was meant to start.
type Program struct {
	Name string
	PID  int
}

// InFront returns the program of a terminal's foreground group. Its name is empty if the group has gone.
func InFront(group int) Program {
	found := Program{PID: group}
	line := commandOf(group)
	if line.name == "" {
		// The first command of a pipeline may have ended.
		for _, member := range process.Members(group) {
			found.PID = member
			line = commandOf(member)
			if line.name != "" {
				break
			}
		}
	}
	found.Name = line.name
	pid := found.PID
	for depth := 0; line.launches && depth < deepest; depth++ {
		pid, line = launchedBy(pid)
		if line.name == "" {
			break
		}
		found = Program{Name: line.name, PID: pid}
	}
	return found
}

func commandOf(pid int) command {
	if args := process.Args(pid); len(args) > 0 && args[0] != "" {
		return parse(args)
	}
	// macOS hides the arguments of another user's process.
	info, err := process.Find(pid)
	if err != nil || info.Ended {
		return command{}
	}
	return parse([]string{info.Name})
}

// launchedBy returns a launcher's youngest child, other than a step of its build.
func launchedBy(launcher int) (int, command) {
	for _, child := range slices.Backward(process.Children(launcher)) {
		if line := commandOf(child); line.name != "" && !isOneOf(buildSteps, line.name) {
			return child, line
		}
	}
	return 0, command{}
}

// Name returns what a person would call one process.
func Name(pid int) string { return commandOf(pid).name }

// Executable returns the name that a process was started by, as tmux gives it: bash for a script, and node for vite.
func Executable(pid int) string {
	if args := process.Args(pid); len(args) > 0 && args[0] != "" {
		return printable(executableName(splitTitle(args)[0]))
	}
	info, _ := process.Find(pid)
	return printable(info.Name)
}
