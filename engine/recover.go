package engine

import "github.com/action-tui/action/surface"

// recovered turns a panic in an adapter's read into that channel's own failure.
// Reads run on the engine's goroutines, where a panic would end the process
// before a front end could restore the terminal.
func recovered[T any](read func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = surface.Errorf(surface.Internal, "an adapter crashed while reading: %v", cause).Suggest("This is a fault in Action; please report it.")
		}
	}()
	return read()
}
