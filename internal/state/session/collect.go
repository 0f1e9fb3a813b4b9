package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/surface"
)

const (
	// Exclusive locks last for a rename. This bounds the wait for a process that was stopped with one.
	lockPatience = 300 * time.Millisecond
	// A half-written file this old has lost its writer.
	abandonedAfter = time.Minute
	removingPrefix = ".removing-"
)

// Info is a session as it is now.
type Info struct {
	Manifest
	UsedAt  time.Time `json:"used_at"`
	Current bool      `json:"current"`
	// InUse means that a running process holds it.
	InUse bool `json:"in_use"`
	// Problem says why its manifest cannot be read.
	Problem string `json:"problem,omitempty"`
}

// lockFolder locks a folder until the result is closed, or the process dies.
func lockFolder(path string, how int, patience time.Duration) (*os.File, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		err = syscall.Flock(int(dir.Fd()), how|syscall.LOCK_NB)
		if !errors.Is(err, syscall.EWOULDBLOCK) || !time.Now().Before(deadline) {
			break
		}
	}
	if err == nil {
		// It may have been removed between the opening and the locking.
		locked, _ := dir.Stat()
		if now, _ := os.Stat(path); os.SameFile(locked, now) {
			return dir, nil
		}
		err = fs.ErrNotExist
	}
	_ = dir.Close()
	return nil, err
}

// Hold marks a session as in use until release is called, so that Collect leaves it.
// It does nothing where the state folder cannot be written.
func (s *Store) Hold(session string) (release func()) {
	folder, err := s.folder(session)
	for range 5 {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			break
		}
		var dir *os.File
		err = os.MkdirAll(folder, 0o700)
		if err != nil {
			continue
		}
		dir, err = lockFolder(folder, syscall.LOCK_SH, lockPatience)
		if err == nil {
			return func() {
				_ = os.Chtimes(folder, time.Time{}, time.Now())
				_ = dir.Close()
			}
		}
	}
	return func() {}
}

func isEmpty(folder string) bool {
	entries, _ := os.ReadDir(folder)
	return len(entries) == 0
}

func isInUse(folder string) bool {
	dir, err := lockFolder(folder, syscall.LOCK_EX, 0)
	if err == nil {
		_ = dir.Close()
	}
	return errors.Is(err, syscall.EWOULDBLOCK)
}

// List returns the sessions that have stored anything or are in use, the most recently used first.
func (s *Store) List() ([]Info, error) {
	all, err := s.all()
	return slices.DeleteFunc(all, func(info Info) bool { return !info.InUse && isEmpty(s.folderOf(info.ID)) }), err
}

func (s *Store) all() ([]Info, error) {
	entries, err := os.ReadDir(s.root())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, stateError(err)
	}
	current, _ := s.Resolve("")
	sessions := []Info{}
	for _, entry := range entries {
		id := strings.ReplaceAll(entry.Name(), "+", "")
		stat, err := entry.Info()
		if err != nil || !entry.IsDir() || !isPlainName(id) || filepath.Base(s.folderOf(id)) != entry.Name() {
			continue
		}
		info := Info{UsedAt: stat.ModTime().UTC(), Current: id == current, InUse: isInUse(s.folderOf(id))}
		info.Manifest, err = s.Manifest(id)
		if err != nil {
			info.Problem = surface.AsError(err).Message
		}
		sessions = append(sessions, info)
	}
	slices.SortFunc(sessions, func(a, b Info) int { return b.UsedAt.Compare(a.UsedAt) })
	return sessions, nil
}

// CheckExists refuses a session that List would not show, unless it is the default one, which needs no start.
func (s *Store) CheckExists(session string) error {
	folder := s.folderOf(session)
	if session == Default || !isEmpty(folder) || isInUse(folder) {
		return nil
	}
	return surface.Errorf(surface.InvalidArgs, "there is no session %q", session).Suggest("`action-tui session list` shows them.")
}

// Retention is how long a session is kept after its last use.
type Retention struct {
	Open, Ended time.Duration
}

func (r Retention) keeps(info Info) bool {
	if info.EndedAt.IsZero() {
		return time.Since(info.UsedAt) <= r.Open
	}
	return r.Ended > 0 && time.Since(info.UsedAt) <= r.Ended
}

// Collect removes the sessions that have outlived their retention, and returns them.
// It leaves the current one, those in use, and those of a newer format. A dry run removes nothing.
func (s *Store) Collect(retention Retention, dryRun bool) ([]Info, error) {
	if _, err := s.Resolve(""); err != nil {
		return nil, err
	}
	all, err := s.all()
	removed := []Info{}
	for _, info := range all {
		folder := s.folderOf(info.ID)
		empty := isEmpty(folder)
		if info.Current || info.InUse || !empty && retention.keeps(info) || holdsNewerFormat(folder) {
			continue
		}
		if !dryRun {
			gone, failure := s.discard(info)
			err = errors.Join(err, failure)
			if !gone {
				continue
			}
		}
		if !empty {
			removed = append(removed, info)
		}
	}
	if !dryRun {
		s.sweep()
	}
	return removed, stateError(err)
}

func holdsNewerFormat(folder string) bool {
	return slices.ContainsFunc([]string{manifestPath(folder), latestPath(folder)}, func(path string) bool {
		return surface.CodeOf(readFile(path, &versioned{})) == surface.InvalidArgs
	})
}

// discard moves a session out of the way in one step, unless it has been used since it was listed.
func (s *Store) discard(info Info) (gone bool, err error) {
	folder := s.folderOf(info.ID)
	dir, err := lockFolder(folder, syscall.LOCK_EX, 0)
	if err != nil {
		return false, nil
	}
	defer dir.Close()
	current, _ := s.Resolve("")
	if stat, err := dir.Stat(); err != nil || !stat.ModTime().Equal(info.UsedAt) || current == info.ID {
		return false, nil
	}
	err = os.Rename(folder, filepath.Join(s.root(), removingPrefix+randomID(8)))
	if err != nil {
		// A full disk may have no room even for a new name.
		err = os.RemoveAll(folder)
	}
	return err == nil, err
}

// sweep deletes discarded sessions, and the half-written files of killed processes.
func (s *Store) sweep() {
	_ = filepath.WalkDir(s.root(), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && strings.HasPrefix(entry.Name(), removingPrefix):
			_ = os.RemoveAll(path)
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), atomicfile.DraftPrefix):
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
				_ = os.Remove(path)
			}
		}
		return nil
	})
}
