package osascript

import (
	"context"
	"errors"
	"sync"

	"github.com/action-tui/action/surface"
)

// The apps that Action scripts.
var (
	ITerm    = App{Name: "iTerm2", Bundle: "com.googlecode.iterm2", Process: "iTerm2"}
	Terminal = App{Name: "Terminal", Bundle: "com.apple.Terminal", Process: "Terminal"}
	Ghostty  = App{Name: "Ghostty", Bundle: "com.mitchellh.ghostty", Process: "ghostty"}
	Safari   = App{Name: "Safari", Bundle: "com.apple.Safari", Process: "Safari"}

	// Apps are those for which `doctor --fix` asks.
	Apps = []App{ITerm, Terminal, Ghostty, Safari}
)

// Through returns the app with another Program.
func (a App) Through(program string) App {
	a.Program = program
	return a
}

// granted has the bundles that may be scripted. Taking the permission away leads to a refusal, and not to a dialog.
var granted sync.Map

// Permitted fails unless macOS lets this process script the app. It shows no dialog, as the first script would.
func (a App) Permitted(ctx context.Context) error {
	if _, known := granted.Load(a.Bundle); known {
		return nil
	}
	consent, err := a.ConsentOf(a.checkAutomation(ctx))
	switch {
	case err != nil:
		return err
	case consent != surface.Granted:
		return a.notPermitted(consent)
	}
	granted.Store(a.Bundle, true)
	return nil
}

// ConsentOf interprets what AEDeterminePermissionToAutomateTarget said about the app.
func (a App) ConsentOf(status int, err error) (surface.Consent, error) {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "", a.noAnswer()
	case err != nil:
		return "", surface.AsError(err)
	case status == 0:
		return surface.Granted, nil
	case status == needsConsent:
		return surface.Unasked, nil
	case status == notPermitted:
		return surface.Refused, nil
	case status == notRunning, status == connectionCut:
		return "", a.notRunning()
	default:
		return "", surface.Errorf(surface.ActionFailed, "macOS did not say whether Action may script %s (error %d)", a.Name, status)
	}
}

func (a App) notPermitted(consent surface.Consent) *surface.Error {
	needed := surface.Permission{Name: surface.Automation, App: a.Name, Consent: consent}
	if consent == surface.Unasked {
		return surface.Errorf(surface.PermDenied, "Action has yet to be allowed to script %s", a.Name).Needs(needed).
			Suggest("Run `action-tui doctor --fix`, and macOS will ask you for the Automation permission.")
	}
	return surface.Errorf(surface.PermDenied, "Action is not allowed to script %s", a.Name).Needs(needed).
		Suggest("%s `action-tui doctor --fix` opens that pane, and names the app.", needed.Switch())
}
