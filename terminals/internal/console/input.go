package console

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/internal/clock"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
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

	endOfPaste = "\x1b[201~"
)

// IsMultiline reports whether text is sent as a bracketed paste.
func IsMultiline(text string) bool { return strings.ContainsAny(text, "\r\n") }

func (f *Frame) checkText(text string) error {
	if IsMultiline(text) && strings.Contains(text, endOfPaste) {
		return surface.Errorf(surface.InvalidArgs, "the text holds ESC[201~, which would end a paste early and run the lines after it").
			Suggest("Remove that sequence.")
	}
	if f.Line == nil {
		return nil
	}
	// What is on the line already cannot be asked of the kernel. The screen gives an upper bound.
	if length := f.Line.CutsLine([]byte(text), len(f.Page.Cursor().Before)); length > 0 {
		return surface.Refusef("line_length", "the program in %s reads whole lines, and its terminal would cut this one of %d bytes at %d",
			f.Surface.ID, length, f.Line.LongestLine()).Suggest("Break the line, or pass the text through a file.")
	}
	return nil
}

func typeText(ctx context.Context, c Console, f *Frame, action surface.Action) (*surface.Evidence, error) {
	if action.Text == "" && action.Enter {
		return nil, c.Send(ctx, "\r", false)
	}
	if action.Text == "" {
		return nil, nil
	}
	if err := c.Send(ctx, action.Text, IsMultiline(action.Text)); err != nil {
		return nil, err
	}
	if !action.Enter {
		return echoOf(ctx, c, f, action.Text), nil
	}
	if err := awaitEndOfBurst(ctx, c, f, action.Text); err != nil {
		return nil, partly(err, "the text was typed, but Enter was not sent")
	}
	evidence := echoOf(ctx, c, f, action.Text)
	if err := c.Send(ctx, "\r", false); err != nil {
		return nil, partly(err, "the text was typed, but Enter was not confirmed")
	}
	return evidence, nil
}

// awaitEndOfBurst waits until the program has taken all its input, and a gap after that.
// A busy one handles its input long after reading it, which only its screen tells.
func awaitEndOfBurst(ctx context.Context, c Console, f *Frame, text string) error {
	// A program that a script starts goes by the name of the script's shell.
	if f.readsLines() || isShell(f.Surface.App) && !f.runsScript() {
		return nil
	}
	word, shown, read, unread := lastWord(text), f, time.Now(), false
	for quietSince := read; time.Since(quietSince) < burstGap; {
		now, err := c.Look(ctx)
		if err == nil {
			unread = now.Line != nil && now.Line.Unread > 0
		}
		switch {
		case err != nil:
		case unread:
			// It may take the text the moment after this look.
			read = time.Now().Add(echoWait)
			quietSince = read
		case time.Since(read) > drawPatience:
		case now.Page.Screen.Text == f.Page.Screen.Text, now.count(word) != shown.count(word), now.cursorLeft(shown):
			shown, quietSince = now, time.Now()
		}
		if !clock.Pause(ctx, echoWait) {
			return heldBack(f.Surface.ID, unread)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func heldBack(id string, unread bool) error {
	if unread {
		return surface.Errorf(surface.Timeout, "the program in %s has not read it yet", id).
			Suggest("When it has, use `action-tui press Enter -s %s`.", id)
	}
	return surface.Errorf(surface.Timeout, "time ran out while the program in %s was given a moment to show it", id).
		Suggest("Use `action-tui press Enter -s %s` now, and a --timeout of 2s or more next time.", id)
}

// echoOf looks for the end of the text on the screen, once more than it was there before.
func echoOf(ctx context.Context, c Console, before *Frame, text string) *surface.Evidence {
	word := lastWord(text)
	if word == "" || before.hidesInput() {
		return nil
	}
	now, err := await(ctx, c, echoWait, func(now *Frame) bool { return now.count(word) > before.count(word) })
	if err != nil || now == nil {
		return nil
	}
	return before.evidence("the text appeared on the screen")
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
	is, was := f.Page.Screen.Cursor, earlier.Page.Screen.Cursor
	return is != nil && (was == nil || *is != *was)
}

// press sends keys together, except where a program would read two of them as one thing.
func press(ctx context.Context, c Console, f *Frame, pressed []surface.Key) error {
	var run strings.Builder
	sent := false
	for i, key := range pressed {
		bytes, err := keys.Encode(key, f.Modes)
		if err != nil {
			return err
		}
		run.WriteString(bytes)
		more := i+1 < len(pressed)
		beforeEnter := more && pressed[i+1] == surface.Key{Name: "enter"} && bytes[0] >= ' '
		if more && bytes != "\x1b" && !beforeEnter {
			continue
		}
		text := run.String()
		err = c.Send(ctx, text, false)
		run.Reset()
		sent = sent || err == nil
		if err == nil && beforeEnter {
			err = awaitEndOfBurst(ctx, c, f, text)
		} else if err == nil && more {
			clock.Pause(ctx, escapeGap)
		}
		if err != nil && sent {
			return partly(err, "only the first keys were sent")
		} else if err != nil {
			return err
		}
	}
	return nil
}
