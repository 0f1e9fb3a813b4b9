package apps

import (
	"time"

	"golang.org/x/sys/unix"
)

// activePeriod is how long after its last output a terminal counts as active.
const activePeriod = 3 * time.Second

func leaderOn(device *unix.Stat_t) int {
	members, _ := unix.SysctlKinfoProcSlice("kern.proc.tty", int(device.Rdev))
	for _, member := range members {
		if leader, err := unix.Getsid(int(member.Proc.P_pid)); err == nil {
			return leader
		}
	}
	return 0
}
