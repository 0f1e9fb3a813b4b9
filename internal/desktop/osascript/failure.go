package osascript

import "github.com/action-tui/action/surface"

// The Apple event errors that have advice of their own.
const (
	notRunning    = -600
	connectionCut = -609
	timedOut      = -1712
	badIndex      = -1719
	noSuchObject  = -1728
	notPermitted  = -1743
	needsConsent  = -1744
)

// failure is what run.js makes of an exception.
type failure struct {
	// Code is set by a script's own refusal, and Number by an Apple event.
	Code      surface.Code
	Number    int
	Message   string
	Committed bool
}

func (a App) explain(f failure) *surface.Error {
	var err *surface.Error
	switch {
	case f.Code != "":
		err = surface.Errorf(f.Code, "%s", f.Message)
	case f.Number == notRunning, f.Number == connectionCut:
		err = a.notRunning()
	case f.Number == notPermitted:
		granted.Delete(a.Bundle)
		err = a.notPermitted(surface.Refused)
	case f.Number == needsConsent:
		granted.Delete(a.Bundle)
		err = a.notPermitted(surface.Unasked)
	case f.Number == timedOut:
		err = a.noAnswer()
	case f.Number == noSuchObject, f.Number == badIndex:
		err = surface.Errorf(surface.SurfaceNotFound, "%s no longer has that window or tab", a.Name).Suggest("`action-tui surfaces` lists them.")
	case f.Committed:
		// An app's message can quote what it was sent.
		err = surface.Errorf(surface.ActionFailed, "%s reported error %d", a.Name, f.Number)
	default:
		err = surface.Errorf(surface.ActionFailed, "%s reported error %d: %s", a.Name, f.Number, f.Message)
	}
	if f.Committed {
		return err.After(surface.Uncertain).Suggest("Look at it before you try again.")
	}
	return err
}

func (a App) notRunning() *surface.Error {
	return surface.Errorf(surface.SurfaceNotFound, "%s is not running", a.Name).Suggest("Open it; Action never launches it.")
}

func (a App) noAnswer() *surface.Error {
	return surface.Errorf(surface.AppUnresponsive, "%s did not answer in time", a.Name).
		Suggest("If macOS is asking whether to allow control of %s, answer that first. Then look before you try again.", a.Name)
}
