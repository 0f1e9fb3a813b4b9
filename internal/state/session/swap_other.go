//go:build !linux

package session

import "os"

func swapIn(temporary, path string) error { return os.Rename(temporary, path) }
