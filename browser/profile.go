package browser

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/host"
	"github.com/action-tui/action/surface"
)

// These two profiles are made when they are first used.
const (
	defaultProfile  = "default"
	headlessProfile = "headless"
)

// profile checks a name and says where it is kept. Names have no case, as on a Mac's disk.
func (a *adapter) profile(engineName, name string) (Profile, error) {
	engine, err := engineNamed(engineName)
	if err != nil {
		return Profile{}, err
	}
	name = strings.ToLower(cmp.Or(name, defaultProfile))
	if len(name) > 40 || name[0] == '-' || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return Profile{}, surface.Errorf(surface.InvalidArgs, "%.60q cannot be the name of a profile", name).
			Suggest("Use up to 40 letters, digits, dashes and underscores.")
	}
	if name == attachedProfile {
		return Profile{}, surface.Errorf(surface.InvalidArgs, "%q stands for your own browser, and not for a profile of Action's", name).Suggest("Use another name.")
	}
	return Profile{Name: name, Engine: engine.Name(), Path: filepath.Join(a.options.ProfileFolder, engine.Name(), name)}, nil
}

func keyOf(p Profile) string {
	if p.Name == defaultProfile {
		return p.Engine
	}
	return p.Engine + "." + p.Name
}

// mustExist refuses a profile that was never created, so that a typing error does not open a page signed out.
func mustExist(p Profile) error {
	if _, err := os.Stat(p.Path); err == nil || p.Name == defaultProfile || p.Name == headlessProfile {
		return nil
	}
	return surface.Errorf(surface.InvalidArgs, "%s has no profile %q", p.Engine, p.Name).
		Suggest("`action-tui browser profile create %s --engine %s` makes it.", p.Name, p.Engine)
}

// isInProfile reports whether a file is in the profile, by whatever links it is named.
func isInProfile(p Profile, path string) bool {
	folder, err := filepath.EvalSymlinks(p.Path)
	path, _ = filepath.EvalSymlinks(path)
	return err == nil && strings.HasPrefix(path, folder+"/")
}

// holdProfile locks a profile that no browser is using, until the file is closed.
func holdProfile(p Profile) (*os.File, error) {
	lock, err := host.LockProfile(p.Path)
	if lock == nil && err == nil {
		err = surface.Refusef("profile", "the profile %q is open", p.Name).Suggest("Close its tabs and windows first.")
	}
	return lock, err
}

// Profiles lists the profiles of every engine.
func (a *adapter) Profiles(ctx context.Context) []Profile {
	profiles := []Profile{}
	for _, engine := range engines() {
		entries, _ := os.ReadDir(filepath.Join(a.options.ProfileFolder, engine.Name()))
		for _, entry := range entries {
			if profile, err := a.profile(engine.Name(), entry.Name()); err == nil && entry.IsDir() {
				_, err = host.At(a.folder, keyOf(profile)).Tabs(ctx)
				profile.Open = err == nil
				profiles = append(profiles, profile)
			}
		}
	}
	return profiles
}

// CreateProfile makes an empty profile, and leaves one that exists as it is.
func (a *adapter) CreateProfile(engine, name string) (Profile, error) {
	profile, err := a.profile(engine, name)
	if err != nil {
		return profile, err
	}
	lock, err := host.LockProfile(profile.Path)
	profile.Open = lock == nil
	if lock != nil {
		_ = lock.Close()
	}
	return profile, err
}

// RemoveProfile deletes a profile that is not open, with its cookies.
func (a *adapter) RemoveProfile(engine, name string) (Profile, error) {
	profile, err := a.profile(engine, name)
	if err == nil {
		err = mustExist(profile)
	}
	if err != nil {
		return profile, err
	}
	lock, err := holdProfile(profile)
	if err != nil {
		return profile, err
	}
	defer func() { _ = lock.Close() }()
	if err := os.RemoveAll(profile.Path); err != nil {
		return profile, surface.Errorf(surface.PermDenied, "cannot remove the profile: %v", err).After(surface.Uncertain)
	}
	return profile, nil
}

// LaunchProfile shows a profile in an ordinary window, for the person to sign in. That takes the focus.
// Action does not see the window's pages, and can use the profile again once the browser has quit.
func (a *adapter) LaunchProfile(engineName, name, url string) (Profile, error) {
	profile, err := a.profile(engineName, name)
	if err != nil {
		return profile, err
	}
	engine, _ := engineNamed(profile.Engine)
	launcher, ok := engine.(driver.SignInEngine)
	switch {
	case !ok:
		return profile, driver.Unsupported(profile.Engine, "be launched on a profile of Action's")
	case !hasDisplay():
		return profile, surface.Errorf(surface.PlatformNotSupported, "there is no display to sign in on").
			Suggest("Run it on a desktop, or use `action-tui browser cookies import`.")
	}
	url, err = address(cmp.Or(url, "about:blank"))
	err = cmp.Or(err, mustExist(profile))
	if err != nil {
		return profile, err
	}
	return profile, a.signIn(launcher, profile, url)
}

func (a *adapter) signIn(launcher driver.SignInEngine, profile Profile, url string) error {
	launch, err := a.launchOf(profile)
	if err != nil {
		return err
	}
	lock, err := holdProfile(profile)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	command, err := launcher.SignIn(launch, url)
	if err != nil {
		return err
	}
	// The browser inherits the lock, and so holds the profile for as long as it runs.
	command.ExtraFiles = []*os.File{lock}
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return surface.Errorf(surface.ActionFailed, "cannot start the browser: %v", err)
	}
	go func() { _ = command.Wait() }()
	_, _ = lock.WriteAt([]byte(host.SigningIn), 0)
	return nil
}
