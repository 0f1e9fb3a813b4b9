// Package process reads facts about other processes from the kernel, without running ps.
package process

// Info describes a running process.
type Info struct {
	PID, Parent, Group int
	Name               string
	// Foreground is the process group that has the process's terminal, or zero.
	Foreground int
	// Terminal is the number of its terminal device, or zero.
	Terminal uint64
	// Ended is set once it has exited, until its parent collects it.
	Ended bool

	// The rest is known on Linux only.
	Session int
	// Started is in clock ticks since boot, and tells a reused pid apart.
	Started int64
	// Working is running, or waiting for a disk.
	Working, Stopped bool
	// FailedWith is the exit code of a process that has exited, until its parent collects it. Otherwise it is zero.
	FailedWith int
}
