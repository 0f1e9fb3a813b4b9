package process

import "slices"

// Terminals counts the terminals that a process runs programs in, such as a terminal app's tabs.
func Terminals(pid int) int {
	own, _ := Find(pid)
	groups := map[int]bool{}
	for _, child := range Children(pid) {
		info, _ := Find(child)
		if info.Foreground != 0 && info.Foreground != own.Foreground {
			groups[info.Foreground] = true
		}
	}
	return len(groups)
}

// HasJobs reports a shell with a child outside its own process group.
func HasJobs(shell int) bool {
	return slices.ContainsFunc(Children(shell), func(child int) bool {
		info, _ := Find(child)
		return info.Group != shell
	})
}
