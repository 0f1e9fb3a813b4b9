package process

import (
	"os"
	"strconv"
)

// childrenOf asks every process, since the kernel's own list is optional and kept by thread.
func childrenOf(parent int) []int {
	return where(func(info Info) bool { return info.Parent == parent })
}

// Members returns the processes of a group, such as a pipeline and what it has started.
func Members(group int) []int {
	return where(func(info Info) bool { return info.Group == group })
}

func where(holds func(Info) bool) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if info, _ := Find(pid); holds(info) {
			pids = append(pids, pid)
		}
	}
	return pids
}
