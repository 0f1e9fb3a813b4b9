package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// replaceUnflushed swaps the two files, which leaves the old content in the draft. If a rename replaces a file,
// ext4 first sends the new one to the disk, and that takes several times as long as the rest of the write.
func replaceUnflushed(draft, path string) error {
	old, err := os.Lstat(path)
	if err == nil && old.Mode().IsRegular() && unix.Renameat2(unix.AT_FDCWD, draft, unix.AT_FDCWD, path, unix.RENAME_EXCHANGE) == nil {
		return nil
	}
	return os.Rename(draft, path)
}
