package process

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// read takes half the system calls of os.ReadFile. A search reads several of these files for every pane.
func read(pid int, name string) (string, error) {
	path := procPath(pid, name)
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", &os.PathError{Op: "open", Path: path, Err: err}
	}
	defer unix.Close(fd)
	var text strings.Builder
	var buffer [2048]byte
	for {
		count, err := unix.Read(fd, buffer[:])
		switch {
		case errors.Is(err, unix.EINTR):
		case count <= 0:
			return text.String(), err
		default:
			text.Write(buffer[:count])
		}
	}
}

// Find returns the process with this id.
func Find(pid int) (Info, error) {
	stat, err := read(pid, "stat")
	if err != nil {
		return Info{}, err
	}
	return parseStat(pid, stat)
}

func parseStat(pid int, stat string) (Info, error) {
	// The positions of the fields after the name, from proc_pid_stat(5).
	const (
		state      = 0
		parent     = 1
		group      = 2
		session    = 3
		terminal   = 4
		foreground = 5
		started    = 19
		waitStatus = 49
	)
	// The name is in brackets, and may hold brackets and spaces itself.
	open := strings.IndexByte(stat, '(')
	closed := strings.LastIndexByte(stat, ')')
	fields := strings.Fields(stat[closed+1:])
	if open < 0 || closed < open || len(fields) <= started {
		return Info{}, fmt.Errorf("cannot read the state of process %d", pid)
	}
	number := func(field int) int64 {
		n, _ := strconv.ParseInt(fields[field], 10, 64)
		return max(n, 0)
	}
	info := Info{
		PID: pid, Parent: int(number(parent)), Group: int(number(group)), Name: stat[open+1 : closed], Foreground: int(number(foreground)),
		Session: int(number(session)), Terminal: uint64(number(terminal)), Started: number(started),
		Working: fields[state] == "R" || fields[state] == "D", Stopped: fields[state] == "T", Ended: fields[state] == "Z",
	}
	if fields[state] == "Z" && len(fields) > waitStatus {
		info.FailedWith = int(number(waitStatus) >> 8)
	}
	return info, nil
}

// Args returns a process's command line, or nil.
func Args(pid int) []string { return list(pid, "cmdline") }

// Environ returns the environment that a process started with, or nil.
func Environ(pid int) []string { return list(pid, "environ") }

func list(pid int, name string) []string {
	text, _ := read(pid, name)
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\x00"), "\x00")
}

// Cwd returns a process's working directory, or "".
func Cwd(pid int) string {
	cwd, _ := os.Readlink("/proc/" + strconv.Itoa(pid) + "/cwd")
	return cwd
}

// IsForeign reports a process of another user, or one that sees other files than this one, as in a container.
func IsForeign(pid int) bool {
	if ids := strings.Fields(statusField(pid, "Uid")); len(ids) > 1 && ids[1] != strconv.Itoa(os.Geteuid()) {
		return true
	}
	for _, name := range []string{"ns/mnt", "root"} {
		own, ownErr := os.Stat("/proc/self/" + name)
		its, err := os.Stat("/proc/" + strconv.Itoa(pid) + "/" + name)
		if ownErr == nil && err == nil && !os.SameFile(own, its) {
			return true
		}
	}
	return false
}

// Blocks reports whether a process has blocked a signal, and whether that is known.
func Blocks(pid int, signal syscall.Signal) (blocks, known bool) {
	mask, err := strconv.ParseUint(statusField(pid, "SigBlk"), 16, 64)
	return mask>>(signal-1)&1 == 1, err == nil
}

func statusField(pid int, name string) string {
	status, _ := read(pid, "status")
	_, rest, _ := strings.Cut(status, "\n"+name+":\t")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

// bootTime is what the start times of processes count from.
var bootTime = sync.OnceValue(func() time.Time {
	var up unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &up)
	return time.Now().Add(-time.Duration(up.Nano())).Round(tick)
})

const tick = 10 * time.Millisecond

// StartTime returns when a process started, or zero.
func StartTime(pid int) time.Time {
	info, err := Find(pid)
	if err != nil {
		return time.Time{}
	}
	return bootTime().Add(time.Duration(info.Started) * tick)
}

// Device returns the path of a process's pseudo-terminal, or "". A container numbers its own, which are out of reach.
func Device(info Info) string {
	const ptsMajor = 136
	path := "/dev/pts/" + strconv.Itoa(int(unix.Minor(info.Terminal)))
	own, err := os.Stat(path)
	if err != nil || unix.Major(info.Terminal) != ptsMajor {
		return ""
	}
	if its, err := os.Stat(procPath(info.PID, "root"+path)); err == nil && !os.SameFile(own, its) {
		return ""
	}
	return path
}

// openFile returns what a process has open under a number.
func openFile(pid int, fd string) string {
	file, _ := os.Readlink(procPath(pid, "fd/"+fd))
	return file
}
