package module

import (
	"cmp"
	"io"
	"os"
	"slices"
	"syscall"

	"github.com/action-tui/action/internal/text/userfile"
	"github.com/action-tui/action/surface"
)

const (
	maxFileSize = 1 << 20
	maxNames    = 10_000
)

// file reads through os.Root, which follows no link and no ".." out of the folder.
func (h *host) file(method, folder, path string) (any, error) {
	top, granted := h.folders[folder]
	if !granted {
		return nil, surface.Errorf(surface.PolicyDenied, "the manifest names no folder %.40q", folder).Suggest(`Add it under "folders".`)
	}
	root, err := os.OpenRoot(top)
	if err != nil {
		return nil, surface.Errorf(surface.InvalidArgs, "cannot read the folder %q: %v", folder, err)
	}
	defer root.Close()
	// Opening a named pipe would otherwise wait for a writer.
	file, err := root.OpenFile(cmp.Or(path, "."), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if os.IsNotExist(err) {
		return nil, surface.Errorf(surface.InvalidArgs, "the folder %q has no %.200q", folder, path)
	} else if err != nil {
		return nil, surface.Errorf(surface.PolicyDenied, "cannot read in the folder %q: %.300v", folder, err)
	}
	defer file.Close()
	if method == "listFiles" {
		return names(file, path)
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, surface.Errorf(surface.InvalidArgs, "%q is not a file of at most 1 MiB", path)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err == nil {
		data, err = userfile.Decode(path, data)
	}
	return string(data), err
}

func names(folder *os.File, path string) ([]string, error) {
	entries, err := folder.ReadDir(maxNames + 1)
	if err != nil && err != io.EOF || len(entries) > maxNames {
		return nil, surface.Errorf(surface.InvalidArgs, "%q is not a folder of at most 10,000 names", path)
	}
	all := make([]string, len(entries))
	for i, entry := range entries {
		all[i] = entry.Name()
		if entry.IsDir() {
			all[i] += "/"
		}
	}
	slices.Sort(all)
	return all, nil
}
