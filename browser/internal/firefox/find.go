package firefox

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/action-tui/action/surface"
)

func find() (string, error) {
	if chosen := os.Getenv("ACTION_FIREFOX"); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", surface.Errorf(surface.InvalidArgs, "ACTION_FIREFOX names %q, which is not a program", chosen).
				Suggest("Set it to the Firefox executable, or unset it.")
		}
		return path, nil
	}
	const inBundle = "Applications/Firefox.app/Contents/MacOS/firefox"
	home, _ := os.UserHomeDir()
	for _, candidate := range []string{"firefox", "firefox-esr", "/" + inBundle, filepath.Join("/", home, inBundle)} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", surface.Errorf(surface.SurfaceNotFound, "Firefox is not installed").Suggest("Install it, or set ACTION_FIREFOX to its executable.")
}

// Diagnose implements driver.Engine.
func (e Engine) Diagnose(ctx context.Context) surface.Finding {
	program, err := find()
	if err != nil {
		return surface.FindingOf(e.Name(), err)
	}
	version, err := exec.CommandContext(ctx, program, "--version").Output()
	if err != nil {
		return surface.FindingOf(e.Name(), surface.Errorf(surface.ActionFailed, "%s does not run: %v", program, err).
			Suggest("Install it again, or set ACTION_FIREFOX to another."))
	}
	return surface.Finding{Name: e.Name(), Health: surface.Healthy, Detail: strings.TrimSpace(string(version)) + ", " + program}
}
