//go:build !macfacts

package process

// mainWait is the wait of a process's first thread, which is quick to read.
func mainWait(pid int) wait { return thread(pid).wait() }

// waitOf is the wait of a whole process.
func waitOf(pid int) wait {
	greatest := asleep
	for _, t := range threadsOf(pid) {
		found := t.wait()
		if found == reading && int(t) != pid {
			found = watching
		}
		greatest = max(greatest, found)
	}
	if greatest == elsewhere || greatest == running {
		return max(greatest, epollWait(pid))
	}
	return greatest
}
