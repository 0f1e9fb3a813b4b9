package console

import (
	"context"
	"errors"
	"strings"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
)

func (t *turn) press(ctx context.Context) error {
	if err := sendKeys(ctx, t.console, t.frame, t.step.Action.Keys); err != nil {
		return err
	}
	t.notePressed(ctx)
	return nil
}

// sendKeys sends the keys in as few writes as it can. It pauses after Escape and before Enter, where a program would
// read two keys as one thing.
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
				return partlyDelivered(err, "only the first keys were sent")
			}
		}
		err = c.Send(ctx, text, false)
		run.Reset()
		sent = sent || err == nil
		if err == nil && beforeEnter && !f.takesEnterAtOnce() {
			err = awaitEnter(ctx, c, f, text)
		} else if err == nil && more && !beforeEnter {
			wait.Sleep(ctx, escapeDelay)
		}
		if errors.Is(err, errNeedsNoEnter) && i+2 == len(pressed) {
			return err
		}
		if err != nil && sent {
			return partlyDelivered(err, "only the first keys were sent")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// awaitEnter returns once Enter may follow the keys.
func awaitEnter(ctx context.Context, c Console, f *Frame, pressed string) error {
	seen, err := awaitInputHandled(ctx, c, f, pressed)
	if err != nil {
		return err
	}
	if IsMultiline(pressed) {
		// These keys hold an Enter of their own, so the program is expected to have moved on.
		return nil
	}
	return seen.checkAwaitsEnter(f, pressed)
}
