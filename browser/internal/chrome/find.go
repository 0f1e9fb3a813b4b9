package chrome

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/action-tui/action/surface"
)

// find returns the program. Builds that load an extension from the command line come first.
func find() (string, error) {
	if chosen := os.Getenv("ACTION_BROWSER"); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", surface.Errorf(surface.InvalidArgs, "ACTION_BROWSER names %q, which is not a program", chosen).
				Suggest("Set it to the Chrome or Chromium executable, or unset it.")
		}
		return path, nil
	}
	candidates := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"}
	home, _ := os.UserHomeDir()
	for _, app := range []string{"Chromium", "Google Chrome for Testing", "Google Chrome"} {
		for _, folder := range []string{"/Applications", filepath.Join(home, "Applications")} {
			candidates = append(candidates, filepath.Join(folder, app+".app", "Contents", "MacOS", app))
		}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", surface.Errorf(surface.SurfaceNotFound, "neither Chrome nor Chromium is installed").
		Suggest("Install one, or set ACTION_BROWSER to its executable.")
}

// App returns the name of the browser that Action starts.
func App() string {
	program, _ := find()
	return appName(program)
}

func appName(program string) string {
	if strings.Contains(strings.ToLower(filepath.Base(program)), "chromium") {
		return "Chromium"
	}
	return "Chrome"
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
			Suggest("Install it again, or set ACTION_BROWSER to another."))
	}
	return surface.Finding{Name: e.Name(), Health: surface.Healthy, Detail: strings.TrimSpace(string(version)) + ", " + program}
}
