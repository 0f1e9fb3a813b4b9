package process

import (
	"os"
	"strconv"
)

// childrenOf asks every process, since the kernel's own list is optional and kept by thread.
func childrenOf(parent int) (children []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if info, _ := Find(pid); info.Parent == parent {
			children = append(children, pid)
		}
	}
	return children
}
