package console

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
)

const startOfLine, endOfLine, backspace = "\x01", "\x05", "\x7f"

const probePatience = 2 * time.Second

// probe settles what the screen cannot: that the shell takes keys as text, and
// where an unusual prompt ends. It types a space, at the start of the line if
// need be, and sees where that lands. It returns the keys that take it back, or the refusal for a draft.
func probe(ctx context.Context, c Console, f *Frame, refusal error) (undo string, err error) {
	move := startOfLine
	moveBack := endOfLine
	if f.shellName() == "fish" {
		// Its vi keys ignore ctrl+a without a sign.
		move, _ = keys.Encode(surface.Key{Name: "home"}, f.Modes)
		moveBack, _ = keys.Encode(surface.Key{Name: "end"}, f.Modes)
	}
	if isBarePrompt(f.typingCursor().Before) {
		if f.CursorGuessed {
			return "", nil
		}
		move = ""
		moveBack = ""
	}
	was := f.Page.Cursor()
	now, err := typeSpace(ctx, c, f, move+" ")
	if now != nil && now.Page.Cursor().Before == was.Before+"^A " {
		// Vi keys have only the arrow, which rings the bell on an empty line.
		left, _ := keys.Encode(surface.Key{Name: "left"}, f.Modes)
		right, _ := keys.Encode(surface.Key{Name: "right"}, f.Modes)
		// Two steps, as a space before a draft's last space would not show.
		left = left + left
		moveBack = right + right
		now, err = typeSpace(ctx, c, f, backspace+backspace+left+" ")
		if err != nil {
			err = partly(err, "two keys were left on the line")
		}
	}
	switch {
	case err != nil:
		return "", err
	case now == nil:
		moveBack = ""
		refusal = surface.Refusef("draft", "the shell in %s does not show what is typed", f.Surface.ID).
			Suggest("If it is in vi's command mode, use `action-tui press i --append -s %s`.", f.Surface.ID)
	case now.Page.Cursor().Before == was.Before+" ":
		return backspace, nil
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if err := c.Send(grace, backspace+moveBack, false); err != nil {
		return "", partly(err, "a space was left on the line")
	}
	return "", refusal
}

// typeSpace sends keys that end in a space, and returns the frame that shows it, or nil.
func typeSpace(ctx context.Context, c Console, f *Frame, pressed string) (*Frame, error) {
	if err := c.Send(ctx, pressed, false); err != nil {
		return nil, err
	}
	was := f.Page.Cursor()
	// A move is drawn before the space is, and "^A" may be drawn before it or not be gone yet.
	now, _ := await(ctx, c, probePatience, func(now *Frame) bool {
		is := now.Page.Cursor()
		if strings.HasPrefix(is.Before+is.After, was.Before+"^") {
			return is.Before == was.Before+"^A " && strings.HasPrefix(pressed, startOfLine)
		}
		return is.Before == was.Before+" " || strings.TrimRight(is.Before+is.After, " ") != strings.TrimRight(was.Before+was.After, " ")
	})
	return now, nil
}

// lastKey ends a probe. Once it shows, the program has handled the keys before it.
const lastKey = ","

// typeProbe sends keys that end in lastKey, and returns the frame that shows it.
func typeProbe(ctx context.Context, c Console, f *Frame, pressed string, bracketed bool) (*Frame, error) {
	if err := c.Send(ctx, pressed, bracketed); err != nil {
		return nil, err
	}
	was := unspaced(f.upToCursor())
	now, _ := await(ctx, c, probePatience, func(now *Frame) bool {
		is := unspaced(now.upToCursor())
		return strings.HasSuffix(unspaced(now.typingCursor().Before), lastKey) && is != was
	})
	if now == nil {
		return nil, surface.Refusef("draft", "the program in %s does not show what is typed", f.Surface.ID).After(surface.Uncertain).
			Suggest("Look at its line: Action's keys %q may appear there.", strings.ReplaceAll(pressed, backspace, ""))
	}
	return now, nil
}

// probeCompletion tells a shell's prompt from its `read -e`, where the same editor completes no variables.
// It first sends the keys that undo an earlier probe, and returns those that are still to be sent.
func probeCompletion(ctx context.Context, c Console, f *Frame, pending string) (undo string, takesCommands bool, err error) {
	usual := shellPrompt().MatchString(f.Page.Cursor().Before)
	var start, rest string
	switch {
	case f.shellName() == "bash":
		start = "$BASH_VERSIN"
		rest = "FO"
	case f.shellName() == "fish" && !usual:
		// Plugins for fish often put a finder on Tab.
		start = "$FISH_VERSIO"
		rest = "N"
	default:
		return pending, true, nil
	}
	now, err := typeProbe(ctx, c, f, pending+start+"\t"+lastKey, false)
	if err != nil {
		return "", false, err
	}
	shown := strings.Join(now.Page.Lines()[:now.Page.Cursor().Line], "") + strings.TrimRight(now.typingCursor().Before, " ")
	typed := shown[max(strings.LastIndex(shown, "$"), 0):]
	switch unspaced(typed) {
	case start + rest + lastKey:
		return strings.Repeat(backspace, len(start+rest+lastKey)+min(strings.Count(typed, " "), 1)), true, nil
	case typed:
		return strings.Repeat(backspace, len(typed)), false, nil
	default:
		// Completion is turned off, and the tab went in as text.
		return strings.Repeat(backspace, len(start+"\t"+lastKey)), usual, nil
	}
}

// probePaste pastes a letter and a backspace. A program that takes pastes as text keeps the letter. The line is left as it was.
func probePaste(ctx context.Context, c Console, f *Frame) (takesPastes bool, err error) {
	const kept = "_"
	now, err := typeProbe(ctx, c, f, kept+backspace+lastKey, true)
	if err != nil {
		return false, err
	}
	before := unspaced(f.upToCursor())
	shown := unspaced(now.upToCursor())
	takesPastes = !strings.HasSuffix(before+lastKey, shown)
	undo := backspace
	if takesPastes {
		undo += backspace
	}
	// A program may have dropped the backspace, or show it as nothing. The last key to erase is therefore sent by sight.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), probePatience)
	defer cancel()
	if err := c.Send(grace, undo, false); err != nil {
		return false, partly(err, "some keys were left on the line")
	}
	isClean := func(now *Frame) bool { return strings.HasSuffix(before, unspaced(now.upToCursor())) }
	now, _ = await(grace, c, probePatience, func(now *Frame) bool {
		return isClean(now) || takesPastes && strings.HasSuffix(before+kept, unspaced(now.upToCursor()))
	})
	if now == nil {
		return false, surface.Refusef("draft", "the line in %s did not come back to what it was", f.Surface.ID).After(surface.Uncertain).Suggest("Look at it.")
	}
	if !isClean(now) {
		err = c.Send(grace, backspace, false)
	}
	return takesPastes, err
}
