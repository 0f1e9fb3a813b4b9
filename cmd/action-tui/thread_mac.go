//go:build darwin || macstandin

package main

import (
	"os"
	"runtime"

	"github.com/action-tui/action/internal/sys/mainthread"
)

// A goroutine can keep the main thread only if it asks during init.
func init() { runtime.LockOSThread() }

// onItsThread leaves the main thread to what needs it: all of the overlay, which is AppKit, or else the making of key events.
func onItsThread(program func() int) int {
	if len(os.Args) == 2 && os.Args[1] == "overlay" {
		return program()
	}
	return mainthread.Serve(program)
}
