package ax

import (
	"context"
	"slices"

	"github.com/action-tui/action/ax/internal/dialogs"
	"github.com/action-tui/action/surface"
)

// personOnlyPrompt returns the kind of prompt that a surface is, if only the person may answer it, and otherwise "".
func personOnlyPrompt(s surface.Surface) surface.Condition {
	for _, kind := range []surface.Condition{surface.PermissionPrompt, surface.CredentialPrompt} {
		if s.Is(kind) {
			return kind
		}
	}
	return ""
}

// Forbid implements surface.Guard. A permission or credential prompt can only be focused or declined.
// Under Wayland, much else cannot be done either.
func (a *Adapter) Forbid(step surface.Step) error {
	s := step.Observation.Surface
	kind := personOnlyPrompt(s)
	if kind == "" || step.Action.Verb == surface.Focus || declines(step) {
		return a.forbidUnderWayland(step)
	}
	return leftToPerson(s, "this is a %s, which only you may answer", kind)
}

func declines(step surface.Step) bool {
	action := step.Action
	target := step.Target
	if action.Verb == surface.Press {
		// A step without keys only asks whether any could be sent.
		return len(action.Keys) == 0 || slices.Equal(action.Keys, []surface.Key{{Name: "escape"}})
	}
	return action.Verb == surface.Click && !action.IsGesture() && target.Role == surface.RoleButton && dialogs.Declines(target.Name)
}

// guard is Forbid, and also refuses input for another window while a prompt could receive it.
// A prompt may grab the real keyboard, and gets the keys that are posted to its process.
func (a *Adapter) guard(ctx context.Context, step surface.Step) error {
	if err := a.Forbid(step); err != nil || !usesInput(step) || step.Action.Verb == surface.Focus {
		return err
	}
	own := step.Observation.Surface
	channel := step.Route.Channel
	surfaces, err := a.List(ctx)
	for _, s := range surfaces {
		if kind := personOnlyPrompt(s); kind != "" && s.ID != own.ID && (channel == surface.ChannelHID || s.PID == own.PID) {
			return leftToPerson(s, "a %s is open, and could receive this input", kind)
		}
	}
	return err
}

func leftToPerson(prompt surface.Surface, format string, kind surface.Condition) error {
	return surface.Errorf(surface.PolicyDenied, format, kind).With("check", "person").With("prompt", prompt.ID).
		Suggest("Answer it yourself; `action-tui focus -s %s --allow focus` takes you there. Action can only decline it.", prompt.ID)
}
