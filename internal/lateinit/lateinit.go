// Package lateinit postpones the initializers of the TypeScript and MCP libraries, which two commands use and
// every command would pay for: a quarter of `version`, and an eighth of a small page's snapshot.
//
// Go has no switch for this. The linker gives each package a record, and the runtime passes over a record that
// is marked as done. This package imports nothing and sorts before those libraries, so it marks theirs in time.
// Only the action-tui binary links it, and only under a Go release whose record is known.
package lateinit

import "unsafe"

// task is the head of runtime.initTask. The addresses of its functions follow it.
type task struct{ state, count uint32 }

const (
	waiting = 0
	done    = 2
)

var postponed []*task

func init() {
	for _, t := range tasks {
		if t.state == waiting {
			t.state, postponed = done, append(postponed, t)
		}
	}
}

// Finish runs what was postponed. Call it before anything uses those libraries, and from one goroutine.
func Finish() {
	for _, t := range postponed {
		for i := range uintptr(t.count) {
			// A func value points to the address of its code.
			slot := unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(*t)+i*unsafe.Sizeof(i))
			(*(*func())(unsafe.Pointer(&slot)))()
		}
	}
	postponed = nil
}
