package safari

import (
	"context"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	changePoll = 500 * time.Millisecond
	useWindow  = "Use the window's own surface, which `action-tui surfaces` lists."
)

// Call implements driver.Driver. Safari runs the script among the page's own.
func (b *browser) Call(ctx context.Context, at driver.Frame, method, json string) (string, error) {
	if method == "awaitChange" {
		// Safari cannot await a promise, so poll. documentFacts returns the version too.
		wait.Sleep(ctx, changePoll)
		method = "documentFacts"
	}
	var answer struct {
		Text              *string
		Exception         string
		Left, SwitchedOff bool
	}
	switch err := b.tell(ctx, at.Tab, request{Do: "call", Script: page.Script(), Method: method, JSON: json}, &answer); {
	case err != nil:
		return "", err
	case answer.SwitchedOff:
		return "", switchedOff()
	case answer.Left:
		return "", driver.PageLeft()
	case answer.Exception != "":
		return "", driver.ScriptFailed(answer.Exception)
	case answer.Text == nil:
		return "", driver.ScriptFailed("no answer")
	default:
		return *answer.Text, nil
	}
}

func switchedOff() error {
	return surface.Errorf(surface.PermDenied, "Safari does not allow JavaScript from Apple Events").With("check", SettingCheck).
		Suggest(`In Safari > Settings > Advanced, tick "Show features for web developers". Then in Settings > Developer, ` +
			`tick "Allow JavaScript from Apple Events" (before Safari 17 it is in the Develop menu). ` +
			"Until then, the page works through accessibility as Safari's window, which `action-tui surfaces` lists.")
}

// SettingCheck is the detail "check" of the error that a page gives while Safari allows no script.
const SettingCheck = "javascript"

func cannot(what string) error {
	return driver.Unsupported("Safari's scripting", what).Suggest(useWindow)
}

// FrameOf implements driver.Driver.
func (*browser) FrameOf(context.Context, driver.Element) (string, error) {
	return "", cannot("reach into a frame")
}

// SetFiles implements driver.Driver.
func (*browser) SetFiles(context.Context, driver.Element, []string) error {
	return cannot("choose a file")
}

// SendPointer implements driver.Driver.
func (*browser) SendPointer(context.Context, string, []driver.PointerEvent) error {
	return cannot("move the pointer")
}

// SendKeys implements driver.Driver.
func (*browser) SendKeys(context.Context, string, []driver.Stroke) error { return cannot("press keys") }

// Screenshot implements driver.Driver.
func (*browser) Screenshot(context.Context, string, surface.Rect) ([]byte, error) {
	return nil, cannot("take a picture")
}

// AnswerDialog implements driver.Driver.
func (*browser) AnswerDialog(context.Context, string, bool, *string) error {
	return cannot("answer a dialog")
}
