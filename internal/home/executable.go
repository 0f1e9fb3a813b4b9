package home

import (
	"os/exec"

	"github.com/action-tui/action/surface"
)

// Executable finds action-tui on the PATH, for a program that embeds the engine and needs a child process.
func Executable() (string, error) {
	program, err := exec.LookPath("action-tui")
	if err != nil {
		return "", surface.Errorf(surface.ActionNotSupported, "this needs the program action-tui, which is not on the PATH").
			Suggest("Install it, or name it in the options.")
	}
	return program, nil
}
