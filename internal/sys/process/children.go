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

// Family returns a process and its descendants, up to a limit that only a large build reaches.
func Family(pid int) []int {
	const largest = 256
	family := []int{pid}
	for i := 0; i < min(len(family), largest); i++ {
		family = append(family, Children(family[i])...)
	}
	return family
}

// OnOtherTerminals returns the children that a process runs on terminal devices other than its own.
func OnOtherTerminals(pid int) (found []Info) {
	own, _ := Find(pid)
	for _, child := range Children(pid) {
		if info, _ := Find(child); info.Foreground != 0 && info.Terminal != own.Terminal {
			found = append(found, info)
		}
	}
	return found
}
