package supervise

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/action-tui/action/internal/sockets"
)

// A pause is a locked file beside the sockets. It holds while its cockpit is
// frozen, ends when that dies, and is checked without waiting for anyone.
const pausePrefix = "paused-"

func holdPause(folder sockets.Folder, name string) (release func(), err error) {
	file, err := os.CreateTemp(string(folder), ".pausing-*")
	if err != nil {
		return nil, err
	}
	// It gets its name only once it is locked, or it could be swept away.
	path := filepath.Join(string(folder), pausePrefix+name)
	if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()), file.Close())
	}
	return func() { _, _ = os.Remove(path), file.Close() }, nil
}

// Paused reports whether the person has paused outside actions in any cockpit.
func (l *Link) Paused() bool {
	entries, _ := os.ReadDir(string(l.folder))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), pausePrefix) && isHeld(filepath.Join(string(l.folder), entry.Name())) {
			return true
		}
	}
	return false
}

// isHeld sweeps away the pause of a cockpit that has died.
func isHeld(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return !errors.Is(err, os.ErrNotExist)
	}
	defer file.Close()
	if syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) != nil {
		return true
	}
	_ = os.Remove(path)
	return false
}
