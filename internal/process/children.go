package process

// Terminals counts the terminals that a process runs programs in, such as a terminal app's tabs.
func Terminals(pid int) int {
	own, _ := Find(pid)
	groups := map[int]bool{}
	for _, child := range childrenOf(pid) {
		info, _ := Find(child)
		if info.Foreground != 0 && info.Foreground != own.Foreground {
			groups[info.Foreground] = true
		}
	}
	return len(groups)
}
