package macos

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/action-tui/action/internal/desktop/mac"
	"github.com/action-tui/action/surface"
)

// Diagnose gives only counts and sizes, so that its findings can be shared.
func (b *backend) Diagnose(ctx context.Context) []surface.Finding {
	api, err := b.load()
	err = cmp.Or(err, b.screen.Load())
	if err != nil {
		return []surface.Finding{surface.FindingOf("frameworks", err)}
	}
	frameworks := healthy("frameworks", "every library and symbol loads")
	if lacks := api.Lacks(); len(lacks) > 0 {
		frameworks.Detail = "loaded, but for " + strings.Join(lacks, " and ") + "; identical windows or elements may be refused"
	}
	if err := b.screen.Unlocked(); err != nil {
		desktop := surface.FindingOf("desktop", err)
		desktop.Health = surface.Absent
		return []surface.Finding{frameworks, desktop}
	}
	findings := []surface.Finding{frameworks, b.diagnoseDisplays()}
	if api.Trusted() {
		findings = append(findings, b.diagnoseTrees(ctx))
	} else {
		findings = append(findings, surface.FindingOf("accessibility", mac.Denied("Accessibility")))
	}
	capture := healthy("screen recording", "granted")
	if err := b.screen.MayCapture(); err != nil {
		// Only pictures need it.
		capture = surface.FindingOf(capture.Name, err)
		capture.Health = surface.Absent
	}
	return append(findings, capture)
}

func healthy(name, detail string) surface.Finding {
	return surface.Finding{Name: name, Health: surface.Healthy, Detail: detail}
}

func (b *backend) diagnoseDisplays() surface.Finding {
	displays, err := b.screen.Displays()
	if err != nil {
		return surface.FindingOf("desktop", err)
	}
	detail := "unlocked"
	for _, d := range displays {
		detail += fmt.Sprintf("; %dx%d at %d,%d, scale %g", d.Rect.W, d.Rect.H, d.Rect.X, d.Rect.Y, d.Scale)
	}
	return healthy("desktop", detail)
}

// diagnoseTrees reads for real, as macOS can call a process trusted and still refuse it.
func (b *backend) diagnoseTrees(ctx context.Context) surface.Finding {
	windows, err := b.Windows(ctx)
	if err != nil {
		return surface.FindingOf("accessibility", err)
	}
	var read, frozen int
	for _, w := range windows {
		if w.Frozen {
			frozen++
		} else if w.NoTree == "" {
			read++
		}
	}
	where := "outside tmux"
	if os.Getenv("TMUX") != "" {
		where = "inside tmux"
	}
	return healthy("accessibility", fmt.Sprintf("granted %s; windows: %d; with a tree: %d; not responding: %d", where, len(windows), read, frozen))
}
