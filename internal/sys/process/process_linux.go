package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// read makes half the system calls that os.ReadFile does, and a cockpit reads several files for each pane, all day.
func read(pid int, name string) (string, error) {
	fd, err := syscall.Open("/proc/"+strconv.Itoa(pid)+"/"+name, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return "", err
	}
	defer func() { _ = syscall.Close(fd) }()
	var text strings.Builder
	for buffer := make([]byte, 1024); ; {
		n, err := syscall.Read(fd, buffer)
		if n <= 0 {
			return text.String(), err
		}
		text.Write(buffer[:n])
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

// Doing follows a process that waits for its children down to what they are doing.
func Doing(pid int) Activity {
	waitingIn, _ := read(pid, "wchan")
	switch {
	case waitingIn == "wait_woken", waitingIn == "n_tty_read":
		// A read from a socket waits in the same place.
		call, _ := read(pid, "syscall")
		if fields := strings.Fields(call); len(fields) > 1 {
			fd, _ := strconv.ParseInt(fields[1], 0, 64)
			if file, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", pid, fd)); !strings.HasPrefix(file, "/dev/") {
				return Busy
			}
		}
		return ReadingTerminal
	case strings.Contains(waitingIn, "nanosleep"), strings.Contains(waitingIn, "pipe"):
		return Busy
	case waitingIn != "do_wait":
		return Unknown
	}
	children, _ := read(pid, "task/"+strconv.Itoa(pid)+"/children")
	doing := Unknown
	for i, field := range strings.Fields(children) {
		child, _ := strconv.Atoi(field)
		if next := Doing(child); next == ReadingTerminal {
			return next
		} else if i == 0 || next == Unknown {
			doing = next
		}
	}
	return doing
}

// WatchesTerminal reports a process whose event loop waits for input from a terminal.
func WatchesTerminal(pid int) bool {
	target := func(fd string) string {
		file, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%s", pid, fd))
		return file
	}
	open, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	for _, fd := range open {
		if target(fd.Name()) != "anon_inode:[eventpoll]" {
			continue
		}
		watches, _ := read(pid, "fdinfo/"+fd.Name())
		for line := range strings.Lines(watches) {
			var watched string
			var events uint32
			_, _ = fmt.Sscanf(line, "tfd: %s events: %x", &watched, &events)
			if events&syscall.EPOLLIN != 0 && (strings.HasPrefix(target(watched), "/dev/pts/") || target(watched) == "/dev/tty") {
				return true
			}
		}
	}
	return false
}
