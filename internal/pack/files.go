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

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/plain"
)

const (
	largestPack = 32 << 20
	largestFile = 1 << 20
	mostFiles   = 1000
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

// isLitter reports what tools leave beside a pack's files.
func isLitter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || part == "node_modules" || part == "__MACOSX"
	})
}

func (f files) add(name string, data []byte) error {
	if strings.EqualFold(name, manifestFile) {
		name = manifestFile
	}
	for other := range f {
		// On a Mac's disk they would be one file.
		if strings.EqualFold(name, other) {
			return invalid("the pack has two files named %s", name)
		}
	}
	f[name] = data
	return nil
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
	open    func() (io.ReadCloser, error)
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
	case isLitter(e.name):
		return nil
	case !e.regular:
		return invalid("%s is a link or a special file, which a pack cannot hold", e.name).Suggest("Put the file itself in its place.")
	case e.size > largestPack-l.size:
		return invalid("the pack is larger than 32 MiB unpacked")
	case l.count == mostFiles:
		return invalid("the pack has more than 1,000 files")
	}
	if l.count, l.size = l.count+1, l.size+e.size; !isKept(e.name) {
		return nil
	}
	if l.kept = append(l.kept, e); e.size > largestFile {
		return invalid("%s is larger than 1 MiB", e.name)
	}
	return nil
}

func (l *listing) read() (files, error) {
	content := files{}
	for _, e := range l.kept {
		data := make([]byte, e.size)
		file, err := e.open()
		if err == nil {
			_, err = io.ReadFull(file, data)
			// An archive's checksum is compared at the end.
			if extra, end := io.CopyN(io.Discard, file, 1); err == nil && (extra > 0 || !errors.Is(end, io.EOF)) {
				err = errors.New("it is damaged, or changed while it was read")
			}
			_ = file.Close()
		}
		if err != nil {
			return nil, invalid("cannot read %s: %v", e.name, err)
		}
		if err := content.add(e.name, data); err != nil {
			return nil, err
		}
	}
	return content, nil
}

func readFolder(folder string) (files, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, invalid("%v", err)
	}
	defer root.Close()
	var list listing
	err = fs.WalkDir(root.FS(), ".", func(name string, found fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return invalid("cannot read %s: %v", folder, err)
		case found.IsDir() && name != "." && isLitter(name):
			return fs.SkipDir
		case found.IsDir():
			return nil
		}
		info, err := found.Info()
		if err != nil {
			return invalid("%v", err)
		}
		return list.add(entry{name, uint64(info.Size()), info.Mode().IsRegular(), func() (io.ReadCloser, error) { return root.Open(name) }})
	})
	if err != nil {
		return nil, err
	}
	return list.read()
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
