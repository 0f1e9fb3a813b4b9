//go:build !darwin

package osascript

// processNamed finds none, because Mac apps run only on a Mac.
func processNamed(string) (pid int, err error) { return 0, nil }
