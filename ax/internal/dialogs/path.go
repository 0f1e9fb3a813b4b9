package dialogs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/surface"
)

// Target is a path to choose, and what is there now.
type Target struct {
	// Path is absolute and clean.
	Path string
	// info is nil where nothing exists. For a broken link it is the link's.
	info fs.FileInfo
}

func (t Target) isFolder() bool { return t.info != nil && t.info.IsDir() }

// Resolve reads a path as a shell would: from the working folder, with ~ for home.
func Resolve(text string) (Target, error) {
	if text == "" || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return Target{}, surface.Errorf(surface.InvalidArgs, "choose needs a path in UTF-8, with no control character in it")
	}
	path, err := absolute(text)
	if err != nil {
		return Target{}, surface.Errorf(surface.InvalidArgs, "cannot tell where %q is: %v", text, err)
	}
	target := Target{Path: path}
	target.info, err = os.Stat(path)
	if err != nil {
		target.info, err = os.Lstat(path)
	}
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return Target{}, surface.Errorf(surface.InvalidArgs, "cannot use %q: %v", path, errors.Unwrap(err))
	case strings.HasSuffix(text, "/") && !target.isFolder():
		return Target{}, surface.Errorf(surface.InvalidArgs, "there is no folder %q", path)
	}
	return target, nil
}

func absolute(path string) (string, error) {
	var start string
	var err error
	switch {
	case path == "~" || strings.HasPrefix(path, "~/"):
		start, err = os.UserHomeDir()
		path = path[1:]
	case !filepath.IsAbs(path):
		start, err = os.Getwd()
	}
	if err != nil {
		return "", err
	}
	path = start + "/" + path + "/"
	// Cleaning "link/.." as text would name another folder than the system does.
	if up := strings.LastIndex(path, "/../"); up >= 0 {
		end := up + len("/..")
		start, err = filepath.EvalSymlinks(path[:end])
		if err != nil {
			return "", err
		}
		path = start + path[end:]
	}
	return filepath.Clean(path), nil
}

// samePath allows for linked folders, and for the other spellings that a Mac's disk accepts.
func samePath(a, b string) bool {
	switch {
	case a == "" || b == "":
		return false
	case a == b:
		return true
	}
	return surface.FoldText(filepath.Base(a)) == surface.FoldText(filepath.Base(b)) &&
		sameFile(os.Stat, filepath.Dir(a), filepath.Dir(b)) && sameFile(os.Lstat, a, b)
}

func sameFolder(a, b string) bool { return a != "" && sameFile(os.Stat, a, b) }

func sameFile(stat func(string) (fs.FileInfo, error), a, b string) bool {
	infoA, errA := stat(a)
	infoB, errB := stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func isAncestor(folder, path string) bool {
	return folder != "" && strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}

func existingFolder(path string) string {
	if info, err := os.Stat(path); err != nil || !info.IsDir() || !filepath.IsAbs(path) {
		return ""
	}
	return filepath.Clean(path)
}

// matchFilter matches a file against the patterns in a filter's name, such as "Text (*.txt)". A name without any leaves it unknown.
func matchFilter(filter, path string) (passes, known bool) {
	if slices.Contains([]string{"", "all", "all files"}, surface.FoldName(filter)) {
		return true, true
	}
	name := strings.ToLower(filepath.Base(path))
	for _, word := range strings.FieldsFunc(strings.ToLower(filter), func(r rune) bool { return strings.ContainsRune(" (),;", r) }) {
		if strings.Contains(word, "*") {
			if matched, _ := filepath.Match(word, name); matched {
				return true, true
			}
			known = true
		}
	}
	return false, known
}
