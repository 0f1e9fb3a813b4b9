// Package home knows where Action keeps its files.
package home

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/action-tui/action/surface"
)

const name = "action-tui"

// Folders are made by whoever first writes to them, for the owner only.
type Folders struct {
	Config string
	State  string
}

// Find returns the folders under root, or under $ACTION_HOME, or else the platform's usual ones.
func Find(root string) (Folders, error) {
	root = cmp.Or(root, os.Getenv("ACTION_HOME"))
	if root != "" {
		root, err := filepath.Abs(root)
		return Folders{Config: root, State: filepath.Join(root, "state")}, err
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return Folders{}, surface.Errorf(surface.InvalidArgs, "there is no home folder to keep state in").Suggest("Set HOME or ACTION_HOME.")
	}
	state := filepath.Join(user, ".local", "state")
	if runtime.GOOS == "darwin" {
		state = filepath.Join(user, "Library", "Application Support")
	}
	return Folders{
		// Terminal programs keep their settings in ~/.config on a Mac too.
		Config: filepath.Join(xdg("XDG_CONFIG_HOME", filepath.Join(user, ".config")), name),
		State:  filepath.Join(xdg("XDG_STATE_HOME", state), name),
	}, nil
}

func xdg(variable, otherwise string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return dir
	}
	return otherwise
}

// GuardState refuses a state folder of another user's, who could read it and plant packs in it,
// and closes one's own to others. A folder that cannot be looked at stops only what needs it.
func (f Folders) GuardState() error {
	if info, err := os.Stat(f.State); err == nil && info.IsDir() {
		if int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
			return surface.Errorf(surface.PermDenied, "the state folder %s belongs to another user", f.State).
				Suggest("Run Action as that user, or point ACTION_HOME at a folder of your own.")
		}
		if info.Mode().Perm()&0o077 != 0 {
			_ = os.Chmod(f.State, info.Mode()&^0o077)
		}
	}
	return nil
}

// ConfigFile returns the path of the settings file.
func (f Folders) ConfigFile() string { return filepath.Join(f.Config, "config.toml") }

// Recipes returns the folder of the user's own recipes.
func (f Folders) Recipes() string { return filepath.Join(f.Config, "recipes") }
