package process

import (
	"golang.org/x/sys/unix"
)

// Members returns the processes of a group, such as a pipeline and what it has started.
func Members(group int) (members []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	for i := range all {
		if all[i].Proc.P_stat != zombie {
			members = append(members, int(all[i].Proc.P_pid))
		}
	}
	return oldestFirst(members)
}
