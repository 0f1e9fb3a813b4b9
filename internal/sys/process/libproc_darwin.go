package process

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// These are from sys/proc_info.h, sys/proc.h and mach/thread_info.h.
const (
	byParent                 = 6    // PROC_PPID_ONLY
	listFiles                = 1    // PROC_PIDLISTFDS
	threadInfo               = 5    // PROC_PIDTHREADINFO
	listThreads              = 6    // PROC_PIDLISTTHREADS
	folderInfo               = 9    // PROC_PIDVNODEPATHINFO
	pathInfo                 = 2    // PROC_PIDFDVNODEPATHINFO
	socketInfo               = 3    // PROC_PIDFDSOCKETINFO
	socketFile               = 2    // PROX_FDTYPE_SOCKET
	queueFile                = 5    // PROX_FDTYPE_KQUEUE
	tcpSocket                = 2    // SOCKINFO_TCP
	tcpListening             = 1    // TSI_S_LISTEN
	polling                  = 0x40 // P_SELECT
	threadRunning            = 1    // TH_STATE_RUNNING
	threadWaiting            = 3    // TH_STATE_WAITING
	threadWithoutKernelStack = 1    // TH_FLAGS_SWAPPED
)

// library holds functions that fill a buffer, and return how many bytes they wrote.
type library struct {
	listPIDs func(kind, value uint32, buffer unsafe.Pointer, size int32) int32
	pidInfo  func(pid, flavor int32, arg uint64, buffer unsafe.Pointer, size int32) int32
	fileInfo func(pid, fd, flavor int32, buffer unsafe.Pointer, size int32) int32
}

// libproc is part of libSystem, which every process has loaded.
var libproc = sync.OnceValue(func() (l library) {
	purego.RegisterLibFunc(&l.listPIDs, purego.RTLD_DEFAULT, "proc_listpids")
	purego.RegisterLibFunc(&l.pidInfo, purego.RTLD_DEFAULT, "proc_pidinfo")
	purego.RegisterLibFunc(&l.fileInfo, purego.RTLD_DEFAULT, "proc_pidfdinfo")
	return l
})

// filled returns what a call wrote, and gives it more room for as long as it uses all that it has.
func filled(call func(buffer unsafe.Pointer, size int32) int32) []byte {
	// A call for one struct writes nothing into less room than that takes.
	const smallest, largest = 4096, 1 << 20
	for size := int32(smallest); ; size *= 4 {
		buffer := make([]byte, size)
		written := max(call(unsafe.Pointer(&buffer[0]), size), 0)
		if written < size || size >= largest {
			return buffer[:written]
		}
	}
}

func pidInfo(pid int, flavor int32, arg uint64) []byte {
	return filled(func(buffer unsafe.Pointer, size int32) int32 {
		return libproc().pidInfo(int32(pid), flavor, arg, buffer, size)
	})
}

func fileInfo(pid, fd int, flavor int32) []byte {
	return filled(func(buffer unsafe.Pointer, size int32) int32 {
		return libproc().fileInfo(int32(pid), int32(fd), flavor, buffer, size)
	})
}

func stringAt(data []byte, offset int) string {
	return unix.ByteSliceToString(data[min(offset, len(data)):])
}

// Cwd returns a process's working directory, or "".
func Cwd(pid int) string {
	// The offset of pvi_cdir.vip_path in a struct proc_vnodepathinfo.
	const path = 152
	return stringAt(pidInfo(pid, folderInfo, 0), path)
}

// Streams returns the files that are a process's standard input, output and error. A pipe or a socket is "".
func Streams(pid int) (files []string) {
	// The offset of pvip.vip_path in a struct vnode_fdinfowithpath.
	const path = 176
	for fd := range 3 {
		files = append(files, stringAt(fileInfo(pid, fd, pathInfo), path))
	}
	return files
}

func int32At(data []byte, offset int) int {
	if len(data) < offset+4 {
		return 0
	}
	return int(int32(binary.NativeEndian.Uint32(data[offset:])))
}

// Children returns the processes that a process has started, oldest first.
func Children(parent int) (children []int) {
	pids := filled(func(buffer unsafe.Pointer, size int32) int32 {
		return libproc().listPIDs(byParent, uint32(parent), buffer, size)
	})
	for entry := range slices.Chunk(pids, 4) {
		if child := int32At(entry, 0); child > 0 {
			children = append(children, child)
		}
	}
	return oldestFirst(children)
}

// oldestFirst goes by the clock, as ids start again after 99999, which on a busy Mac is every few hours.
func oldestFirst(pids []int) []int {
	if len(pids) < 2 {
		return pids
	}
	started := map[int]time.Time{}
	for _, pid := range pids {
		started[pid] = StartTime(pid)
	}
	slices.SortFunc(pids, func(a, b int) int { return cmp.Or(started[a].Compare(started[b]), a-b) })
	return pids
}

// thread is part of a struct proc_threadinfo. usage is its recent share of a processor, in thousandths.
type thread struct{ usage, state, flags int }

func threadsOf(pid int) (threads []thread) {
	for handle := range slices.Chunk(pidInfo(pid, listThreads, 0), 8) {
		if info := pidInfo(pid, threadInfo, binary.NativeEndian.Uint64(handle)); len(info) > 0 {
			threads = append(threads, thread{usage: int32At(info, 16), state: int32At(info, 24), flags: int32At(info, 28)})
		}
	}
	return threads
}

// IsComputing reports a process that is using the processor.
func IsComputing(pid int) bool {
	const tenth = 100
	usage := 0
	for _, t := range threadsOf(pid) {
		usage += t.usage
	}
	return usage >= tenth
}

func tracesOf(pid int) (traces, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return traces{}, false
	}
	threads := threadsOf(pid)
	found := traces{threads: len(threads), priority: int(info.Proc.P_priority), polls: info.Proc.P_flag&polling != 0}
	for _, t := range threads {
		found.running = found.running || t.state == threadRunning
		found.keepsStack = found.keepsStack || t.state == threadWaiting && t.flags&threadWithoutKernelStack == 0
	}
	return found, len(threads) > 0
}

// filesOf returns a process's open files of one type.
func filesOf(pid, fileType int) (files []int) {
	for entry := range slices.Chunk(pidInfo(pid, listFiles, 0), 8) {
		if int32At(entry, 4) == fileType {
			files = append(files, int32At(entry, 0))
		}
	}
	return files
}

func hasEventQueue(pid int) bool { return len(filesOf(pid, queueFile)) > 0 }

func socketsOf(pid int) (sockets []socket) {
	// The offsets of soi_kind, insi_lport and tcpsi_state in a struct socket_fdinfo.
	const kind, port, state = 256, 268, 344
	for _, fd := range filesOf(pid, socketFile) {
		info := fileInfo(pid, fd, socketInfo)
		if len(info) > state && int32At(info, kind) == tcpSocket {
			sockets = append(sockets, socket{port: int(binary.BigEndian.Uint16(info[port:])), listens: int32At(info, state) == tcpListening})
		}
	}
	return sockets
}
