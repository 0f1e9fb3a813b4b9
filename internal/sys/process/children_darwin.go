package process

import "golang.org/x/sys/unix"

// Children returns the processes that a process has started.
func Children(parent int) (children []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for i := range all {
		if int(all[i].Eproc.Ppid) == parent {
			children = append(children, int(all[i].Proc.P_pid))
		}
	}
	return children
}

// Members returns the processes of a group, such as a pipeline and what it has started.
func Members(group int) (members []int) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	for i := range all {
		members = append(members, int(all[i].Proc.P_pid))
	}
	return members
}
