package console

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	// keyWait is how long keys get to change the line, which many never do.
	keyWait = 300 * time.Millisecond
	// steadyFor is how long a line must have stayed the same to count as drawn.
	steadyFor = 50 * time.Millisecond
)

// addsToLine reports input that would join or submit a draft. Keys that only move, erase or interrupt do not.
func addsToLine(action surface.Action) bool {
	if action.Verb == surface.Type {
		return action.Text != "" || action.Enter
	}
	if action.Verb != surface.Press || isInterrupt(action.Keys[0]) {
		return false
	}
	return slices.ContainsFunc(action.Keys, func(key surface.Key) bool {
		isText := key.IsCharacter() || key.Name == "space" || key.Name == "tab" && !key.Shift
		return key.Name == "enter" || isText && !key.Ctrl && !key.Alt || key.Ctrl && slices.Contains([]string{"j", "m", "o", "y", "i"}, key.Name)
	})
}

func isInterrupt(key surface.Key) bool { return key == surface.Key{Name: "c", Ctrl: true} }

func isEnter(key surface.Key) bool { return key == surface.Key{Name: "enter"} }

// checkDraft refuses to join or submit a line that the caller has not typed itself.
func (f *Frame) checkDraft(step surface.Step) error {
	if step.Action.Append || !addsToLine(step.Action) {
		return nil
	}
	line := f.inputLine()
	hasUnread := f.Line != nil && !f.Line.Canonical && f.Line.Unread > 0
	if hasUnread && (line.reader > answerReader || f.readLedger().Typist != f.digest(step.Caller.ID)) {
		return surface.Refusef("draft", "the program in %s has not read what was typed before", f.Surface.ID).
			Suggest("Wait until it has, or pass --append to add to that.")
	}
	if f.isOthersDraft(line, step.Caller) {
		return f.othersDraft()
	}
	return nil
}

func (f *Frame) othersDraft() error {
	return surface.Refusef("draft", "someone else has begun a line in %s", f.Surface.ID).
		Suggest("Pass --append to add to it, or wait until it has been sent or cleared.")
}

// isOthersDraft is false for a line that needs a probe.
func (f *Frame) isOthersDraft(line inputLine, caller surface.Caller) bool {
	switch {
	case f.hidesInput():
		// Only the ledger knows of text that is not shown.
		l := f.readLedger()
		return l.Typist != f.digest(caller.ID) && slices.Contains(l.Lines, f.fingerprint(line))
	case line.content == draftLine, line.content == continuedLine:
		return !f.isOwn(line, f.readLedger(), caller)
	default:
		return false
	}
}

// isOwn reports a line that is just as this caller has left it.
func (f *Frame) isOwn(line inputLine, l ledger, caller surface.Caller) bool {
	if l.Typist != f.digest(caller.ID) {
		return false
	}
	if line.content != continuedLine && line.content != coveredLine || l.Submitted == "" {
		return slices.Contains(l.Lines, f.fingerprint(line))
	}
	above := unspaced(strings.Join(f.linesAbove(), ""))
	return l.SubmittedLength <= len(above) && l.Submitted == f.digest(above[len(above)-l.SubmittedLength:])
}

func (f *Frame) fingerprint(line inputLine) string {
	if f.CursorGuessed {
		return f.digest(f.Foreground, unspaced(line.before))
	}
	if f.hidesInput() {
		// The same question may be asked again.
		return f.digest(f.Foreground, f.Page.Screen.Text)
	}
	return f.digest(f.Foreground, line.before+line.after)
}

// with returns the line as it will be once it shows the text.
func (l inputLine) with(text string) inputLine {
	if l.reader == messageReader {
		text = unspaced(text)
	}
	l.before += text
	return l
}

// isJoined reports a line that shows the text, and more that has come from elsewhere.
func (l inputLine) isJoined(was inputLine, text string) bool {
	shown := unspaced(l.before)
	words := unspaced(text)
	return words != "" && l.reader == was.reader && strings.HasPrefix(shown, unspaced(was.before)) &&
		strings.Contains(shown[len(unspaced(was.before)):], words) && shown != unspaced(was.before)+words
}

// settleDoubts probes where the screen has not shown that the line is free. It leaves the line as it was.
func (t *turn) settleDoubts(ctx context.Context) error {
	f := t.frame
	action := t.step.Action
	if t.line.reader != shellReader || !addsToLine(action) || t.line.content != emptyLine && f.isOwn(t.line, t.ledger, t.step.Caller) {
		return nil
	}
	confined := needsFreeIntake(t.step)
	if t.line.content == unclearLine && (confined || !action.Append) {
		undo, err := probe(ctx, t.console, f, f.othersDraft())
		if err != nil && confined && surface.CodeOf(err) == surface.NotActionable {
			return deniedAnswer("%s", surface.AsError(err).Message)
		} else if err != nil {
			return err
		}
		if err := t.console.Send(ctx, undo, false); err != nil {
			return partly(err, "a space was left on the line")
		}
		t.line.content = emptyLine
	}
	// A question may look like the prompt that the input was meant for.
	first, waited := t.step.FirstReader.(recipient)
	mayHaveChanged := waited && !action.Append && t.line.content == emptyLine && first.line != t.line.before
	if !confined && !mayHaveChanged {
		return nil
	}
	undo, takesCommands, err := probeCompletion(ctx, t.console, f, "")
	if err == nil && undo != "" {
		err = t.console.Send(ctx, undo, false)
	}
	switch {
	case err != nil || takesCommands:
		return err
	case confined:
		return deniedAnswer("the shell in %s is reading the answer to a question", f.Surface.ID)
	default:
		return f.otherRecipient()
	}
}

// noteTyped makes the line the caller's. Seen is the last look at it, if there was one.
func (t *turn) noteTyped(text string, seen *Frame) {
	t.forgetLine()
	if t.frame.hidesInput() || t.frame.relaysSecret() {
		if strings.TrimRight(text, "\r\n") == text {
			t.ledger.Lines = []string{t.frame.fingerprint(t.line)}
		}
		return
	}
	// An answer that is not echoed may be a password, of which not even a digest is kept.
	if t.line.reader > answerReader {
		t.ledger.Lines = []string{t.frame.fingerprint(t.line.with(text))}
	}
	if seen == nil {
		return
	}
	if line := seen.inputLine(); !line.isJoined(t.line, text) {
		t.ledger.Lines = append(t.ledger.Lines, seen.fingerprint(line))
	}
}

// noteSubmitted lets the caller go on where a shell or a REPL asks for the rest of the command.
func (t *turn) noteSubmitted(ctx context.Context, text string) {
	t.forgetLine()
	if t.line.reader == messageReader {
		t.noteEcho(unspaced(t.line.before + text + t.line.after))
	}
	if t.line.reader != shellReader && t.line.reader != commandReader {
		return
	}
	last := t.line.before + text + t.line.after
	last = unspaced(last[strings.LastIndexAny(last, "\r\n")+1:])
	t.ledger.Submitted = t.frame.digest(last)
	t.ledger.SubmittedLength = len(last)
	t.noteEcho(t.line.before[len(t.frame.promptIn(t.line)):] + text + t.line.after)
	if t.frame.mayShowShell() {
		t.noteStarted(ctx, afterPrompt(t.line.before)+text)
	}
	// Until the program has taken its Enter, the next caller would take the line for a draft.
	_, _ = await(ctx, t.console, keyWait, func(now *Frame) bool {
		line := now.inputLine()
		return line.reader != t.line.reader || line.content != draftLine && (line.content != unclearLine || !strings.HasSuffix(unspaced(line.before), last))
	})
}

func (t *turn) forgetLine() {
	t.ledger = ledger{Typist: t.frame.digest(t.step.Caller.ID), Starter: t.ledger.Starter, Programs: t.ledger.Programs, Echoes: t.ledger.Echoes}
}

// notePressed follows the line through keys that edit it, unless it was someone else's.
func (t *turn) notePressed(ctx context.Context) {
	action := t.step.Action
	last := action.Keys[len(action.Keys)-1]
	// Recalling a command replaces whatever the line held.
	recalls := action.Keys[0] == surface.Key{Name: "up"} || action.Keys[0] == surface.Key{Name: "r", Ctrl: true}
	isFree := t.line.content == emptyLine || t.line.content == unclearLine && recalls || t.frame.isOwn(t.line, t.ledger, t.step.Caller)
	switch {
	case isEnter(last):
		t.noteSubmitted(ctx, "")
	case isInterrupt(last), action.Append, t.line.reader == unknownReader:
		t.forgetLine()
	case isFree && t.frame.hidesInput():
		t.noteTyped("", nil)
	case isFree:
		t.noteTyped("", t.awaitDrawn(ctx, keyWait))
	}
}

// awaitDrawn returns the last look once the line shows the step's text, has become
// something else and come to rest, or has not changed within the limit.
func (t *turn) awaitDrawn(ctx context.Context, limit time.Duration) *Frame {
	const mostLimits = 5
	var last *Frame
	shown := t.line
	changed := time.Now()
	expected := unspaced(t.line.before + t.step.Action.Text)
	_, _ = await(ctx, t.console, mostLimits*limit, func(now *Frame) bool {
		last = now
		if line := now.inputLine(); line != shown {
			shown = line
			changed = time.Now()
		}
		// A box may also show the end of the text before it has grown to hold all of it.
		isPartial := t.step.Action.Verb == surface.Type && strings.Contains(expected, unspaced(shown.before)) && expected != unspaced(shown.before)
		isRead := now.Line == nil || now.Line.Canonical || now.Line.Unread == 0
		atRest := shown != t.line && !isPartial && isRead && time.Since(changed) > steadyFor
		return t.isEchoed(now) || atRest || time.Since(changed) > limit
	})
	return last
}
