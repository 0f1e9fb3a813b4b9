//go:build darwin || macstandin

package app

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/ax"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// checkTimeout bounds one check, the start of its app included.
const checkTimeout = 20 * time.Second

// shareable are the doctor's findings that hold no path, title or text of the person's.
var shareable = []string{"frameworks", "desktop", "accessibility", "screen recording", "iTerm2", "Terminal", "Ghostty", "Warp"}

// trial is one run of the self-test. It acts only on windows that it opened itself.
type trial struct {
	*App
	desktop  *ax.Adapter
	findings []surface.Finding
	// folder holds the one file that Finder and TextEdit are shown.
	folder     string
	calculator surface.Surface
	// launched are the processes to end.
	launched []int
}

// selfTest tries on the real system what the tests can try only on a stand-in.
func (a *App) selfTest(ctx context.Context) ([]surface.Finding, error) {
	folder, err := os.MkdirTemp("", "action-self-test-")
	if err != nil {
		return nil, surface.Errorf(surface.Internal, "the self-test has nowhere to put its file: %v", err)
	}
	t := &trial{App: a, folder: folder}
	t.desktop, _, _ = openDesktop()
	defer t.tidy()
	if err := os.WriteFile(t.file(), nil, 0o600); err != nil {
		return nil, surface.AsError(err)
	}
	t.check(ctx, "system", describeSystem)
	asking, cancel := context.WithTimeout(ctx, 2*checkTimeout)
	defer cancel()
	t.findings = append(t.findings, slices.DeleteFunc(a.Engine.Diagnose(asking), func(f surface.Finding) bool { return !slices.Contains(shareable, f.Name) })...)
	if !slices.ContainsFunc(t.findings, func(f surface.Finding) bool { return f.Name == "accessibility" && f.Health == surface.Healthy }) {
		return append(t.findings, surface.Finding{Name: "apps", Health: surface.Broken, Detail: "not tried, as they need an unlocked desktop and accessibility"}), nil
	}
	t.cropTerminals(ctx)
	t.check(ctx, "tree", t.readFinder)
	t.check(ctx, "background click", t.pressCalculator)
	t.check(ctx, "background typing", t.typeIntoTextEdit)
	t.check(ctx, "capture", t.filmCalculator)
	t.check(ctx, "overlay", t.outlineCalculator)
	other := map[bool]string{true: "outside", false: "inside"}[os.Getenv("TMUX") != ""]
	return append(t.findings, surface.Finding{
		Name: "by hand", Health: surface.Absent, Detail: "one run cannot try the grants " + other + " tmux, or a locked screen",
		Fix: "Run this " + other + " tmux too. Then run `sleep 10; action-tui doctor` and lock the screen: it should say so.",
	}), nil
}

func (t *trial) check(ctx context.Context, name string, try func(context.Context) (string, error)) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	detail, err := try(ctx)
	finding := surface.Finding{Name: name, Health: surface.Healthy, Detail: detail}
	if err != nil {
		finding = surface.FindingOf(name, err)
		finding.Detail += " (" + string(surface.CodeOf(err)) + ")"
	}
	t.findings = append(t.findings, finding)
}

func describeSystem(ctx context.Context) (string, error) {
	release, _ := exec.CommandContext(ctx, "/usr/bin/sw_vers", "-productVersion").Output()
	return fmt.Sprintf("action-tui %s; macOS %s; %s/%s; in %s", version, cmp.Or(strings.TrimSpace(string(release)), "of no known version"),
		runtime.GOOS, runtime.GOARCH, cmp.Or(strings.TrimSpace(os.Getenv("TERM_PROGRAM")+" "+os.Getenv("TERM_PROGRAM_VERSION")), "an unknown terminal")), nil
}

// cropTerminals photographs one terminal of each kind, and keeps only the measurements.
func (t *trial) cropTerminals(ctx context.Context) {
	listing, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	surfaces := t.Engine.Surfaces(listing).Surfaces
	for _, scheme := range []string{"tmux", "iterm", "apple", "ghostty", "warp"} {
		own := slices.DeleteFunc(slices.Clone(surfaces), func(s surface.Surface) bool {
			return !strings.HasPrefix(s.ID, scheme+":") || scheme == "tmux" && !s.Visible
		})
		if len(own) > 0 {
			t.check(ctx, scheme+" crop", func(ctx context.Context) (string, error) { return t.cropAny(ctx, own) })
		}
	}
}

// cropAny passes over the tabs that are not in front.
func (t *trial) cropAny(ctx context.Context, terminals []surface.Surface) (_ string, err error) {
	for _, s := range terminals {
		var taken *engine.Capture
		taken, err = t.Engine.Capture(ctx, engine.CaptureRequest{Scope: engine.Scope{Surface: s.ID}})
		if err == nil {
			return measurements(taken), nil
		}
	}
	return "", err
}

func measurements(c *engine.Capture) string {
	return fmt.Sprintf("%dx%d at %d,%d, scale %g, from %s", c.Rect.W, c.Rect.H, c.Rect.X, c.Rect.Y, c.Scale, c.Basis)
}
