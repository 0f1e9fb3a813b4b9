package console

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
)

const (
	// promptWait is how long a shell gets to draw its prompt, or to start its command, by itself.
	promptWait  = 250 * time.Millisecond
	clearScreen = "\x0c"
	// redrawLine is ctrl+l with a count, with which bash leaves the screen alone. With vi keys, it ends in command mode.
	redrawLine = "\x1b1" + clearScreen
)

// isCovered reports a line that the step needs to see, and that a background job has printed over.
func (t *turn) isCovered() bool {
	action := t.step.Action
	line := t.frame.inputLine()
	switch {
	case line.content != coveredLine:
		return false
	case action.Verb == surface.Run:
		return true
	default:
		return addsToLine(action) && (needsFreeIntake(t.step) || !action.Append && !t.frame.isOwn(line, t.ledger, t.step.Caller))
	}
}

// hasStartedJobs goes by the screen for a job that has ended since the last prompt.
func (f *Frame) hasStartedJobs() bool {
	const recent = 3
	startsJob := func(line string) bool { return strings.HasSuffix(line, " &") }
	return f.Foreground > 0 && !f.CursorGuessed && (slices.ContainsFunc(lastLines(f.linesAbove(), recent), startsJob) || process.HasJobs(f.Foreground))
}

func (t *turn) refuseCovered(context.Context) error { return t.frame.othersDraft() }

// uncover has the shell draw its line again, and checks what that shows.
func (t *turn) uncover(ctx context.Context) error {
	f := t.frame
	isUncovered := func(now *Frame) bool { return now.inputLine().content != coveredLine }
	isDrawn := func(now *Frame) bool { return isUncovered(now) && now.Page.Cursor().Before != "" }
	now, err := await(ctx, t.console, promptWait, isUncovered)
	switch {
	case err != nil:
		return err
	case now != nil:
		return t.checkIn(now)
	case ctx.Err() != nil, f.isPreparingPrompt():
		return surface.Refusef("prompt", "the shell in %s is busy", f.Surface.ID).Suggest("Wait for its prompt.")
	}
	t.redrawn = true
	redraw := clearScreen
	if f.shellName() == "bash" {
		redraw = redrawLine
	}
	if err := t.console.Send(ctx, redraw, false); err != nil {
		return err
	}
	now, _ = await(ctx, t.console, drawPatience, func(now *Frame) bool { return isDrawn(now) && !isCounting(now) })
	if redraw == redrawLine {
		now, err = t.resumeInserting(ctx)
	}
	if err != nil {
		return err
	}
	if now == nil || !isUncovered(now) {
		return f.othersDraft()
	}
	return t.checkIn(now)
}

// isCounting reports the prompt that bash shows between a count and its key.
func isCounting(f *Frame) bool { return countPrompt().MatchString(f.Page.Cursor().Before) }

var countPrompt = lazily(`\(arg: 1\) `)

// isPreparingPrompt reports a shell that runs something of its own, as it does for a prompt that takes time.
func (f *Frame) isPreparingPrompt() bool {
	info, _ := process.Find(f.Foreground)
	return f.Line.Unread > 0 || info.Working || len(f.members()) > 1
}

// resumeInserting types an "a", which is a command with vi keys and otherwise text to take back.
func (t *turn) resumeInserting(ctx context.Context) (*Frame, error) {
	shown := func(f *Frame) string { return unspaced(f.upToCursor() + f.Page.Cursor().After) }
	was, err := t.console.Look(ctx)
	if err != nil {
		return nil, err
	}
	now, err := typeProbe(ctx, t.console, was, "a"+lastKey, false)
	if err != nil {
		return nil, err
	}
	undo := backspace
	if len(shown(now)) > len(shown(was))+len(lastKey) {
		undo += backspace
	}
	if err := t.console.Send(ctx, undo, false); err != nil {
		return nil, partly(err, "some keys were left on the line")
	}
	return await(ctx, t.console, probePatience, func(now *Frame) bool { return shown(now) == shown(was) })
}
