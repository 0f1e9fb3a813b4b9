package doctor

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/action-tui/action/internal/desktop/notify"
	"github.com/action-tui/action/internal/media/graphics"
	"github.com/action-tui/action/surface"
)

// SelfTest tries the system for real, only on programs and windows that it starts itself.
func (d *Doctor) SelfTest(ctx context.Context) ([]surface.Finding, error) {
	var apps []surface.Finding
	if d.TestSystem != nil {
		var err error
		apps, err = d.TestSystem(ctx, d)
		if err != nil {
			return nil, err
		}
	}
	return slices.Concat(apps, d.TestPanes(ctx), []surface.Finding{checkNotification(ctx), graphics.Diagnose(ctx)}), nil
}

func checkNotification(ctx context.Context) surface.Finding {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	err := notify.Desktop(ctx, "Self-test", "Alerts look like this when your terminal cannot show them.")
	finding := surface.Finding{Name: "notifications", Health: surface.Healthy, Detail: "one was sent, and should be on your screen"}
	switch {
	case errors.Is(err, notify.ErrNoDesktop):
		finding.Health = surface.Absent
		finding.Detail = err.Error()
	case err != nil:
		finding.Health = surface.Broken
		finding.Detail = "the system did not take one: " + err.Error()
	case runtime.GOOS == "darwin":
		finding.Detail += "; if not, allow Script Editor under System Settings > Notifications"
	}
	return finding
}
