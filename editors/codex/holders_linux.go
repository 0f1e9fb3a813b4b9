package codex

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// holders tells who has each lock in a folder, from the open files of Codex's processes.
// Trying a lock could make Codex's own attempt fail, and /proc/locks stalls every locker on the machine.
func holders(folder string) func(lock string) (pid int, held bool) {
	folder, _ = filepath.EvalSymlinks(folder)
	open := map[string]int{}
	processes, _ := os.ReadDir("/proc")
	for _, p := range processes {
		pid, err := strconv.Atoi(p.Name())
		if err != nil {
			continue
		}
		if program, _ := os.Readlink("/proc/" + p.Name() + "/exe"); !strings.HasPrefix(filepath.Base(program), name) {
			continue
		}
		files, _ := os.ReadDir("/proc/" + p.Name() + "/fd")
		for _, file := range files {
			path, _ := os.Readlink("/proc/" + p.Name() + "/fd/" + file.Name())
			open[path] = pid
		}
	}
	return func(lock string) (int, bool) {
		pid, held := open[filepath.Join(folder, lock)]
		return pid, held
	}
}
