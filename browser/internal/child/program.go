package child

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/action-tui/action/surface"
)

// Program says where a browser may be installed.
type Program struct {
	// Name is for people, and Variable lets them name the executable.
	Name, Variable string
	// Commands are looked for on the PATH, and then Bundles in a Mac's two Applications folders.
	Commands, Bundles []string
}

// Find returns the executable.
func (p Program) Find() (string, error) {
	if chosen := os.Getenv(p.Variable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", surface.Errorf(surface.InvalidArgs, "%s names %q, which is not a program", p.Variable, chosen).
				Suggest("Set it to the %s executable, or unset it.", p.Name)
		}
		return path, nil
	}
	candidates := append([]string{}, p.Commands...)
	home, _ := os.UserHomeDir()
	for _, bundle := range p.Bundles {
		candidates = append(candidates, filepath.Join("/Applications", bundle), filepath.Join("/", home, "Applications", bundle))
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", surface.Errorf(surface.SurfaceNotFound, "%s is not installed", p.Name).Suggest("Install it, or set %s to its executable.", p.Variable)
}

// Diagnose asks the program for its version.
func (p Program) Diagnose(ctx context.Context, engine string) surface.Finding {
	path, err := p.Find()
	if err != nil {
		return surface.FindingOf(engine, err)
	}
	version, err := exec.CommandContext(ctx, path, "--version").Output()
	if err != nil {
		return surface.FindingOf(engine, surface.Errorf(surface.ActionFailed, "%s does not run: %v", path, err).
			Suggest("Install it again, or set %s to another.", p.Variable))
	}
	return surface.Finding{Name: engine, Health: surface.Healthy, Detail: strings.TrimSpace(string(version)) + ", " + path}
}
