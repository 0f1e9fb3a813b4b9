package driver

import (
	"context"

	"github.com/action-tui/action/surface"
)

// Controller is a Driver that can do what the browser's own buttons and developer tools do.
type Controller interface {
	// Traverse goes that many steps through a tab's history, and reloads for none. It returns as Navigate does.
	Traverse(ctx context.Context, tab string, steps int) error
	// Emulate changes how a tab is shown, until it is changed again or closed.
	Emulate(ctx context.Context, tab string, look Look) error
	// Evaluate runs a script among the top document's own. It gives the last value to the function, which returns a string.
	Evaluate(ctx context.Context, tab, script, function string) (string, error)
}

// Look is how a page is to be shown. What is zero stays as it is.
type Look struct {
	// Width and Height are the viewport's, in CSS pixels.
	Width, Height int
	Scheme        surface.ColorScheme
	// Reset first undoes all earlier changes.
	Reset bool
}

// EndOfHistory refuses a step for which a tab has no page.
func EndOfHistory(steps int) *surface.Error {
	which := "later"
	if steps < 0 {
		which = "earlier"
	}
	return surface.Errorf(surface.ElementNotFound, "the tab has no %s page", which)
}

// WouldSendAgain refuses to reload the answer to a form, which could place an order twice.
func WouldSendAgain() *surface.Error {
	return surface.Errorf(surface.PolicyDenied, "this page is the answer to a form, and a reload would send that form again").With("check", "resend").
		Suggest("To load its address without the form, use `action-tui browser goto URL`.")
}

// Thrown reports an exception in the caller's own script. Traces leave out what a message quotes.
func Thrown(description string) *surface.Error {
	return surface.Errorf(surface.ActionFailed, "the script threw %.1000q", description).After(surface.Delivered)
}
