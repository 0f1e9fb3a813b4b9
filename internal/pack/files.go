package pack

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/plain"
)

const (
	maxPackSize = 32 << 20
	maxFileSize = 1 << 20
	maxFiles    = 1000
)

// files are a pack's content, by path with slashes.
type files map[string][]byte

func isRecipe(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "recipes/") && slices.Contains([]string{".json", ".jsonc"}, path.Ext(name))
}

func isScript(name string) bool { return path.Ext(name) == ".ts" || path.Ext(name) == ".js" }

// isKept leaves out what Action would never read, since a pack is hashed whenever it is used.
func isKept(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	return strings.EqualFold(name, manifestFile) || isRecipe(name) || isScript(name) && !strings.HasSuffix(name, ".d.ts") ||
		(stem == "readme" || stem == "license") && !strings.Contains(name, "/")
}

// isIgnored reports what tools leave beside a pack's files.
func isIgnored(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "node_modules" || part == "__MACOSX"
	})
}

func (f files) hash() string {
	sum := sha256.New()
	for _, name := range recipe.Names(f) {
		fmt.Fprintf(sum, "%s\x00%d\x00", name, len(f[name]))
		sum.Write(f[name])
	}
	return fmt.Sprintf("sha256:%x", sum.Sum(nil))
}

// entry is a file of a folder, an archive or a commit, before it is read.
type entry struct {
	name    string
	size    uint64
	regular bool
	read    func() ([]byte, error)
}

// listing checks every entry before any is read.
type listing struct {
	count int
	size  uint64
	kept  []entry
}

func (l *listing) add(e entry) error {
	switch {
	case !fs.ValidPath(e.name) || plain.Line(e.name) != e.name:
		return invalid("the pack has a file named %.100q, which is not a plain path inside its folder", e.name)
	case isIgnored(e.name):
		return nil
	case !e.regular:
		return invalid("%s is a link or a special file, which a pack cannot hold", e.name).Suggest("Put the file itself in its place.")
	case e.size > maxPackSize-l.size:
		return invalid("the pack is larger than 32 MiB unpacked")
	case l.count == maxFiles:
		return invalid("the pack has more than 1,000 files")
	}
	l.count++
	l.size += e.size
	if !isKept(e.name) {
		return nil
	}
	l.kept = append(l.kept, e)
	if e.size > maxFileSize {
		return invalid("%s is larger than 1 MiB", e.name)
	}
	return nil
}

func (l *listing) read() (files, error) {
	content := make(files, len(l.kept))
	seen := make(map[string]bool, len(l.kept))
	for _, e := range l.kept {
		folded := strings.ToLower(e.name)
		if seen[folded] {
			// On a Mac's disk they would be one file.
			return nil, invalid("the pack has two files named %s", e.name)
		}
		data, err := e.read()
		if err != nil {
			return nil, invalid("cannot read %s: %v", e.name, err)
		}
		seen[folded] = true
		if folded == manifestFile {
			e.name = manifestFile
		}
		content[e.name] = data
	}
	return content, nil
}

// readPlain reads a file that was listed with this size. If a link or a pipe has taken its place since, it neither follows nor waits.
func readPlain(path string, size int64) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, size+1))
	if err == nil && int64(len(data)) != size {
		err = errors.New("it changed while it was read")
	}
	return data, err
}

func readFolder(folder string) (files, error) {
	var list listing
	if err := list.addFolder(folder, ""); err != nil {
		return nil, err
	}
	return list.read()
}

func (l *listing) addFolder(top, inside string) error {
	entries, err := os.ReadDir(top + "/" + inside)
	if err != nil {
		return invalid("%v", err)
	}
	for _, found := range entries {
		name := inside + found.Name()
		if isIgnored(found.Name()) {
			continue
		}
		info, err := found.Info()
		switch {
		case err != nil:
			return invalid("%v", err)
		case info.IsDir():
			err = l.addFolder(top, name+"/")
		default:
			err = l.add(entry{name, uint64(info.Size()), info.Mode().IsRegular(), func() ([]byte, error) { return readPlain(top+"/"+name, info.Size()) }})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeFolder fills a folder that is empty.
func (f files) writeFolder(folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, data := range f {
		if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		if err := root.WriteFile(name, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
