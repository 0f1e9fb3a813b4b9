package session

import (
	"os"

	"golang.org/x/sys/unix"
)

// swapIn is a rename that spares ext4 the write to disk that it starts when one file replaces another.
// A power cut may then leave the file empty, so it is only for what the next command can write again.
func swapIn(temporary, path string) error {
	if unix.Renameat2(unix.AT_FDCWD, temporary, unix.AT_FDCWD, path, unix.RENAME_EXCHANGE) != nil {
		return os.Rename(temporary, path)
	}
	_ = os.Remove(temporary)
	return nil
}
