//go:build macstandin

package osascript

import (
	"context"
	"os"

	"github.com/action-tui/action/internal/desktop/mac"
)

var automation = mac.NewAutomation(mac.AllIn(os.Getenv("ACTION_TEST_MAC_LIBRARY")))

func (a App) checkAutomation(ctx context.Context) (status int, err error) {
	return automation.Check(ctx, a.Bundle)
}
