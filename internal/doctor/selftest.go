//go:build darwin || macstandin

package doctor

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

	"github.com/action-tui/action/internal/desktop/mac/windowserver"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// checkTimeout bounds one check, the start of its app included.
const checkTimeout = 20 * time.Second

// shareable are the doctor's findings that hold no path, title or text of the person's.
var shareable = []string{"frameworks", "desktop", "accessibility", "screen recording", "iTerm2", "Terminal", "Ghostty", "Warp"}

// Mac is what the self-test needs of macOS, beside the engine through which it acts.
type Mac struct {
	// Desktop lists the apps' windows, and says which has the focus.
	Desktop interface {
		surface.Lister
		surface.FocusSensor
	}
	Windows *windowserver.Server
	// OpenProgram is the path of open(1).
	OpenProgram string
}

// selfTest is one run of the self-test. It acts only on windows that it opened itself.
type selfTest struct {
	*Doctor
	mac      Mac
	findings []surface.Finding
	// folder holds the one file that Finder and TextEdit are shown.
	folder     string
	calculator surface.Surface
	// launched are the processes to end afterwards.
	launched []int
}

// SelfTest tries on the real system what the tests can try only on a stand-in. It is for Doctor.TestSystem.
func (m Mac) SelfTest(ctx context.Context, d *Doctor) ([]surface.Finding, error) {
	folder, err := os.MkdirTemp("", "action-self-test-")
	if err != nil {
		return nil, surface.Errorf(surface.Internal, "the self-test has nowhere to put its file: %v", err)
	}
	t := &selfTest{Doctor: d, mac: m, folder: folder}
	defer t.cleanUp()
	if err := os.WriteFile(t.file(), nil, 0o600); err != nil {
		return nil, surface.AsError(err)
	}
	t.check(ctx, "system", t.describeSystem)
	if !t.checkPermissions(ctx) {
		return append(t.findings, surface.Finding{Name: "apps", Health: surface.Broken, Detail: "not tried, as they need an unlocked desktop and accessibility"}), nil
	}
	t.cropTerminals(ctx)
	t.check(ctx, "tree", t.readFinder)
	t.check(ctx, "background click", t.pressCalculator)
	t.check(ctx, "background typing", t.typeIntoTextEdit)
	t.check(ctx, "capture", t.filmCalculator)
	t.check(ctx, "overlay", t.outlineCalculator)
	return append(t.findings, manualChecks()), nil
}

// checkPermissions adds the shareable findings of the adapters, and reports whether accessibility works.
func (t *selfTest) checkPermissions(ctx context.Context) (accessible bool) {
	ctx, cancel := context.WithTimeout(ctx, 2*checkTimeout)
	defer cancel()
	for _, finding := range t.Engine.Diagnose(ctx) {
		if slices.Contains(shareable, finding.Name) {
			t.findings = append(t.findings, finding)
		}
		if finding.Name == "accessibility" && finding.Health == surface.Healthy {
			accessible = true
		}
	}
	return accessible
}

// manualChecks tells the person what one run cannot try.
func manualChecks() surface.Finding {
	other := "inside"
	if os.Getenv("TMUX") != "" {
		other = "outside"
	}
	return surface.Finding{
		Name: "by hand", Health: surface.Absent, Detail: "one run cannot try the grants " + other + " tmux, or a locked screen",
		Fix: "Run this " + other + " tmux too. Then run `sleep 10; action-tui doctor` and lock the screen: it should say so.",
	}
}

func (t *selfTest) check(ctx context.Context, name string, try func(context.Context) (string, error)) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	detail, err := try(ctx)
	finding := findingOf(name, detail, err)
	if err != nil {
		finding.Detail += " (" + string(surface.CodeOf(err)) + ")"
	}
	t.findings = append(t.findings, finding)
}

func (t *selfTest) describeSystem(ctx context.Context) (string, error) {
	output, _ := exec.CommandContext(ctx, "/usr/bin/sw_vers", "-productVersion").Output()
	release := cmp.Or(strings.TrimSpace(string(output)), "of no known version")
	terminal := cmp.Or(strings.TrimSpace(os.Getenv("TERM_PROGRAM")+" "+os.Getenv("TERM_PROGRAM_VERSION")), "an unknown terminal")
	return fmt.Sprintf("action-tui %s; macOS %s; %s/%s; in %s", t.Version, release, runtime.GOOS, runtime.GOARCH, terminal), nil
}

// cropTerminals photographs one terminal of each kind, and keeps only the measurements.
func (t *selfTest) cropTerminals(ctx context.Context) {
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

// cropAny measures the first terminal that can be photographed. A tab that is not in front cannot.
func (t *selfTest) cropAny(ctx context.Context, terminals []surface.Surface) (_ string, err error) {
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
