//go:build darwin || macfacts

package process

// The priorities that XNU's sleeps ask for: TTIPRI, PSOCK and PWAIT.
const (
	terminalPriority = 25
	socketPriority   = 24
	childPriority    = 32
)

// traces are what XNU shows of a wait. It no longer names the wait itself.
type traces struct {
	threads int
	running bool
	// priority is that of the process's last classic sleep: a read, a select or a wait for a child. A timer, a lock, poll
	// and kevent leave it as it was, and a child inherits it.
	priority int
	// keepsStack is set if a waiting thread has kept its kernel stack. Only a read or a poll does.
	keepsStack bool
	// polls is set during poll.
	polls bool
}

func mainWait(pid int) wait { return waitOf(pid) }

func waitOf(pid int) wait {
	t, known := tracesOf(pid)
	reads := t.keepsStack && !t.polls
	switch {
	case !known:
		return unseen
	case reads && t.priority == terminalPriority && t.threads == 1:
		return reading
	case reads && t.priority == terminalPriority:
		return watching
	case reads && t.threads == 1:
		return asleep
	case t.priority == childPriority && t.threads == 1 && !t.polls && !t.running && len(Children(pid)) > 0:
		return forChild
	case reads, hasEventQueue(pid):
		// Another thread may have slept since, and the files in a queue are not read.
		return unseen
	case t.running:
		return running
	case !t.polls && t.priority != socketPriority:
		return asleep
	default:
		return hiddenPollWait(pid)
	}
}
