// Package export writes the files that people name. It replaces only an empty file, or an earlier export of the same kind.
package export

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/action-tui/action/internal/sys/atomicfile"
	"github.com/action-tui/action/surface"
)

// maxLinks is how many symbolic links in a row Linux follows.
const maxLinks = 40

// Path returns the absolute path that an export under this name would take, or says what is in the way.
// A link is followed, and so stays a link.
func (k Kind) Path(name string) (string, error) {
	if name == "" || name == "-" {
		return "", surface.Errorf(surface.InvalidArgs, "there is no file to write").Suggest("Name one with -o, such as -o %s.", k.traits().example)
	}
	if os.IsPathSeparator(name[len(name)-1]) {
		return "", k.notPlain(name)
	}
	if err := k.checkReplaceable(name); err != nil {
		return "", err
	}
	path, err := destination(name)
	if err != nil {
		return "", CannotWrite(name, err)
	}
	return path, nil
}

// destination follows links also to a file that does not exist yet.
func destination(path string) (string, error) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		target, err := os.Readlink(path)
		if err != nil {
			return absolute(folder, resolved, name)
		}
		path = target
		if !filepath.IsAbs(target) {
			path = resolved + "/" + target
		}
	}
	return "", syscall.ELOOP
}

// absolute keeps the folder as it was spelt, unless a ".." after a link would then lead elsewhere.
func absolute(folder, resolved, name string) (string, error) {
	spelt, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	meant, _ := os.Stat(resolved)
	reached, _ := os.Stat(spelt)
	if os.SameFile(meant, reached) {
		return filepath.Join(spelt, name), nil
	}
	if !filepath.IsAbs(resolved) {
		here, err := syscall.Getwd()
		return filepath.Join(here, resolved, name), err
	}
	return filepath.Join(resolved, name), nil
}

func (k Kind) notPlain(name string) error {
	return surface.Errorf(surface.InvalidArgs, "%s is not a plain file, and was left alone", name).Suggest("Name a file with -o, such as -o %s.", k.traits().example)
}

func (k Kind) checkReplaceable(name string) error {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return CannotWrite(name, err)
	case !info.Mode().IsRegular():
		return k.notPlain(name)
	case info.Size() == 0:
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return CannotWrite(name, err)
	}
	defer file.Close()
	if k.traits().recognises(content{file, info.Size()}) {
		return nil
	}
	if isOwnStream(name) {
		// A name such as /dev/stdout may lead to a file, but the advice to remove it would be wrong.
		return k.notPlain(name)
	}
	return surface.Errorf(surface.InvalidArgs, "%s is not %s that Action wrote, and was left alone", name, k.traits().noun).
		Suggest("Name another file, or remove this one first.")
}

// Write makes the file at a path that Path gave, whole or not at all. The function fills a draft, which it may also open by its name.
func (k Kind) Write(path string, write func(draft *os.File) error) error {
	var refusal error
	err := atomicfile.WriteFunc(path, k.traits().mode, func(draft *os.File) error {
		if err := write(draft); err != nil {
			return err
		}
		if err := k.traits().seal(draft); err != nil {
			return err
		}
		// A recording takes minutes, in which someone may have put a file there.
		refusal = k.checkReplaceable(path)
		return refusal
	})
	if err != nil && refusal == nil {
		return CannotWrite(path, err)
	}
	return refusal
}

// WriteData is Write for what is already in memory.
func (k Kind) WriteData(path string, data []byte) error {
	return k.Write(path, func(draft *os.File) error {
		_, err := draft.Write(data)
		return err
	})
}

// CheckTrace refuses a file that events would spoil. A pipe, a device and the caller's own output take them at any time.
func CheckTrace(name string) error {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || isOwnStream(name) {
		// If it cannot be used, opening it will say why.
		return nil
	}
	return trace.checkReplaceable(name)
}

func isOwnStream(name string) bool {
	folder := filepath.Dir(name)
	return name == "/dev/stdout" || name == "/dev/stderr" || folder == "/dev/fd" || folder == "/proc/self/fd"
}

// CannotWrite explains a failure of the file system.
func CannotWrite(path string, err error) error {
	code := surface.InvalidArgs
	if errors.Is(err, fs.ErrPermission) {
		code = surface.PermDenied
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return surface.Errorf(code, "cannot write %s: %v; nothing was changed", path, err).Suggest("Name a file in a folder that you can write to.")
}
