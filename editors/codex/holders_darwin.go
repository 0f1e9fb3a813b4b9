package codex

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// holders tells whether each lock in a folder is held, without trying it. macOS does not say by whom.
func holders(folder string) func(lock string) (pid int, held bool) {
	return func(lock string) (int, bool) {
		file, err := os.OpenFile(filepath.Join(folder, lock), os.O_RDONLY|unix.O_NONBLOCK, 0)
		if err != nil {
			return 0, false
		}
		defer func() { _ = file.Close() }()
		query := unix.Flock_t{Type: unix.F_WRLCK}
		err = unix.FcntlFlock(file.Fd(), unix.F_GETLK, &query)
		return max(0, int(query.Pid)), err == nil && query.Type != unix.F_UNLCK
	}
}
