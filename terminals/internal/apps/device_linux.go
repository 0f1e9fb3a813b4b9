package apps

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// activeSpell is how long after its last output a terminal counts as active. Linux notes that only every 8 seconds.
const activeSpell = 9 * time.Second

func leaderOn(device *unix.Stat_t) int {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range slices.Backward(entries) {
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		// After the name come the state, parent, group, session and terminal.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) > 4 && string(fields[4]) == strconv.FormatUint(device.Rdev, 10) {
			leader, _ := strconv.Atoi(string(fields[3]))
			return leader
		}
	}
	return 0
}
