// Package atomicfile writes a file whole or not at all, by filling a draft beside it and then giving the draft its name.
// The file's folder must exist. The mode is set as given, whatever the umask.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// DraftPrefix starts the name of every draft. One is left behind only if its writer is killed.
const DraftPrefix = ".writing-"

// Write creates or replaces a file.
func Write(path string, data []byte, mode fs.FileMode) error {
	return write(path, mode, writing(data), os.Rename)
}

// WriteUnflushed is Write for a file that is of no use after a power cut. It does not wait for the disk.
func WriteUnflushed(path string, data []byte, mode fs.FileMode) error {
	return writeDraft(path, mode, writing(data), replaceUnflushed)
}

// WriteNew creates a file, and fails with fs.ErrExist if the name is taken.
func WriteNew(path string, data []byte, mode fs.FileMode) error {
	return write(path, mode, writing(data), os.Link)
}

// WriteFunc is Write for content that fill produces. The draft is owner-only until fill returns, and may be opened by its name.
func WriteFunc(path string, mode fs.FileMode, fill func(draft *os.File) error) error {
	return write(path, mode, fill, os.Rename)
}

func writing(data []byte) func(*os.File) error {
	return func(draft *os.File) error {
		_, err := draft.Write(data)
		return err
	}
}

func write(path string, mode fs.FileMode, fill func(*os.File) error, publish func(draft, path string) error) error {
	return writeDraft(path, mode, func(draft *os.File) error {
		if err := fill(draft); err != nil {
			return err
		}
		return flushIfReplacing(draft, path)
	}, publish)
}

func writeDraft(path string, mode fs.FileMode, fill func(*os.File) error, publish func(draft, path string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), DraftPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if err := fill(draft); err != nil {
		return err
	}
	if err := errors.Join(draft.Chmod(mode), draft.Close()); err != nil {
		return err
	}
	return publish(draft.Name(), path)
}

// flushIfReplacing keeps a power cut from costing both the old content and the new. A file that is new has none to lose.
func flushIfReplacing(draft *os.File, path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	// Not draft.Sync, which on macOS also waits for the drive to empty its whole cache.
	return syscall.Fsync(int(draft.Fd()))
}
