package axapi

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/action-tui/action/internal/desktop/mac"
)

type processes struct {
	info       func(pid, flavor int32, argument uint64, buffer unsafe.Pointer, size int32) int32
	path       func(pid int32, buffer *byte, size uint32) int32
	newFileURL func(allocator, path mac.Ref, style int64, isDirectory bool) mac.Ref
	copyPlist  func(bundle mac.Ref) mac.Ref
}

func (p *processes) bind(system, foundation *mac.Library) {
	system.Func(&p.info, "proc_pidinfo")
	system.Func(&p.path, "proc_pidpath")
	foundation.Func(&p.newFileURL, "CFURLCreateWithFileSystemPath")
	foundation.Func(&p.copyPlist, "CFBundleCopyInfoDictionaryInDirectory")
}

// bsdInfo is struct proc_bsdinfo.
type bsdInfo struct {
	_, status             uint32
	_                     [112]byte
	seconds, microseconds uint64
}

// Process is what the kernel says of a process. NSWorkspace is no use here: without a main run loop its answers never change.
type Process struct {
	// Instance differs for a later process with the same id. It is empty for one that is gone or another user's.
	Instance string
	Stopped  bool
}

// Process asks the kernel.
func (a *API) Process(pid int) Process {
	const flavorBSD, statusStopped = 3, 4
	var info bsdInfo
	size := int32(unsafe.Sizeof(info))
	if a.processes.info(int32(pid), flavorBSD, 0, unsafe.Pointer(&info), size) != size {
		return Process{}
	}
	return Process{Instance: fmt.Sprintf("%d.%d.%d", pid, info.seconds, info.microseconds), Stopped: info.status == statusStopped}
}

// Bundle returns the folder that a process runs from, such as /Applications/Warp.app, and its id. Both are empty for a bare program.
func (a *API) Bundle(pid int) (folder, id string) {
	const longestPath, posixStyle = 4096, 0
	buffer := make([]byte, longestPath)
	program := string(buffer[:max(a.processes.path(int32(pid), &buffer[0], longestPath), 0)])
	end := strings.LastIndex(program, "/Contents/MacOS/")
	if end < 0 {
		return "", ""
	}
	path := a.cf.NewString(program[:end])
	url := a.processes.newFileURL(0, path, posixStyle, true)
	defer a.cf.Release(path, url)
	if url != 0 {
		plist := a.processes.copyPlist(url)
		defer a.cf.Release(plist)
		id, _ = a.cf.String(a.cf.Lookup(plist, "CFBundleIdentifier"))
	}
	return program[:end], id
}
