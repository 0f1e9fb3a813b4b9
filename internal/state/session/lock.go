package session

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const (
	// Exclusive locks last for one write. This bounds the wait for a process that was stopped while it had one.
	lockTimeout = 300 * time.Millisecond
	lockRetry   = time.Millisecond
)

type lockMode int

const (
	shared lockMode = iota
	exclusive
	exclusiveIfFree
)

var errLocked = errors.New("another process has the lock")

// lockFolder locks a folder until the result is closed, or the process dies.
func lockFolder(path string, mode lockMode) (lock *flock.Flock, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock = flock.New(path, flock.SetFlag(os.O_RDONLY))
	var taken bool
	switch mode {
	case shared:
		taken, err = lock.TryRLockContext(ctx, lockRetry)
	case exclusive:
		taken, err = lock.TryLockContext(ctx, lockRetry)
	case exclusiveIfFree:
		taken, err = lock.TryLock()
	}
	if !taken {
		return nil, cmp.Or(err, errLocked)
	}
	// The folder may have been removed between the opening and the locking.
	locked, _ := lock.Stat()
	if now, _ := os.Stat(path); !os.SameFile(locked, now) {
		_ = lock.Close()
		return nil, fs.ErrNotExist
	}
	return lock, nil
}

// guard keeps other processes from changing a folder's file between a read and a write.
// It is best effort: without the lock the caller goes on all the same.
func guard(folder string) (unlock func()) {
	lock, err := lockFolder(folder, exclusive)
	if err != nil {
		return func() {}
	}
	return func() { _ = lock.Close() }
}

// Hold marks a session as in use until release is called, so that Collect leaves it.
// It does nothing where the state folder cannot be written.
func (s *Store) Hold(session string) (release func()) {
	folder, err := s.folder(session)
	if err != nil {
		return func() {}
	}
	// Collect may remove the folder before it is locked.
	for range 5 {
		var lock *flock.Flock
		err = os.MkdirAll(folder, 0o700)
		if err == nil {
			lock, err = lockFolder(folder, shared)
		}
		if err == nil {
			return func() {
				_ = os.Chtimes(folder, time.Time{}, time.Now())
				_ = lock.Close()
			}
		}
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return func() {}
}

func isInUse(folder string) bool {
	lock, err := lockFolder(folder, exclusiveIfFree)
	if err == nil {
		_ = lock.Close()
	}
	return errors.Is(err, errLocked)
}
