package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// readBackWait lets a page that redraws later catch up.
	readBackWait = 400 * time.Millisecond
	serverWait   = time.Second
	answerPause  = 50 * time.Millisecond
	// reactionLimit ends the wait for a page whose timers the browser is throttling.
	reactionLimit = 2 * time.Second
)

// reading is how a field compares with the text that was entered. The page does the comparing, so that a password never
// leaves it.
type reading struct {
	Holds bool
	// Kept is a key of keptAs if the text survives in another form. Value is then what the field holds, unless that is secret.
	Kept  string
	Value json.RawMessage
	// Reacting is set while a timer or an animation frame that the page has asked for may still be pending.
	Reacting bool
	// TasksHaveRun is set if the field is known to have been read after the tasks that the page had queued.
	TasksHaveRun bool
}

// keptAs has a warning for each way in which text can survive.
var keptAs = map[string]string{
	"reformatted": "the page has reformatted the text in %s",
	"completed":   "the page has completed the text in %s",
	"moved":       "the page has taken the text out of %s, and shows it elsewhere",
	"unread":      "the text in %s could not be read back",
}

// readBack says "verified" only of text that the page has kept, and will keep when the focus leaves the field.
func (e *element) readBack(ctx context.Context, action surface.Action) (surface.Outcome, error) {
	read, err := e.readSettled(ctx, action)
	// More may follow what is typed, so only a fill ends the editing.
	finishes := err == nil && (read.Holds || read.Kept == "reformatted") && action.Verb == surface.Fill && !action.Enter
	var left bool
	if finishes {
		read, left, err = e.finishEditing(ctx, action)
	}
	switch {
	case err != nil:
		// It was delivered, whatever has become of the page.
		return surface.Outcome{Unverifiable: true, Dialog: surface.AsError(err).Dialog()}, nil
	case keptAs[read.Kept] != "":
		return surface.Outcome{Unverifiable: true, Value: read.Value, Warnings: []string{fmt.Sprintf(keptAs[read.Kept], e)}}, nil
	case !read.Holds:
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "the text was delivered, but the page has changed or refused it in %s", e).
			After(surface.Delivered).Suggest("Read the field before you try again.")
	case read.Reacting, !left && e.mayChangeWhenLeft(ctx, finishes):
		return surface.Outcome{Unverifiable: true}, nil
	default:
		return verified("the value reads back"), nil
	}
}

// finishEditing takes the focus from the field and gives it back. If that could do harm, the page only gets the field's "change".
func (e *element) finishEditing(ctx context.Context, action surface.Action) (read reading, left bool, err error) {
	var result struct{ Left bool }
	if err := e.doAndRead(ctx, "leaveField", "readField", textArguments(action), &result); err != nil {
		return read, false, err
	}
	read, err = e.readSettled(ctx, action)
	if err == nil {
		err = e.do(ctx, "returnToField", nil, nil)
	}
	return read, result.Left, err
}

// readSettled reads the field once the page has finished reacting, or the time is up.
func (e *element) readSettled(ctx context.Context, action surface.Action) (read reading, err error) {
	began := time.Now()
	limit := driver.CapWait(ctx, reactionLimit)
	isFirst := true
	wait.Within(ctx, limit, retryPause, func() bool {
		read, err = e.readField(ctx, action)
		if err == nil && isFirst && !read.TasksHaveRun {
			// It may have come before a task that the page has queued.
			read, err = e.readField(ctx, action)
		}
		isFirst = false
		return err != nil || !read.Reacting && (read.Holds || read.Kept != "" || time.Since(began) > readBackWait)
	})
	if err != nil || read.Reacting {
		return read, err
	}
	asked, answered := e.awaitRequests(ctx)
	if asked {
		// The page may put off its use of the answer.
		wait.Within(ctx, driver.CapWait(ctx, reactionLimit), retryPause, func() bool {
			read, err = e.readField(ctx, action)
			return err != nil || !answered || !read.Reacting
		})
		read.Reacting = read.Reacting || !answered
	}
	return read, err
}

func (e *element) readField(ctx context.Context, action surface.Action) (read reading, err error) {
	err = e.readEffect(ctx, "readField", textArguments(action), &read)
	return read, err
}

// watchRequests does nothing in a browser that cannot report requests.
func (e *element) watchRequests(ctx context.Context) {
	_ = e.frame.driver.WatchRequests(ctx, e.handle().Frame)
}

// awaitRequests waits for the server's answers, since a page may take the input back when the server refuses it.
func (e *element) awaitRequests(ctx context.Context) (asked, answered bool) {
	requests, err := e.frame.driver.AwaitRequests(ctx, e.handle().Frame, driver.CapWait(ctx, serverWait))
	if err != nil || requests.Made == 0 {
		return false, true
	}
	// Give the page a moment to handle the answer.
	return true, requests.Open == 0 && wait.Sleep(ctx, answerPause)
}

// chooseAndSettle makes a choice, and returns once the page has finished reacting, so that what is read back is what it kept.
func (e *element) chooseAndSettle(ctx context.Context, choose func() (surface.Outcome, error)) (surface.Outcome, error) {
	// The script's chooseOptions begins by itself.
	if e.node.NativeRole != "select" {
		if err := e.do(ctx, "beginChoice", nil, nil); err != nil {
			return surface.Outcome{}, err
		}
	}
	e.watchRequests(ctx)
	outcome, err := choose()
	if err != nil || outcome.Dialog != nil {
		return outcome, err
	}
	hasReacted := func() bool {
		var read struct {
			Reacting bool
			Line     string
		}
		err := e.readEffect(ctx, "readChoice", nil, &read)
		e.noteLine(read.Line)
		outcome.Dialog = raisedDialog(err)
		return err != nil || !read.Reacting
	}
	settled := wait.Within(ctx, driver.CapWait(ctx, reactionLimit), retryPause, hasReacted)
	var asked bool
	if settled && outcome.Dialog == nil {
		asked, settled = e.awaitRequests(ctx)
	}
	if settled && asked {
		// The page may put off its use of the answer.
		settled = wait.Within(ctx, driver.CapWait(ctx, reactionLimit), retryPause, hasReacted)
	}
	if !settled {
		return surface.Outcome{Unverifiable: true, Warnings: outcome.Warnings}, nil
	}
	return outcome, nil
}

// mayChangeWhenLeft is false only if the browser shows that nothing listens for the focus leaving the field.
func (e *element) mayChangeWhenLeft(ctx context.Context, changeWasSent bool) bool {
	listeners, err := e.frame.driver.ListenersAround(ctx, e.handle())
	return err != nil || slices.ContainsFunc(listeners, func(l driver.Listener) bool {
		return l.Type == "focusout" || l.Type == "blur" && l.Direct || l.Type == "change" && !changeWasSent
	})
}
