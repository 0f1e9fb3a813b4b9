package console

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
)

const startOfLine, endOfLine, backspace = "\x01", "\x05", "\x7f"

// probe settles what the screen cannot: that the shell takes keys as text, and
// where an unusual prompt ends. It types a space, at the start of the line if
// need be, and sees where that lands. It returns the keys that take it back.
func probe(ctx context.Context, c Console, f *Frame) (undo string, err error) {
	move, moveBack := startOfLine, endOfLine
	if f.showsBarePrompt() {
		if f.CursorGuessed {
			return "", nil
		}
		move, moveBack = "", ""
	}
	was := f.Page.Cursor()
	now, err := typeSpace(ctx, c, f, move+" ")
	if now != nil && now.Page.Cursor().Before == was.Before+"^A " {
		// Vi keys have only the arrow, which rings the bell on an empty line.
		left, _ := keys.Encode(surface.Key{Name: "left"}, f.Modes)
		right, _ := keys.Encode(surface.Key{Name: "right"}, f.Modes)
		// Two steps, as a space before a draft's last space would not show.
		left, moveBack = left+left, right+right
		if now, err = typeSpace(ctx, c, f, backspace+backspace+left+" "); err != nil {
			err = partly(err, "two keys were left on the line")
		}
	}
	refusal := f.halfTyped()
	switch {
	case err != nil:
		return "", err
	case now == nil:
		moveBack = ""
		refusal = surface.Refusef("draft", "the shell in %s does not show what is typed", f.Surface.ID).
			Suggest("If it is in vi's command mode, press i there.")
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
	now, _ := await(ctx, c, 2*time.Second, func(now *Frame) bool {
		is := now.Page.Cursor()
		if strings.HasPrefix(is.Before+is.After, was.Before+"^") {
			return is.Before == was.Before+"^A " && strings.HasPrefix(pressed, startOfLine)
		}
		return is.Before == was.Before+" " || strings.TrimRight(is.Before+is.After, " ") != strings.TrimRight(was.Before+was.After, " ")
	})
	return now, nil
}
