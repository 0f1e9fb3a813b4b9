package console

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
)

// No kernel says how much of a line it has collected, and leaving canonical mode to count would hand
// that line to the program. So keys that the screen does not show are dealt with by the terminal's own editing keys.

const (
	killLine = "\x15"
	// reprintMark is how the terminal echoes the key that has it print its line again.
	reprint, reprintMark = "\x12", "^R"
	// settleWait keeps that key from a program that is just ending, or just leaving canonical mode.
	settleWait = 100 * time.Millisecond
)

// unsentIn returns how many bytes Action has left on the line that the kernel is collecting.
func (l ledger) unsentIn(f *Frame) int {
	if !f.readsLines() || l.Collector != f.foregroundDigest() {
		return 0
	}
	return l.Unsent
}

// noteUnsent adds the step's input to what was on the line.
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

// mayJoinUnseen reports input that would follow whatever someone else has typed out of sight.
func (t *turn) mayJoinUnseen() bool {
	f := t.frame
	action := t.step.Action
	if action.Append || !addsToLine(action) || t.line.content == draftLine {
		return false
	}
	if f.hidesInput() && f.showsPrompt() || f.relaysSecret() {
		// The same program may be asking for the second time.
		return !f.isOwn(t.line, t.ledger, t.step.Caller)
	}
	return t.ownUnsent() == 0 || f.freshStart() == ""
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
	return !f.readsLines() && f.runsOneOf(carriers) && asksForSecret().MatchString(strings.TrimSpace(f.typingCursor().Before))
}

// freshStart returns the key that empties the line at a prompt, or "". The prompt would have used up those keys anyway.
func (f *Frame) freshStart() string {
	if f.relaysSecret() {
		return killLine
	}
	if f.hidesInput() || f.readsLines() && f.showsPrompt() {
		return f.Line.Kill
	}
	return ""
}

// mayHaveCoveredKeys reports output of the running command, among which keys may have been echoed.
func (f *Frame) mayHaveCoveredKeys() bool {
	if !f.readsLines() || !f.Line.Reprints || f.runsOneOf(copiers) && len(f.members()) < 2 {
		return false
	}
	last := strings.Join(lastLines(f.Page.Lines(), 1), "")
	return last != "" && !shellPrompt().MatchString(last)
}

// keepApart sees to it that the step's input joins no keys that the screen does not show.
func (t *turn) keepApart(ctx context.Context) error {
	if !t.mayJoinUnseen() {
		return nil
	}
	if key := t.frame.freshStart(); key != "" {
		t.unsent = 0
		return t.console.Send(ctx, key, false)
	}
	if !t.frame.mayHaveCoveredKeys() {
		return nil
	}
	was := t.frame
	latest := was
	changed, err := await(ctx, t.console, settleWait, func(now *Frame) bool {
		latest = now
		return !now.readsLines() || !now.Line.Reprints
	})
	if err != nil {
		return err
	}
	if changed != nil {
		t.line = changed.inputLine()
		if err := t.checkIn(changed); err != nil {
			return err
		}
		return t.keepApart(ctx)
	}
	return t.checkCollected(ctx, latest)
}

// checkCollected has the line printed twice, so that it stands between two marks whatever the program prints.
func (t *turn) checkCollected(ctx context.Context, was *Frame) error {
	if err := t.console.Send(ctx, reprint+reprint, false); err != nil {
		return err
	}
	countWas, lastWas := was.reprintMarks()
	now, _ := await(ctx, t.console, drawPatience, func(now *Frame) bool {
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
		return now.othersDraft()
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
