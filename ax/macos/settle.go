package macos

import (
	"context"
	"os"
	"slices"
	"strconv"
	"syscall"

	"github.com/gofrs/flock"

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

// TryLock locks a file for the app, which the kernel frees however the process ends.
func (b *backend) TryLock(_ context.Context, pid int) (func(), error) {
	const readable = 0o444
	path := b.inputLock + "." + strconv.Itoa(pid)
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY|os.O_CREATE|syscall.O_NOFOLLOW|syscall.O_NONBLOCK), flock.SetPermissions(readable))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, surface.Errorf(surface.PermDenied, "the lock on the app cannot be taken: %v", err).Suggest("Remove that file.")
	}
	if !locked || wasRemoved(lock) {
		_ = lock.Unlock()
		return nil, nil
	}
	return func() {
		_ = os.Remove(path)
		_ = lock.Unlock()
	}, nil
}

// wasRemoved reports a file that its last holder removed while this process was opening it. A lock on that excludes nobody.
func wasRemoved(lock *flock.Flock) bool {
	opened, openedErr := lock.Stat()
	named, namedErr := os.Lstat(lock.Path())
	return openedErr != nil || namedErr != nil || !os.SameFile(opened, named)
}
