package driver

import (
	"context"
	"time"

	"github.com/action-tui/action/surface"
)

// ChooserHolder is a Driver that can keep a page's file choosers from opening a window.
type ChooserHolder interface {
	// HoldChoosers comes before input to a frame. Unless there are files to give, the page hears that each was cancelled.
	HoldChoosers(ctx context.Context, at Frame, haveFiles bool) error
	// ReleaseChoosers reports whether the page has asked for files since. With paths, it waits for that and gives them.
	// The hold lasts for ChooserLinger more, or until the person uses the page.
	ReleaseChoosers(ctx context.Context, at Frame, paths []string, wait time.Duration) (asked bool, err error)
}

const (
	// ChooserLinger is how long a browser lets a page open a chooser on the strength of a click.
	ChooserLinger = 5 * time.Second
	// LongestHold ends a hold whose command has died.
	LongestHold = time.Minute
	// HoldPatience keeps a page that is busy, or being left, from holding up an action that has no files to give.
	HoldPatience = 300 * time.Millisecond
)

// TakesOneFile reports a chooser that was offered several.
func TakesOneFile() *surface.Error {
	return surface.Errorf(surface.InvalidArgs, "the page's file chooser takes only one file, and was given none").After(surface.Delivered).
		Suggest("Upload them one at a time.")
}
