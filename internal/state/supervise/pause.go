package supervise

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Pause is the path of a file that exists while outside actions are paused. No process holds it, so it outlasts them all.
type Pause string

// PauseIn keeps the file out of the folder for sockets, which may be a temporary one.
func PauseIn(state string) Pause { return Pause(filepath.Join(state, "paused")) }

// Holds reports whether outside actions are paused.
func (p Pause) Holds() bool {
	_, err := os.Lstat(string(p))
	return err == nil
}

// Set begins the pause or lifts it, whoever began it.
func (p Pause) Set(on bool) error {
	if on {
		return errors.Join(os.MkdirAll(filepath.Dir(string(p)), 0o700), os.WriteFile(string(p), nil, 0o600))
	}
	if err := os.Remove(string(p)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
