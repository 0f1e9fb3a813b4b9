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
