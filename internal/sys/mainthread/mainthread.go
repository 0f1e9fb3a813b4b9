// Package mainthread lends the process's first thread to the calls that macOS allows nowhere else.
package mainthread

import "sync/atomic"

var (
	calls   = make(chan func())
	serving atomic.Bool
)

// Serve runs the program on another goroutine, takes calls until that returns, and returns its exit code.
// Call it from main, and runtime.LockOSThread from an init function of that package.
func Serve(program func() int) int {
	serving.Store(true)
	exited := make(chan int)
	go func() { exited <- program() }()
	for {
		select {
		case call := <-calls:
			call()
		case code := <-exited:
			return code
		}
	}
}

// Do runs a call on the main thread, and waits for it. In a program that does not Serve, it runs on the caller's.
func Do(call func()) {
	if !serving.Load() {
		call()
		return
	}
	done := make(chan struct{})
	calls <- func() {
		defer close(done)
		call()
	}
	<-done
}
