package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/pack/recipe"
	"github.com/action-tui/action/internal/text/export"
)

// maxArchiveSize leaves room for the headers of a pack that is not compressed.
const maxArchiveSize = maxPackSize + 1<<20

// readZip unpacks into memory only.
func readZip(file string, size int64) (files, error) {
	if size > maxArchiveSize {
		return nil, invalid("%s is larger than a pack's 32 MiB", file)
	}
	archive, err := zip.OpenReader(file)
	if errors.Is(err, zip.ErrFormat) {
		return nil, invalid("%s is not a whole zip file", file).Suggest("Give a file that `pack export` wrote, a pack's folder, or a git URL.")
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, invalid("cannot read %s: %v", file, err)
	}
	defer archive.Close()
	var entries []entry
	for _, f := range archive.File {
		// Windows writes backslashes.
		name := strings.TrimPrefix(strings.ReplaceAll(f.Name, `\`, "/"), "./")
		if name != "" && !strings.HasSuffix(name, "/") && (!fs.ValidPath(name) || !isIgnored(name)) {
			entries = append(entries, entry{name, f.UncompressedSize64, f.Mode().IsRegular(), func() ([]byte, error) { return unpack(f) }})
		}
	}
	var list listing
	wrapper := topFolderOf(entries)
	for _, e := range entries {
		e.name = strings.TrimPrefix(e.name, wrapper)
		if err := list.add(e); err != nil {
			return nil, err
		}
	}
	return list.read()
}

// unpack fails on more bytes than the header declares, and on a wrong checksum.
func unpack(f *zip.File) ([]byte, error) {
	file, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// topFolderOf returns the one folder that holds everything, as when a folder was compressed whole.
func topFolderOf(entries []entry) string {
	if len(entries) == 0 {
		return ""
	}
	top, _, _ := strings.Cut(entries[0].name, "/")
	if !fs.ValidPath(top) || slices.ContainsFunc(entries, func(e entry) bool { return !strings.HasPrefix(e.name, top+"/") }) {
		return ""
	}
	return top + "/"
}

// zip gives the same bytes for the same content.
func (f files) zip() []byte {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range recipe.Names(f) {
		// Writing to memory does not fail.
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: export.ArchiveTime()})
		_, _ = file.Write(f[name])
	}
	_ = archive.Close()
	return buffer.Bytes()
}

// Export writes a zip file, or for any other name a new folder, and returns its path. Either appears whole or not at all.
// A dry run only checks the name.
func (p *Pack) Export(name string, dryRun bool) (string, error) {
	if strings.EqualFold(filepath.Ext(name), ".zip") {
		path, err := export.Pack.Path(name)
		if err != nil || dryRun {
			return path, err
		}
		return path, export.Pack.WriteData(path, p.files.zip())
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return "", export.CannotWrite(name, err)
	}
	if _, missing := os.Lstat(path); missing == nil {
		return "", invalid("%s exists, and was left alone", name).Suggest("Name a new folder, or a file that ends in .zip.")
	}
	if dryRun {
		return path, nil
	}
	if err := p.files.createFolder(path); err != nil {
		return "", export.CannotWrite(name, err)
	}
	return path, nil
}

func (f files) createFolder(folder string) error {
	staging, err := os.MkdirTemp(filepath.Dir(folder), ".pack-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := errors.Join(f.writeFolder(staging), os.Chmod(staging, 0o755)); err != nil {
		return err
	}
	return os.Rename(staging, folder)
}
