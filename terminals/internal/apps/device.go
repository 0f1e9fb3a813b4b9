package apps

import (
	"golang.org/x/sys/unix"
)

// leaderOf returns the session leader of a terminal device, or zero. It tells a new terminal from an old one of the same name.
func leaderOf(device string) int {
	var stat unix.Stat_t
	if unix.Stat(device, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFCHR {
		return 0
	}
	return leaderOn(&stat)
}

// sizeOf returns zeros for a device that cannot be asked.
func sizeOf(device string) (cols, rows int) {
	fd, err := unix.Open(device, unix.O_RDONLY|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0, 0
	}
	defer unix.Close(fd)
	size, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ)
	if err != nil {
		return 0, 0
	}
	return int(size.Col), int(size.Row)
}
