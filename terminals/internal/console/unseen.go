package console

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
	"github.com/action-tui/action/terminals/internal/prompt"
)

// This file deals with keys that were typed in canonical mode and that the screen does not show. No kernel says how
// much of a line it has collected, and leaving canonical mode to count would hand that line to the program. So the
// terminal's own editing keys are used: one clears the line, and one prints it again.

const (
	killLine = "\x15"
	// reprint has the terminal print its line again. It is echoed as reprintMark.
	reprint, reprintMark = "\x12", "^R"
	// settleWait is how long to wait before sending reprint, which must not reach a program that is about to end or to
	// leave canonical mode.
	settleWait = 100 * time.Millisecond
)

// unsentIn returns how many bytes Action has left in the kernel's line buffer.
func (l ledger) unsentIn(f *Frame) int {
	if !f.readsLines() || l.Collector != f.foregroundDigest() {
		return 0
	}
	return l.Unsent
}

// noteUnsent records how many bytes are in the kernel's line buffer after the step's input.
func (t *turn) noteUnsent() {
	action := t.step.Action
	f := t.frame
	t.ledger.Unsent = 0
	if !f.readsLines() || action.Enter || action.Verb != surface.Type && action.Verb != surface.Press {
		return
	}
	sent := action.Text
	for _, key := range action.Keys {
		bytes, _ := keys.Encode(key, f.Modes)
		sent += bytes
	}
	const emptiesLine = "\r\n\x03\x04" + killLine
	end := strings.LastIndexAny(sent, emptiesLine)
	rest := sent[end+1:]
	count := len(rest) - 2*strings.Count(rest, backspace)
	if end < 0 {
		count += t.unsent
	}
	t.ledger.Unsent = max(count, 0)
	t.ledger.Collector = f.foregroundDigest()
}

// mayJoinUnseen reports input that could be joined to keys that someone else typed and the screen does not show.
func (t *turn) mayJoinUnseen() bool {
	f := t.frame
	action := t.step.Action
	if action.Append || !addsToLine(action) || t.line.content == draftLine {
		return false
	}
	if f.hidesInput() && f.showsPrompt() || f.relaysSecret() {
		// The same program may be asking for the second time.
		return !t.ownsLine()
	}
	return t.ownUnsent() == 0 || f.clearLineKey() == ""
}

func (t *turn) ownUnsent() int {
	if t.ledger.Typist != t.frame.digest(t.step.Caller.ID) {
		return 0
	}
	return t.unsent
}

func (f *Frame) showsPrompt() bool {
	before := strings.TrimSpace(f.typingCursor().Before)
	return before != "" && endsLikePrompt(before) || f.prompt() != nil
}

// relaysSecret reports a password prompt on another device, as behind ssh.
func (f *Frame) relaysSecret() bool {
	return !f.readsLines() && f.runsOneOf(nestingPrograms) && prompt.AsksForSecret(strings.TrimSpace(f.typingCursor().Before))
}

// clearLineKey returns the key that clears the line at a prompt, or "". Clearing loses nothing, since the prompt would
// have consumed any keys typed ahead.
func (f *Frame) clearLineKey() string {
	if f.relaysSecret() {
		return killLine
	}
	if f.hidesInput() || f.readsLines() && f.showsPrompt() {
		return f.Line.Kill
	}
	return ""
}

// mayHaveCoveredKeys reports that the running command has printed output, which may hide the echo of typed keys.
func (f *Frame) mayHaveCoveredKeys() bool {
	if !f.readsLines() || !f.Line.Reprints || f.runsOneOf(copiers) && len(f.members()) < 2 {
		return false
	}
	last := strings.Join(lastLines(f.Page.Lines(), 1), "")
	return last != "" && !shellPrompt.MatchString(last)
}

// avoidUnseenKeys makes sure that the step's input is not joined to keys that the screen does not show.
func (t *turn) avoidUnseenKeys(ctx context.Context) error {
	if !t.mayJoinUnseen() {
		return nil
	}
	if key := t.frame.clearLineKey(); key != "" {
		t.unsent = 0
		return t.console.Send(ctx, key, false)
	}
	if !t.frame.mayHaveCoveredKeys() {
		return nil
	}
	was := t.frame
	latest := was
	changed, err := lookUntil(ctx, t.console, settleWait, func(now *Frame) bool {
		latest = now
		return !now.readsLines() || !now.Line.Reprints
	})
	if err != nil {
		return err
	}
	if changed != nil {
		t.line = changed.inputLine()
		if err := t.checkAgainst(changed); err != nil {
			return err
		}
		return t.avoidUnseenKeys(ctx)
	}
	return t.checkCollected(ctx, latest)
}

// checkCollected refuses if the kernel's line buffer holds someone else's keys. It has the line printed twice, so that
// it stands between two marks whatever the program prints.
func (t *turn) checkCollected(ctx context.Context, was *Frame) error {
	if err := t.console.Send(ctx, reprint+reprint, false); err != nil {
		return err
	}
	countWas, lastWas := was.reprintMarks()
	now, _ := lookUntil(ctx, t.console, drawTimeout, func(now *Frame) bool {
		count, last := now.reprintMarks()
		return count > 1 && (count > countWas || last > lastWas)
	})
	if now == nil {
		return surface.Refusef("draft", "the output in %s hides whether someone has begun a line", was.Surface.ID).
			Suggest("Pass --append to type all the same.")
	}
	_, last := now.reprintMarks()
	collected := strings.TrimSuffix(strings.TrimRight(now.Page.Lines()[last], " "), reprintMark)
	if len(collected) > t.ownUnsent() {
		return now.othersDraftError()
	}
	t.frame = now
	t.line = now.inputLine()
	t.unsent = len(collected)
	return nil
}

// reprintMarks counts the lines that end in the mark, and returns the index of the last.
func (f *Frame) reprintMarks() (count, last int) {
	for i, line := range f.Page.Lines() {
		if strings.HasSuffix(strings.TrimRight(line, " "), reprintMark) {
			count++
			last = i
		}
	}
	return count, last
}
