//go:build !linux && !darwin

// Command action-tui only says, on this system, that it does not run here.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/action-tui/action/surface"
)

func main() {
	failure := surface.Errorf(surface.PlatformNotSupported, "Action runs on macOS and Linux, not on %s; nothing was done", runtime.GOOS).
		Suggest("On Windows, the Linux build can drive tmux panes inside WSL.")
	if slices.Contains(os.Args[1:], "--json") {
		_ = json.NewEncoder(os.Stdout).Encode(map[string]any{"version": 1, "ok": false, "command": "", "error": failure})
	} else {
		fmt.Fprintf(os.Stderr, "error: %v\n%s\n", failure, failure.Suggestion)
	}
	os.Exit(1)
}
