package driver

import (
	"context"
	"errors"

	"github.com/action-tui/action/surface"
)

// BrowserGone reports a browser that has ended.
func BrowserGone() *surface.Error {
	return surface.Errorf(surface.SurfaceNotFound, "the browser has been closed, or has crashed").Suggest("`action-tui browser open URL` starts it again.")
}

// PageLeft reports a document that is no longer shown.
func PageLeft() *surface.Error {
	return surface.Errorf(surface.StaleRef, "the page has been left or reloaded").Suggest("Take a new snapshot and use its refs.")
}

// DialogError reports a dialog that is in the way.
func DialogError(dialog *surface.Dialog) *surface.Error {
	return surface.Errorf(surface.DialogOpen, "the page shows a dialog (%s): %.300q", dialog.Type, dialog.Text).With("dialog", dialog).
		Suggest("Answer it with `action-tui browser dialog accept` or `dismiss`.")
}

// SignInNeeded reports a server that asks for a name and a password, which only the browser's own box can take.
func SignInNeeded(headless bool) *surface.Error {
	advice := "Sign in by hand in the page's window; `action-tui focus --allow focus` takes you there."
	if headless {
		advice = "Open it in a window, without --headless, and sign in there by hand."
	}
	return surface.Errorf(surface.PermDenied, "the server asks for a sign-in (HTTP authentication)").
		Suggest("%s If the site then keeps a cookie, `action-tui browser profile launch` makes it last.", advice)
}

// NoSuchTab reports a tab that is gone.
func NoSuchTab() *surface.Error {
	return surface.Errorf(surface.SurfaceNotFound, "the tab is closed").Suggest("`action-tui surfaces` lists what is open.")
}

// Unsupported reports something that a browser cannot do.
func Unsupported(browser, what string) *surface.Error {
	return surface.Errorf(surface.ActionNotSupported, "%s cannot %s", browser, what)
}

// NoAnswer reports a call that got no answer before its context ended.
func NoAnswer(ctx context.Context) *surface.Error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return surface.AsError(ctx.Err()).After(surface.Uncertain)
	}
	return surface.Errorf(surface.AppUnresponsive, "the page did not answer in time").After(surface.Uncertain).
		Suggest("It may be busy. Allow more time with --timeout, or close the tab.")
}

// NotOpenedByAction refuses to close a tab that the person opened.
func NotOpenedByAction() *surface.Error {
	return surface.Errorf(surface.PolicyDenied, "Action did not open this tab, and closes only its own").With("check", "policy").
		Suggest("Close it in the browser.")
}

// Crashed reports a tab whose process has died.
func Crashed() *surface.Error {
	return surface.Errorf(surface.ActionFailed, "the page has crashed").Suggest("Load it again with `action-tui browser goto URL`, or close it.")
}

// NoDialog reports that there is no dialog to answer.
func NoDialog() *surface.Error {
	return surface.Errorf(surface.ElementNotFound, "the page shows no dialog").Suggest("A dialog that is part of the page is answered with `click`.")
}

// Unreachable reports a page that could not be loaded, in the browser's words.
func Unreachable(reason string) *surface.Error {
	return surface.Errorf(surface.ActionFailed, "the page could not be loaded: %.200s", reason).After(surface.Delivered).
		Suggest("Check the address, and that its server is running.")
}

// ScriptFailed reports an exception in the page script, by its class alone.
func ScriptFailed(class string) *surface.Error {
	return surface.Errorf(surface.ActionFailed, "Action's script failed on this page (%.60s)", class).After(surface.Uncertain).
		Suggest("Reload the page. If it happens again, report it with the page's address.")
}

// CutShort reports input of which only the start was sent.
func CutShort(cause error) *surface.Error {
	failure := surface.AsError(cause)
	failure.Message += "; the rest of the input was not sent"
	return failure.After(surface.Uncertain)
}

// Undelivered marks the failure of a call that changes nothing, however far it got.
func Undelivered(err error) error {
	if err == nil {
		return nil
	}
	return surface.AsError(err).After(surface.NotDelivered)
}

// Delivered marks the failure of a call that follows a delivery.
func Delivered(err error) error {
	if err == nil || surface.AsError(err).Delivery != surface.NotDelivered {
		return err
	}
	return surface.AsError(err).After(surface.Delivered)
}

// TakesOneFile reports a chooser that takes one file and was offered several.
func TakesOneFile() *surface.Error {
	return surface.Errorf(surface.InvalidArgs, "the page's file chooser takes only one file, and was given none").After(surface.Delivered).
		Suggest("Upload them one at a time.")
}
