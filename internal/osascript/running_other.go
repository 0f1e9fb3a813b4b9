//go:build !darwin

package osascript

// running is false because Mac apps run only on a Mac.
func running(string) bool { return false }
