//go:build linux || darwin

package main

import (
	"runtime"
	"runtime/debug"
)

// postponeCollection lets the heap grow further before the first garbage collection, which most commands then never
// reach. After that one, the usual pace returns.
func postponeCollection() {
	const relaxed = 500
	usual := debug.SetGCPercent(relaxed)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
