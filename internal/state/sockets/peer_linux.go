package sockets

import "golang.org/x/sys/unix"

func peerOf(fd int) (uid, pid int) {
	credentials, err := unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return -1, 0
	}
	return int(credentials.Uid), int(credentials.Pid)
}
