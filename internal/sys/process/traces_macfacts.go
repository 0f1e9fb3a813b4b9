//go:build linux && macfacts

package process

import (
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// tracesOf gives only what XNU would show of a Linux process, so that tests can run on a Mac's facts.
func tracesOf(pid int) (traces, bool) {
	const pipePriority = 16
	threads := threadsOf(pid)
	// The worst case is a priority that is left over from the shell's prompt.
	found := traces{threads: len(threads), priority: terminalPriority}
	for _, t := range threads {
		switch function := t.sleepsIn(); {
		case function == "":
			found.running = true
		case isRead(function) && t.readWait() == reading:
			found.keepsStack = true
			found.priority = terminalPriority
		case isRead(function), function == "inet_csk_accept", strings.HasPrefix(function, "unix_stream"):
			found.keepsStack = true
			found.priority = socketPriority
		case strings.Contains(function, "pipe"):
			found.keepsStack = true
			found.priority = pipePriority
		case function == "do_wait":
			found.priority = childPriority
		case isPoll(function) && t.selects():
			found.priority = socketPriority
		case isPoll(function):
			found.keepsStack = true
			found.polls = true
		}
	}
	return found, len(threads) > 0 && !IsForeign(pid)
}

func (t thread) selects() bool {
	number, _, _ := t.call()
	return number == unix.SYS_PSELECT6 || runtime.GOARCH == "amd64" && number == oldSelect
}

func hasEventQueue(pid int) bool {
	return slices.ContainsFunc(names(pid, "fd"), func(fd string) bool { return openFile(pid, fd) == "anon_inode:[eventpoll]" })
}
