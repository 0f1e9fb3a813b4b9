package soak

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/action-tui/action/internal/testrig"
)

// runtimeReports makes any Go program list its goroutines every second, and report each collection.
const runtimeReports = "GODEBUG=schedtrace=1000,scheddetail=1,gctrace=1"

// gauges say how far each measure may rise by chance. Every fault comes three times in a round, so a leak soon passes that.
var gauges = [...]struct {
	name  string
	slack int
}{{"MB resident", 8}, {"MB of live heap", 1}, {"goroutines", 1}, {"descriptors", 1}, {"children", 0}, {"processes in all", 2}}

type usage [len(gauges)]int

func (u usage) String() string {
	var parts []string
	for i, gauge := range gauges {
		parts = append(parts, fmt.Sprint(u[i], " ", gauge.name))
	}
	return strings.Join(parts, ", ")
}

func least(samples []usage) usage {
	low := samples[0]
	for _, sample := range samples {
		for i := range low {
			low[i] = min(low[i], sample[i])
		}
	}
	return low
}

// usage is the least of three seconds, which leaves out what a read holds for a moment.
func (c *cockpit) usage() usage {
	var samples []usage
	for range 15 {
		time.Sleep(200 * time.Millisecond)
		var kilobytes int
		_, resident, _ := strings.Cut(testrig.Contents(fmt.Sprintf("/proc/%d/status", c.pid)), "VmRSS:")
		descriptors, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", c.pid))
		if _, unread := fmt.Sscan(resident, &kilobytes); err != nil || unread != nil {
			c.t.Fatal("the cockpit has ended")
		}
		heap, goroutines := c.runtimeUsage()
		samples = append(samples, usage{kilobytes / 1024, heap, goroutines, len(descriptors), len(descendants(c.pid)), len(descendants(os.Getpid()))})
	}
	return least(samples)
}

func (c *cockpit) runtimeUsage() (heap, goroutines int) {
	log := testrig.Contents(c.log)
	reports := strings.Split(log, "SCHED ")
	collections := regexp.MustCompile(`->(\d+) MB,`).FindStringSubmatch(log[max(0, strings.LastIndex(log, "\ngc ")):])
	if len(reports) < 3 || collections == nil {
		return 1 << 20, 1 << 20
	}
	heap, _ = strconv.Atoi(collections[1])
	// The last report may be half written. Status 6 is a goroutine that has ended.
	whole := reports[len(reports)-2]
	return heap, len(regexp.MustCompile(`G\d+: status=`).FindAllString(whole, -1)) - len(regexp.MustCompile(`G\d+: status=6\(`).FindAllString(whole, -1))
}

// judgeGrowth compares the least of the last third with the least of the first. Rounds are of two kinds, and each third has both.
func judgeGrowth(t *testing.T, samples []usage) {
	third := max(2, len(samples)/3)
	early, late := least(samples[:third]), least(samples[len(samples)-third:])
	for i, gauge := range gauges {
		if early[i] == 1<<20 {
			t.Errorf("the runtime did not report its %s", gauge.name)
		} else if late[i] > early[i]+gauge.slack {
			t.Errorf("it grew from %d to %d %s", early[i], late[i], gauge.name)
		}
	}
}

// adoptOrphans keeps every daemon that the test starts among its descendants, to be counted and killed by id.
func adoptOrphans(t *testing.T) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		t.Fatal(err)
	}
}

// descendants also buries the orphans that have ended. Another process's zombies are counted.
func descendants(parent int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	for _, list := range lists {
		for field := range strings.FieldsSeq(testrig.Contents(list)) {
			pid, _ := strconv.Atoi(field)
			if buried, _ := syscall.Wait4(pid, nil, syscall.WNOHANG, nil); buried != pid {
				pids = append(append(pids, pid), descendants(pid)...)
			}
		}
	}
	return pids
}

func commandLine(pid int) string {
	return strings.ReplaceAll(testrig.Contents(fmt.Sprintf("/proc/%d/cmdline", pid)), "\x00", " ")
}
