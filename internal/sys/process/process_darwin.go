package process

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// zombie is SZOMB.
const zombie = 5

// Find returns the process with this id.
func Find(pid int) (Info, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Info{}, fmt.Errorf("cannot read the state of process %d: %w", pid, err)
	}
	return Info{
		PID: pid, Parent: int(info.Eproc.Ppid), Group: int(info.Eproc.Pgid), Name: unix.ByteSliceToString(info.Proc.P_comm[:]),
		Foreground: max(int(info.Eproc.Tpgid), 0), Ended: info.Proc.P_stat == zombie,
	}, nil
}

// Args returns a process's command line, or nil.
func Args(pid int) []string {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	args, _ := splitProcargs(data)
	return args
}

// Environ returns the environment that a process started with, or nil.
func Environ(pid int) []string {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	_, environ := splitProcargs(data)
	return environ
}

// Cwd returns a process's working directory, or "". No sysctl has it, so lsof is asked.
func Cwd(pid int) string {
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
	defer cancel()
	output, _ := exec.CommandContext(ctx, "/usr/sbin/lsof", "-a", "-d", "cwd", "-Fn", "-p", strconv.Itoa(pid)).Output()
	_, cwd, _ := strings.Cut(string(output), "\nn")
	return strings.TrimSuffix(cwd, "\n")
}

// IsForeign reports a process of another user. A Mac's containers run in a virtual machine, behind a program of their own.
func IsForeign(pid int) bool {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return err == nil && int(info.Eproc.Ucred.Uid) != os.Geteuid()
}

// Blocks is never known: macOS keeps the mask of signals with each thread, and does not show it.
func Blocks(int, syscall.Signal) (blocks, known bool) { return false, false }

// Doing is always Unknown: macOS does not say what a process is blocked on.
func Doing(int) Activity { return Unknown }

// WatchesTerminal is never seen on macOS.
func WatchesTerminal(int) bool { return false }
