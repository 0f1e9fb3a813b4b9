package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// longestQuote is how much of a dialog's text a message repeats.
const longestQuote = 300

// deliverNotingDialogs reports the dialogs that the step raises, in a browser that closes them by itself.
func deliverNotingDialogs(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if !viewOf(step.Observation).tab.ClosesDialogs || !isInput(step.Action.Verb) {
		return deliverWithoutChooser(ctx, step)
	}
	target := elementOf(step.Target)
	if err := target.ask(ctx, "watchDialogs", nil, nil); err != nil {
		return surface.Outcome{}, err
	}
	outcome, err := deliverWithoutChooser(ctx, step)
	app := target.frame.tab.App
	for _, dialog := range target.closedDialogs(ctx) {
		text := plain.Cut(dialog.Text, longestQuote)
		if dialog.Type != "alert" {
			return surface.Outcome{}, surface.Errorf(surface.ActionFailed, "the page asked %q, and got Cancel, the only answer in %s", text, app).
				After(surface.Delivered).With("cancelled_dialog", dialog).Suggest("To answer it, open the page with --engine chrome or --engine firefox.")
		}
		outcome.Warnings = append(outcome.Warnings, fmt.Sprintf("the page said %q, and %s closed that dialog by itself", text, app))
	}
	return outcome, err
}

// closedDialogs waits until the page has raised a dialog or has finished reacting, ends the watch, and returns the dialogs.
func (e *element) closedDialogs(ctx context.Context) (dialogs []surface.Dialog) {
	deadline := time.Now().Add(driver.CapWait(ctx, reactionLimit))
	wait.Until(ctx, retryPause, func() bool {
		var read struct {
			Dialogs []surface.Dialog
			Waiting bool
		}
		err := e.do(ctx, "readDialogs", arguments{"mayWait": time.Now().Before(deadline)}, &read)
		dialogs = read.Dialogs
		return err != nil || !read.Waiting
	})
	return dialogs
}
