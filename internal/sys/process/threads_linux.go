package process

import (
	"encoding/binary"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// mostPolled bounds how much of another process's poll set is read.
const mostPolled = 1024

// Only amd64 still has these older system calls.
const oldPoll, oldSelect = 7, 23

// thread is an id under /proc, where every thread has a folder of its own.
type thread int

func threadsOf(pid int) (threads []thread) {
	for _, name := range names(pid, "task") {
		id, _ := strconv.Atoi(name)
		threads = append(threads, thread(id))
	}
	return threads
}

// IsComputing reports a process that is using the processor. It looks twice, to pass over one that has only just woken.
func IsComputing(pid int) bool {
	threads := threadsOf(pid)
	if !slices.ContainsFunc(threads, thread.isRunning) {
		return false
	}
	time.Sleep(3 * time.Millisecond)
	return slices.ContainsFunc(threads, thread.isRunning)
}

func (t thread) isRunning() bool {
	info, _ := Find(int(t))
	return info.Working
}

// sleepsIn returns the kernel function that the thread sleeps in, or "" if it runs or is another user's.
func (t thread) sleepsIn() string {
	function, _ := read(int(t), "wchan")
	return strings.TrimPrefix(function, "0")
}

func isRead(function string) bool { return function == "wait_woken" || function == "n_tty_read" }

func isPoll(function string) bool {
	return !isEpoll(function) && (strings.Contains(function, "poll") || strings.Contains(function, "select"))
}

func isEpoll(function string) bool {
	return function == "ep_poll" || strings.Contains(function, "epoll")
}

// wait leaves the sets of epoll to the caller, since those belong to the whole process.
func (t thread) wait() wait {
	switch function := t.sleepsIn(); {
	case function == "" && t.isRunning():
		return running
	case function == "", strings.HasPrefix(function, "io_"), strings.Contains(function, "io_uring"):
		return unseen
	case isRead(function):
		return t.readWait()
	case strings.Contains(function, "nanosleep"), strings.Contains(function, "pipe"):
		return asleep
	case function == "do_wait":
		return forChild
	case isPoll(function):
		return t.pollWait()
	default:
		return elsewhere
	}
}

// call returns the thread's system call and its first two arguments. Some systems show them only to a debugger.
func (t thread) call() (number int64, args [2]int64, known bool) {
	text, _ := read(int(t), "syscall")
	fields := strings.Fields(text)
	if len(fields) <= len(args) {
		return 0, args, false
	}
	number, _ = strconv.ParseInt(fields[0], 10, 64)
	for i := range args {
		args[i], _ = strconv.ParseInt(fields[i+1], 0, 64)
	}
	return number, args, true
}

// readWait tells a read of the terminal from one of a socket, which sleeps in the same place.
func (t thread) readWait() wait {
	_, args, known := t.call()
	switch {
	case known && !t.isTerminal(int(args[0])):
		return asleep
	case !known && len(socketsOf(int(t))) > 0:
		return unseen
	default:
		return reading
	}
}

func (t thread) pollWait() wait {
	hasOld := runtime.GOARCH == "amd64"
	var polled []int
	number, args, known := t.call()
	switch {
	case !known:
	case number == unix.SYS_PPOLL, hasOld && number == oldPoll:
		polled, known = t.pollSet(args[0], args[1])
	case number == unix.SYS_PSELECT6, hasOld && number == oldSelect:
		polled, known = t.selectSet(args[1], args[0])
	default:
		known = false
	}
	switch {
	case !known:
		return hiddenPollWait(int(t))
	case slices.ContainsFunc(polled, t.isTerminal):
		return watching
	default:
		return elsewhere
	}
}

// pollSet returns the files that an array of struct pollfd waits to read.
func (t thread) pollSet(address, count int64) (files []int, known bool) {
	const entrySize = 8
	data, known := t.memory(address, min(count, mostPolled)*entrySize)
	for entry := range slices.Chunk(data, entrySize) {
		if binary.NativeEndian.Uint16(entry[4:])&unix.POLLIN != 0 {
			files = append(files, int(int32(binary.NativeEndian.Uint32(entry))))
		}
	}
	return files, known
}

// selectSet returns the files in an fd_set.
func (t thread) selectSet(address, count int64) (files []int, known bool) {
	data, known := t.memory(address, (min(count, mostPolled)+7)/8)
	for fd := range len(data) * 8 {
		if data[fd/8]>>(fd%8)&1 == 1 {
			files = append(files, fd)
		}
	}
	return files, known
}

func (t thread) memory(address, size int64) (data []byte, known bool) {
	if address == 0 || size <= 0 {
		return nil, true
	}
	file, err := os.Open(procPath(int(t), "mem"))
	if err != nil {
		return nil, false
	}
	defer file.Close()
	data = make([]byte, size)
	if _, err := file.ReadAt(data, address); err != nil {
		return nil, false
	}
	return data, true
}

func (t thread) isTerminal(fd int) bool { return isTerminal(openFile(int(t), strconv.Itoa(fd))) }

func isTerminal(path string) bool {
	return strings.HasPrefix(path, "/dev/tty") || path == "/dev/console" || strings.HasPrefix(path, "/dev/pts/") && path != "/dev/pts/ptmx"
}

// WatchesTerminal reports a process whose event loop waits for input from a terminal.
func WatchesTerminal(pid int) bool { return epollWait(pid) != elsewhere }

func epollWait(pid int) wait {
	found := elsewhere
	for _, fd := range names(pid, "fd") {
		if openFile(pid, fd) != "anon_inode:[eventpoll]" {
			continue
		}
		watches, _ := read(pid, "fdinfo/"+fd)
		for line := range strings.Lines(watches) {
			// A line is "tfd: 0 events: 19 data: ...".
			fields := strings.Fields(line)
			if len(fields) < 4 || fields[0] != "tfd:" {
				continue
			}
			events, _ := strconv.ParseUint(fields[3], 16, 32)
			switch {
			case events&unix.EPOLLIN == 0 || !isTerminal(openFile(pid, fields[1])):
			case events&unix.EPOLLET != 0:
				// Go adds every device that it opens, whether or not it is being read.
				found = unseen
			default:
				return watching
			}
		}
	}
	return found
}
