package input

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// burst is how many characters are typed between two checks of the app's focus.
	burst = 32
	// lookahead is how much of the text a keyboard is given at once, so that it can map keys for it in advance.
	lookahead = 256
	// heldWait is how long typing pauses for a key that the person presses meanwhile.
	heldWait = 500 * time.Millisecond
)

// UseKeyboard chooses between posting to the process and the real keyboard,
// and refuses the keys if any of them cannot be sent.
func (s *Session) UseKeyboard(posted bool, keys []surface.Key) error {
	keyboard, err := s.link.Keyboard(posted)
	if err != nil {
		return s.Fail(err)
	}
	s.keyboard = keyboard
	for _, key := range keys {
		if err := keyboard.Check(key); err != nil {
			return s.Fail(err)
		}
	}
	return nil
}

// Press sends keys in turn, and returns how many were sent.
func (s *Session) Press(ctx context.Context, keys ...surface.Key) (int, error) {
	for i, key := range keys {
		if i > 0 {
			// A key may open a dialog, which must not get the next one.
			if err := s.Settle(ctx); err != nil {
				return i, err
			}
		}
		if err := s.sendWhenFree(ctx, func() error { return s.keyboard.Press(ctx, key) }); err != nil {
			return i, err
		}
		if s.buttonLag > 0 && mayPressButton(key) && s.link.Settle(ctx) == nil {
			// A cancel must not let the next action overtake the click.
			time.Sleep(s.buttonLag)
		}
	}
	return len(keys), nil
}

// AwaitButtons has Press wait after each key that could press a button, in an app whose buttons click that much later.
func (s *Session) AwaitButtons(lag time.Duration) { s.buttonLag = lag }

func mayPressButton(key surface.Key) bool {
	return key.Name == "enter" || key.Name == "space" || key.Alt || key.Ctrl && key.IsCharacter()
}

// Type sends a text whose only control characters are line breaks and tabs, and
// returns how many of its Strokes were sent. Between bursts it asks whether the
// target still has the keys.
func (s *Session) Type(ctx context.Context, text []rune, lineBreak surface.Key, hasKeys func() (bool, error)) (int, error) {
	var sent, unchecked int
	for sent < len(text) {
		if unchecked >= burst {
			if err := s.Recheck(ctx, hasKeys); err != nil {
				return sent, err
			}
			unchecked = 0
		}
		run := text[sent:min(len(text), sent+lookahead)]
		count := 1
		if end := slices.IndexFunc(run, unicode.IsControl); end >= 0 {
			run = run[:end]
		}
		err := s.sendWhenFree(ctx, func() (err error) {
			if len(run) > 0 {
				count, err = s.keyboard.Type(ctx, run)
				if err != nil && count > 0 {
					sent += count
					s.sent = true
				}
				return err
			}
			unchecked = burst
			if text[sent] == '\t' {
				return s.keyboard.Press(ctx, surface.Key{Name: "tab"})
			}
			return s.keyboard.Press(ctx, lineBreak)
		})
		if err != nil {
			return sent, err
		}
		sent += count
		unchecked += count
	}
	return sent, nil
}

// Strokes returns a text's characters, with each kind of line break as one "\n".
func Strokes(text string) []rune {
	return []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
}

// Recheck lets the app catch up, and fails if the target no longer has the keys.
func (s *Session) Recheck(ctx context.Context, hasKeys func() (bool, error)) error {
	if err := s.Settle(ctx); err != nil {
		return err
	}
	has, err := hasKeys()
	if err == nil && !has {
		return s.focusLost()
	}
	return s.Fail(err)
}

func (s *Session) sendWhenFree(ctx context.Context, send func() error) error {
	for ctx.Err() == nil {
		switch err := send(); {
		case err == nil:
			s.sent = true
			return nil
		case errors.Is(err, ErrFocusLost):
			return s.focusLost()
		case !errors.Is(err, ErrHeld):
			return s.Fail(err)
		}
		if !wait.Sleep(ctx, pollInterval) {
			break
		}
		if err := s.waitForRelease(ctx, heldWait); err != nil {
			return s.Fail(err)
		}
	}
	return s.Fail(ctx.Err())
}

func (s *Session) focusLost() error {
	// The person may have gone to another app, and is not to be pulled away from it.
	// The window manager says so a moment after the keys have stopped arriving.
	const lag = 150 * time.Millisecond
	elsewhere, _ := waitFor(context.Background(), lag, func() (bool, error) {
		front, err := s.link.Front()
		return front.ID != 0 && front.PID != s.window.PID, err
	})
	s.keepFocus = s.keepFocus || elsewhere
	return s.Fail(surface.Refusef("focus", "%v", ErrFocusLost).Suggest("Look at it before you try again."))
}
