package atspi

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/process"
)

// processInfo is empty for a process that has ended.
func processInfo(pid int) process.Info {
	info, _ := process.Find(pid)
	return info
}

func instanceOf(pid int) string {
	return strconv.Itoa(pid) + "@" + strconv.FormatInt(processInfo(pid).Started, 10)
}

// mayJoinBusLater reports whether a process may still be joining the accessibility bus.
// Every toolkit that does so has loaded a D-Bus library before it shows a window.
func mayJoinBusLater(pid int) bool {
	if !startedRecently(processInfo(pid)) {
		return false
	}
	mapped, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/maps")
	return err != nil || bytes.Contains(mapped, []byte("/libdbus-1")) || bytes.Contains(mapped, []byte("/libgio-2"))
}

func startedRecently(p process.Info) bool {
	const ticksPerSecond, recently = 100, 5 * time.Second
	uptime, _ := os.ReadFile("/proc/uptime")
	first, _, _ := strings.Cut(string(uptime), " ")
	now, err := strconv.ParseFloat(first, 64)
	return err == nil && p.Started > 0 && now-float64(p.Started)/ticksPerSecond < recently.Seconds()
}
