//go:build !linux

package atomicfile

import "os"

func replaceUnflushed(draft, path string) error { return os.Rename(draft, path) }
