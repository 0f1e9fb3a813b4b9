package apps

import (
	"time"

	"golang.org/x/sys/unix"
)

// activePeriod is how long after its last output a terminal counts as active.
const activePeriod = 3 * time.Second

// devicePattern leaves out the old ttys0 to ttysf, which always exist.
const devicePattern = "/dev/ttys[0-9][0-9][0-9]"

func leaderOn(device *unix.Stat_t) int {
	members, _ := unix.SysctlKinfoProcSlice("kern.proc.tty", int(device.Rdev))
	for _, member := range members {
		if leader, err := unix.Getsid(int(member.Proc.P_pid)); err == nil {
			return leader
		}
	}
	return 0
}
