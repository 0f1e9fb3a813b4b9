//go:build !macstandin

package osascript

import (
	"context"

	"github.com/action-tui/action/internal/desktop/mac"
)

var automation = mac.NewAutomation(mac.System)

func (a App) checkAutomation(ctx context.Context) (status int, err error) {
	if a.Program != "" {
		// It sends no Apple events.
		return 0, nil
	}
	return automation.Check(ctx, a.Bundle)
}
