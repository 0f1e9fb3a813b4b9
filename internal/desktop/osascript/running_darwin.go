package osascript

import (
	"os"

	"golang.org/x/sys/unix"
)

func processNamed(name string) (pid int, err error) {
	processes, err := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Getuid())
	for i := range processes {
		if p := &processes[i].Proc; unix.ByteSliceToString(p.P_comm[:]) == name {
			return int(p.P_pid), nil
		}
	}
	return 0, err
}
