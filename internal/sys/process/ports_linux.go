package process

import (
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// knownSockets holds the kernel's TCP tables by inode. They take milliseconds to read, and a socket in them keeps its
// port and its role. So they are read again only for a new socket.
var knownSockets struct {
	sync.Mutex
	byInode map[string]socket
}

func socketsOf(pid int) (sockets []socket) {
	inodes := tcpInodes(pid)
	knownSockets.Lock()
	defer knownSockets.Unlock()
	isFresh := false
	for _, inode := range inodes {
		if _, known := knownSockets.byInode[inode]; !known && !isFresh {
			four, _ := read(pid, "net/tcp")
			six, _ := read(pid, "net/tcp6")
			knownSockets.byInode = parseSockets(four + six)
			isFresh = true
		}
		sockets = append(sockets, knownSockets.byInode[inode])
	}
	return sockets
}

func tcpInodes(pid int) (inodes []string) {
	protocol := make([]byte, 32)
	for _, fd := range names(pid, "fd") {
		inode, isSocket := strings.CutPrefix(openFile(pid, fd), "socket:[")
		if !isSocket {
			continue
		}
		size, err := unix.Getxattr(procPath(pid, "fd/"+fd), "system.sockprotoname", protocol)
		if err == nil && strings.Contains(string(protocol[:size]), "TCP") {
			inodes = append(inodes, strings.TrimSuffix(inode, "]"))
		}
	}
	return inodes
}

func parseSockets(table string) map[string]socket {
	// The columns of /proc/net/tcp, and its code for TCP_LISTEN.
	const (
		address   = 1
		state     = 3
		inode     = 9
		listening = "0A"
	)
	sockets := map[string]socket{}
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) <= inode {
			continue
		}
		_, digits, _ := strings.Cut(fields[address], ":")
		if port, err := strconv.ParseUint(digits, 16, 16); err == nil {
			sockets[fields[inode]] = socket{port: int(port), listens: fields[state] == listening}
		}
	}
	return sockets
}
