package atspi

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"time"
)

// process is what /proc says about a pid. It is empty where there is no /proc.
type process struct {
	name    string
	stopped bool
	// started is in clock ticks since boot, and tells a reused pid apart.
	started int64
}

func inspect(pid int) process {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	open, shut := bytes.IndexByte(stat, '('), bytes.LastIndexByte(stat, ')')
	fields := strings.Fields(string(stat[shut+1:]))
	const stateField, startField = 0, 19
	if open < 0 || shut < open || len(fields) <= startField {
		return process{}
	}
	started, _ := strconv.ParseInt(fields[startField], 10, 64)
	return process{name: string(stat[open+1 : shut]), stopped: fields[stateField] == "T", started: started}
}

func instanceOf(pid int) string {
	return strconv.Itoa(pid) + "@" + strconv.FormatInt(inspect(pid).started, 10)
}

// mayYetJoin reports whether a process may still be joining the accessibility bus.
// Every toolkit that does so has loaded a D-Bus library before it shows a window.
func mayYetJoin(pid int) bool {
	if !inspect(pid).isYoung() {
		return false
	}
	mapped, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/maps")
	return err != nil || bytes.Contains(mapped, []byte("/libdbus-1")) || bytes.Contains(mapped, []byte("/libgio-2"))
}

func (p process) isYoung() bool {
	const ticksPerSecond, youth = 100, 5 * time.Second
	uptime, _ := os.ReadFile("/proc/uptime")
	first, _, _ := strings.Cut(string(uptime), " ")
	now, err := strconv.ParseFloat(first, 64)
	return err == nil && p.started > 0 && now-float64(p.started)/ticksPerSecond < youth.Seconds()
}
