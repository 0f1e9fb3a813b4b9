package osascript

import (
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

func running(name string) bool {
	processes, err := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Getuid())
	// Without an answer the script's own check decides.
	return err != nil || slices.ContainsFunc(processes, func(p unix.KinfoProc) bool {
		return unix.ByteSliceToString(p.Proc.P_comm[:]) == name
	})
}
