package apps

import (
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/action-tui/action/internal/sys/process"
)

// activePeriod is how long after its last output a terminal counts as active. Linux notes that only every 8 seconds.
const activePeriod = 9 * time.Second

const devicePattern = "/dev/pts/*"

func leaderOn(device *unix.Stat_t) int {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range slices.Backward(entries) {
		pid, _ := strconv.Atoi(entry.Name())
		if info, err := process.Find(pid); err == nil && info.Terminal == device.Rdev {
			return info.Session
		}
	}
	return 0
}
