package command

import (
	"context"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
)

// consentTimeout is how long the cockpit listens for the person's answer to the system's dialog.
const consentTimeout = 5 * time.Minute

// AskPermission has the system ask for what a channel lacks. Where it will not ask again, its settings open.
func AskPermission(s scene.Scene) action.Action {
	if s.Listed.Permission == nil {
		return scene.Inform("No channel needs a permission")
	}
	wanted := *s.Listed.Permission
	system := s.Engine.Permissions()
	return action.Batch{
		scene.Announce(theme.Info, "Asking macOS for "+wanted.String()+"…"),
		action.Within(s.Ctx, consentTimeout, func(ctx context.Context) action.Action {
			switch now, err := system.Request(ctx, wanted); {
			case err != nil:
				return scene.Complain(surface.AsError(err).Message)
			case now.Consent == surface.Granted:
				return scene.Say(theme.Done, now.String()+" is granted")
			case wanted.Consent == surface.Unasked:
				return scene.Inform(now.String() + " was refused")
			default:
				// The words name the pane, should it not open.
				_ = system.OpenSettings(ctx, now)
				return scene.Announce(theme.Info, now.Switch())
			}
		}),
	}
}
