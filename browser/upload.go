package browser

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

// chooserWait is how long a page gets to ask for files after the click of an upload.
const chooserWait = 2 * time.Second

// deliverWithoutChooser keeps a file chooser that the step raises from opening a window, which would take the focus.
func deliverWithoutChooser(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if !isInput(step.Action.Verb) {
		return deliver(ctx, step)
	}
	f := elementOf(step.Target).frame
	holding, cancel := context.WithTimeout(ctx, driver.CapWait(ctx, driver.HoldTimeout))
	defer cancel()
	// Other errors are left for the step itself to find. A hold that times out here still takes effect before the step's input.
	if surface.CodeOf(f.driver.HoldChoosers(holding, f.address(), false)) == surface.ActionNotSupported {
		return deliver(ctx, step)
	}
	outcome, err := deliver(ctx, step)
	if f.releaseChoosers(ctx) {
		outcome.Warnings = append(outcome.Warnings, "the page asked for files, and got none; to give it some, use `action-tui upload TARGET FILE...`")
	}
	return outcome, err
}

// releaseChoosers also runs after an interrupt, or the person's own file choosers would stay blocked.
func (f *frame) releaseChoosers(ctx context.Context) (asked bool) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), driver.HoldTimeout)
	defer cancel()
	asked, _ = f.driver.ReleaseChoosers(ctx, f.address(), nil, 0)
	return asked
}

func (e *element) upload(ctx context.Context, paths []string) (surface.Outcome, error) {
	if !e.node.Takes(surface.Upload) {
		return e.uploadByClick(ctx, paths)
	}
	if err := e.ask(ctx, "checkUpload", arguments{"count": len(paths)}, nil); err != nil {
		return surface.Outcome{}, err
	}
	if err := e.frame.driver.SetFiles(ctx, e.handle(), paths); err != nil {
		return surface.Outcome{}, err
	}
	// Many pages take the files and empty the input, so an empty one proves nothing.
	if now, err := e.reread(ctx); err == nil && now.Value != "" {
		return verified("the input holds the files"), nil
	}
	return surface.Outcome{}, nil
}

// uploadByClick answers the chooser that a click on the element raises.
func (e *element) uploadByClick(ctx context.Context, paths []string) (surface.Outcome, error) {
	f := e.frame
	err := driver.Undelivered(f.driver.HoldChoosers(ctx, f.address(), true))
	if err == nil {
		err = e.click(ctx, click{})
	}
	var asked bool
	if err == nil {
		asked, err = f.driver.ReleaseChoosers(ctx, f.address(), paths, driver.CapWait(ctx, chooserWait))
	} else {
		f.releaseChoosers(ctx)
		if surface.AsError(err).Delivery != surface.Delivered {
			return surface.Outcome{}, err
		}
	}
	switch code := surface.CodeOf(err); {
	case err == nil && asked:
		return verified("the page's file chooser took the files"), nil
	case err == nil, code == surface.StaleRef, code == surface.SurfaceNotFound:
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "%s was clicked, but no file chooser opened; nothing was uploaded", e).
			After(surface.Delivered).Suggest("Take a new snapshot, and name the file input or the button that asks for files.")
	case code == surface.DialogOpen:
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "%s was clicked, but %s; nothing was uploaded", e, surface.AsError(err).Message).
			After(surface.Delivered).Suggest("%s", surface.AsError(err).Suggestion)
	case surface.AsError(err).Delivery == surface.NotDelivered:
		// The click was delivered, even if the files were not.
		return surface.Outcome{}, surface.AsError(err).After(surface.Delivered)
	default:
		return surface.Outcome{}, err
	}
}
