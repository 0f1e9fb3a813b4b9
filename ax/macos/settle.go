package macos

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"syscall"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/mac/windowserver"
	"github.com/action-tui/action/surface"
)

// Settle has nothing to wait for: an app answers an action when it has done it.
func (b *backend) Settle(_ context.Context, root *platform.Element) bool {
	w := nodeOf(root).window
	drawn, _ := b.screen.OnScreen()
	return slices.ContainsFunc(drawn, func(d windowserver.Window) bool { return d.PID == w.PID && !slices.Contains(w.onScreen, d.ID) })
}

// TryLock locks a file of the app's own, which the kernel frees however the process ends.
func (b *backend) TryLock(_ context.Context, pid int) (func(), error) {
	const readable = 0o444
	path := b.inputLock + "." + strconv.Itoa(pid)
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, readable)
	if err != nil {
		return nil, lockFailure(err)
	}
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == nil && isAt(file, path) {
		return func() {
			_ = os.Remove(path)
			_ = file.Close()
		}, nil
	}
	_ = file.Close()
	if err != nil && !errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, lockFailure(err)
	}
	return nil, nil
}

// isAt is false for a file that its last holder removed while this process was opening it.
func isAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Lstat(path)
	return err == nil && os.SameFile(opened, named)
}

func lockFailure(err error) error {
	return surface.Errorf(surface.PermDenied, "the lock on the app cannot be taken: %v", err).Suggest("Remove that file.")
}
