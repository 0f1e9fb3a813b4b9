//go:build !macstandin

package app

import (
	"context"

	"github.com/action-tui/action/surface"
)

func (*App) selfTest(context.Context) ([]surface.Finding, error) {
	return nil, surface.Errorf(surface.PlatformNotSupported, "the self-test checks macOS's frameworks and apps, and this is Linux; nothing was run").
		Suggest("`action-tui doctor` tests each channel here.")
}
