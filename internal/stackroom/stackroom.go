// Package stackroom grows the main goroutine's stack once, while it is still empty. Growing it later
// reads the tables of every function on it, which pages in some forty scattered parts of the binary.
// It imports nothing, so it is initialized before the packages that need the room.
package stackroom

func init() { grow(0) }

//go:noinline
func grow(at int) byte {
	var frame [20 << 10]byte
	return frame[at]
}
