package console

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
	"github.com/action-tui/action/terminals/internal/tty"
)

const (
	// burstGap is how long a program must have had its text before Enter. Coding
	// agents take an Enter within 120 ms of a burst for a newline in a paste.
	burstGap = 220 * time.Millisecond
	// drawPatience is how long a program may take to show text that it has read. Some never do.
	drawPatience = time.Second
	// escapeGap keeps Escape and the next key from being read as one alt+ key.
	escapeGap = 120 * time.Millisecond
	echoWait  = 15 * time.Millisecond
)

func (f *Frame) checkLength(text string) error {
	if f.Line == nil {
		return nil
	}
	// What is on the line already cannot be asked of the kernel. The screen and the ledger give an upper bound.
	typed := len(f.Page.Cursor().Before)
	if f.readsLines() {
		typed = max(typed, f.readLedger().unsentIn(f))
	}
	device := *f.Line
	reads := "reads"
	if !device.Canonical && f.runsOneOf(carriers) && !f.FullScreen && f.inputLine().reader <= answerReader {
		device = tty.Unseen(f.runsOneOf(remoteCarriers))
		reads = "may read"
	}
	if length := device.CutsLine([]byte(text), typed); length > 0 {
		return surface.Refusef("line_length", "the program in %s %s whole lines, and its terminal would cut this one of %d bytes at %d",
			f.Surface.ID, reads, length, device.LongestLine()).Suggest("Break the line, or pass the text through a file.")
	}
	return nil
}

func (t *turn) typeText(ctx context.Context) (*surface.Evidence, error) {
	action := t.step.Action
	if action.Text == "" && action.Enter {
		return nil, t.submit(ctx)
	}
	if action.Text == "" {
		return nil, nil
	}
	if err := t.checkTakesPastes(ctx); err != nil {
		return nil, err
	}
	if err := t.console.Send(ctx, action.Text, t.frame.Brackets(action)); err != nil {
		return nil, err
	}
	seen, err := t.awaitText(ctx)
	if errors.Is(err, errNeedsNoEnter) {
		t.forgetLine()
		return nil, err
	}
	t.noteTyped(action.Text, seen)
	if err != nil {
		return nil, partly(err, "the text was typed, but Enter was not sent")
	}
	if action.Enter {
		if err := t.submit(ctx); err != nil {
			return nil, partly(err, "the text was typed, but Enter was not confirmed")
		}
	}
	if seen == nil || !t.isEchoed(seen) {
		return nil, nil
	}
	return t.frame.evidence("the text appeared on the screen"), nil
}

func (t *turn) submit(ctx context.Context) error {
	if err := t.console.Send(ctx, "\r", false); err != nil {
		return err
	}
	t.noteSubmitted(ctx, t.step.Action.Text)
	return nil
}

// awaitText returns the last look at the text. An error means that Enter must not follow.
func (t *turn) awaitText(ctx context.Context) (*Frame, error) {
	action := t.step.Action
	if action.Enter && t.showsTextAsTyped() {
		seen := t.awaitDrawn(ctx, drawPatience)
		if seen != nil && !t.isEchoed(seen) && seen.inShellEditor() && !t.showsPartOfText(seen.inputLine()) {
			return nil, surface.Errorf(surface.VerifyFailed, "the line in %s shows something else", seen.Surface.ID).
				Suggest("Look at it. The shell may have been in vi's command mode, or someone else is typing.")
		}
		return seen, nil
	}
	if !action.Enter || t.frame.takesEnterAtOnce() {
		return t.awaitEcho(ctx), nil
	}
	seen, err := awaitEndOfBurst(ctx, t.console, t.frame, action.Text)
	if err != nil {
		return seen, err
	}
	if err := seen.checkAwaitsEnter(t.frame, action.Text); err != nil {
		return nil, err
	}
	if t.line.reader == messageReader && !action.Append && seen.inputLine().isJoined(t.line, action.Text) {
		return seen, seen.othersDraft()
	}
	return seen, nil
}

// showsPartOfText allows for a shell that is slow to draw.
func (t *turn) showsPartOfText(line inputLine) bool {
	return strings.HasPrefix(unspaced(t.line.before+t.step.Action.Text), unspaced(line.before+line.after))
}

// showsTextAsTyped reports a line that can be compared before Enter: short plain text at an empty prompt of bash, which rewrites nothing.
func (t *turn) showsTextAsTyped() bool {
	action := t.step.Action
	f := t.frame
	isPlain := !strings.ContainsFunc(action.Text, func(r rune) bool { return r < ' ' || r > '~' }) && strings.TrimSpace(action.Text) != ""
	fits := f.Page.Cursor().Col+len(action.Text) < f.Page.Screen.Cols
	return f.shellName() == "bash" && t.line.reader == shellReader && t.line.content == emptyLine && !action.Append && isPlain && fits
}

// awaitEcho waits long only where the next caller would otherwise take the line for empty, or this one for another's.
func (t *turn) awaitEcho(ctx context.Context) *Frame {
	action := t.step.Action
	switch {
	case t.frame.hidesInput():
		return nil
	case action.Enter || action.Append || t.line.reader == unknownReader || t.frame.readsLines() && IsMultiline(action.Text):
		return t.awaitDrawn(ctx, echoWait)
	case t.line.reader == answerReader:
		return t.awaitDrawn(ctx, keyWait)
	default:
		return t.awaitDrawn(ctx, drawPatience)
	}
}

// isEchoed reports that the line has grown by just the text. The same words elsewhere on the screen prove nothing.
func (t *turn) isEchoed(now *Frame) bool {
	text := t.step.Action.Text
	// Nothing shows what became of a tab or another control character.
	if unspaced(text) == "" || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
		return false
	}
	switch t.line.reader {
	case unknownReader:
		return false
	case messageReader:
		return now.inputLine().before == t.line.with(text).before
	default:
		// The top of the screen may have scrolled away.
		shown := unspaced(strings.Join(now.linesAbove(), "") + now.typingCursor().Before)
		was := unspaced(strings.Join(t.frame.linesAbove(), "") + t.line.before)
		return len(shown) >= len(unspaced(text)) && shown != was && strings.HasSuffix(was+unspaced(text), shown)
	}
}

// takesEnterAtOnce is false for a program that a script starts, which goes by the name of the script's shell.
func (f *Frame) takesEnterAtOnce() bool {
	if f.readsLines() {
		return true
	}
	line := f.inputLine()
	return f.inShellEditor() && (line.reader == shellReader || strings.TrimSpace(line.before) == "")
}

// errNeedsNoEnter is no failure: the key has done what it was meant to do with Enter.
var errNeedsNoEnter = surface.Errorf(surface.StaleRef, "the program took the key without Enter, so Enter was not sent")

// checkAwaitsEnter fails if the program has moved on since the text was typed, as one that reads single keys does.
func (f *Frame) checkAwaitsEnter(before *Frame, text string) error {
	if f.hasSameReader(before) && f.asksTheSame(before, text) {
		return nil
	}
	if utf8.RuneCountInString(text) == 1 && f.prompt() == nil {
		return errNeedsNoEnter
	}
	return surface.Errorf(surface.StaleRef, "the program in %s has moved on without waiting for Enter", f.Surface.ID).
		Suggest("Look at what it shows now. A question that takes one key needs no Enter.")
}

func (f *Frame) asksTheSame(before *Frame, text string) bool {
	was := before.inputLine()
	is := f.inputLine()
	wasAsked := before.prompt()
	isAsked := f.prompt()
	word := lastWord(text)
	isKey := utf8.RuneCountInString(text) == 1
	onSameLine := slices.Equal(f.linesAbove(), before.linesAbove())
	showsText := word != "" && strings.HasSuffix(unspaced(f.upToCursor()), word) && strings.TrimSpace(is.before) != "" && (onSameLine || !isKey)
	switch {
	case was.reader == messageReader && is.reader == messageReader:
		return true
	case was.reader == answerReader && strings.TrimSpace(was.before) != "":
		// A default may give way to the text, and a secret shows as stars or not at all.
		question := cmp.Or(anyPrompt().FindString(was.before), was.before)
		isOpen := onSameLine && strings.HasPrefix(is.before, strings.TrimRight(question, " "))
		isNew := isAsked != nil && len(isAsked.choices) > 0 && !isAsked.isSame(wasAsked) && isKey
		return showsText || isOpen && !isNew
	case wasAsked == nil && isAsked == nil, wasAsked != nil && wasAsked.isSame(isAsked):
		return true
	default:
		// Text that filters a menu changes it, and its cursor may be hidden.
		return showsText || !isKey && f.Page.Screen.Cursor == nil && f.count(word) > before.count(word)
	}
}

// awaitEndOfBurst waits until the program has taken all its input, and a gap after that. It returns the last look.
// A busy program handles its input long after reading it, which only its screen tells.
func awaitEndOfBurst(ctx context.Context, c Console, f *Frame, text string) (*Frame, error) {
	word := lastWord(text)
	shown := f
	last := f
	read := time.Now()
	for quietSince := read; time.Since(quietSince) < burstGap; {
		now, err := c.Look(ctx)
		if err == nil {
			last = now
		}
		unread := last.Line != nil && last.Line.Unread > 0
		switch {
		case err != nil:
		case unread:
			// It may take the text the moment after this look.
			read = time.Now().Add(echoWait)
			quietSince = read
		case time.Since(read) > drawPatience:
		case now.Page.Screen.Text == f.Page.Screen.Text, now.count(word) != shown.count(word), now.cursorLeft(shown):
			shown = now
			quietSince = time.Now()
		}
		if !wait.Sleep(ctx, echoWait) {
			return last, heldBack(f.Surface.ID, unread)
		}
		if err != nil {
			return last, err
		}
	}
	return last, nil
}

func heldBack(id string, unread bool) error {
	if unread {
		return surface.Errorf(surface.Timeout, "the program in %s has not read it yet", id).
			Suggest("When it has, use `action-tui press Enter -s %s`.", id)
	}
	return surface.Errorf(surface.Timeout, "time ran out while the program in %s was given a moment to show it", id).
		Suggest("Use `action-tui press Enter -s %s` now, and a --timeout of 2s or more next time.", id)
}

func lastWord(text string) string {
	words := strings.Fields(strings.ToValidUTF8(text[max(0, len(text)-60):], " "))
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

func (f *Frame) count(word string) int { return strings.Count(f.Page.Screen.Text, word) }

func (f *Frame) cursorLeft(earlier *Frame) bool {
	is := f.Page.Screen.Cursor
	was := earlier.Page.Screen.Cursor
	return is != nil && (was == nil || *is != *was)
}

func (t *turn) press(ctx context.Context) error {
	if err := sendKeys(ctx, t.console, t.frame, t.step.Action.Keys); err != nil {
		return err
	}
	t.notePressed(ctx)
	return nil
}

// sendKeys sends them together, except where a program would read two of them as one thing.
func sendKeys(ctx context.Context, c Console, f *Frame, pressed []surface.Key) error {
	var run strings.Builder
	sent := false
	for i, key := range pressed {
		bytes, err := keys.Encode(key, f.Modes)
		if err != nil {
			return err
		}
		run.WriteString(bytes)
		more := i+1 < len(pressed)
		beforeEnter := more && isEnter(pressed[i+1]) && bytes[0] >= ' '
		if more && bytes != "\x1b" && !beforeEnter {
			continue
		}
		text := run.String()
		if sent && beforeEnter {
			// The earlier keys may have brought up what these are meant for.
			f, err = c.Look(ctx)
			if err != nil {
				return partly(err, "only the first keys were sent")
			}
		}
		err = c.Send(ctx, text, false)
		run.Reset()
		sent = sent || err == nil
		if err == nil && beforeEnter && !f.takesEnterAtOnce() {
			err = awaitEnter(ctx, c, f, text)
		} else if err == nil && more && !beforeEnter {
			wait.Sleep(ctx, escapeGap)
		}
		if errors.Is(err, errNeedsNoEnter) && i+2 == len(pressed) {
			return err
		}
		if err != nil && sent {
			return partly(err, "only the first keys were sent")
		} else if err != nil {
			return err
		}
	}
	return nil
}

// awaitEnter returns once Enter may follow the keys.
func awaitEnter(ctx context.Context, c Console, f *Frame, pressed string) error {
	seen, err := awaitEndOfBurst(ctx, c, f, pressed)
	if err != nil {
		return err
	}
	if IsMultiline(pressed) {
		// These keys are meant for what that Enter has brought up, which has not been seen.
		return nil
	}
	return seen.checkAwaitsEnter(f, pressed)
}
