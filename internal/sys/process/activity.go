package process

import "slices"

// Activity is what a process is blocked on, as far as the system tells.
type Activity int

// The activities.
const (
	Unknown Activity = iota
	// ReadingTerminal waits for input from its terminal.
	ReadingTerminal
	// Busy is running, or waits for anything but its terminal.
	Busy
)

// wait is what one process is blocked on. Of several threads or processes, the greatest speaks for all.
type wait int

const (
	// asleep waits for a timer, a pipe or a socket.
	asleep wait = iota
	forChild
	// elsewhere waits for a lock, a signal, or a set of files without the terminal.
	elsewhere
	running
	unseen
	// watching has the terminal in an event loop, or reads it on a side thread. It may be at work meanwhile.
	watching
	reading
)

// Doing is for a program that reads keys. It is Unknown for one with an event loop, which may have handed its terminal
// to another process. A process that waits for its children is doing what they are.
func Doing(pid int) Activity {
	switch first := mainWait(pid); {
	case first == reading:
		return ReadingTerminal
	case first == asleep && waitOf(pid) <= elsewhere:
		return Busy
	case first != forChild:
		return Unknown
	}
	doing := Unknown
	for i, child := range Children(pid) {
		next := Doing(child)
		if next == ReadingTerminal {
			return next
		}
		if i == 0 || next == Unknown {
			doing = next
		}
	}
	return doing
}

// GroupDoing is for a foreground group whose terminal collects whole lines. It looks at every thread of a pipeline.
func GroupDoing(group int) Activity {
	if mainWait(group) == reading {
		return ReadingTerminal
	}
	members := Members(group)
	if len(members) == 0 {
		return Unknown
	}
	waits := make([]wait, len(members))
	for i, member := range members {
		waits[i] = waitOf(member)
	}
	switch greatest := slices.Max(waits); {
	case greatest == reading:
		return ReadingTerminal
	case greatest == watching && onlyWatches(members[slices.Index(waits, watching)]):
		return ReadingTerminal
	case greatest >= unseen:
		return Unknown
	default:
		return Busy
	}
}

// onlyWatches tells a prompt from a server, an ssh command or a build, which keep an eye on the terminal as they work.
func onlyWatches(pid int) bool {
	return len(Children(pid)) == 0 && len(socketsOf(pid)) == 0 && !IsComputing(pid)
}

// hiddenPollWait is for a poll or a select whose files are not shown. A process with a TCP socket is taken to wait for that.
func hiddenPollWait(pid int) wait {
	if len(socketsOf(pid)) > 0 {
		return elsewhere
	}
	return unseen
}
