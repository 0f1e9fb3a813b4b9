package process

import (
	"fmt"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// zombie is SZOMB, and noGroup is NO_PID.
const zombie, noGroup = 5, 100000

// Find returns the process with this id.
func Find(pid int) (Info, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Info{}, fmt.Errorf("cannot read the state of process %d: %w", pid, err)
	}
	foreground := max(int(info.Eproc.Tpgid), 0)
	if foreground == noGroup {
		foreground = 0
	}
	return Info{
		PID: pid, Parent: int(info.Eproc.Ppid), Group: int(info.Eproc.Pgid), Name: unix.ByteSliceToString(info.Proc.P_comm[:]),
		Foreground: foreground, Terminal: uint64(max(info.Eproc.Tdev, 0)), Ended: info.Proc.P_stat == zombie,
	}, nil
}

// Args returns a process's command line, or nil.
func Args(pid int) []string {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	args, _ := splitProcargs(data)
	return args
}

// Environ returns the environment that a process started with, or nil. macOS hides that of its own programs, such as /bin/zsh.
func Environ(pid int) []string {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	_, environ := splitProcargs(data)
	return environ
}

// IsForeign reports a process of another user. A Mac's containers run in a virtual machine, behind a program of their own.
func IsForeign(pid int) bool {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return err == nil && int(info.Eproc.Ucred.Uid) != os.Geteuid()
}

// Blocks is never known: macOS keeps the mask of signals with each thread, and does not show it.
func Blocks(int, syscall.Signal) (blocks, known bool) { return false, false }

// StartTime returns when a process started, or zero.
func StartTime(pid int) time.Time {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || pid <= 0 {
		return time.Time{}
	}
	return time.Unix(info.Proc.P_starttime.Unix())
}

// Device returns the path of a process's pseudo-terminal, or "".
func Device(info Info) string {
	path := fmt.Sprintf("/dev/ttys%03d", unix.Minor(info.Terminal))
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || uint64(stat.Rdev) != info.Terminal {
		return ""
	}
	return path
}

// WatchesTerminal is never seen on macOS.
func WatchesTerminal(int) bool { return false }
