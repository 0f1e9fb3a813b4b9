package tmux

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
	"github.com/action-tui/action/terminals/internal/tty"
)

const (
	// burstGap is how long a program must have had its text before Enter. Coding
	// agents take an Enter within 120 ms of a burst for a newline in a paste.
	burstGap = 220 * time.Millisecond
	// escapeGap keeps Escape and the next key from being read as one alt+ key.
	escapeGap = 120 * time.Millisecond
	echoWait  = 15 * time.Millisecond
)

func (a *adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	p := step.Observation.Private.(*pane)
	outcome := surface.Outcome{Unverifiable: true}
	var err error
	switch step.Action.Verb {
	case surface.Type:
		outcome.Verification, err = a.client.typeText(ctx, p, step.Action)
	case surface.Press:
		err = a.client.press(ctx, p, step.Action.Keys)
	case surface.Focus:
		outcome.Verification, err = a.focus(ctx, p)
	default:
		err = surface.Errorf(surface.ActionNotSupported, "a pane does not take %s", step.Action.Verb)
	}
	return outcome, err
}

func (c *client) typeText(ctx context.Context, p *pane, action surface.Action) (*surface.Evidence, error) {
	if err := c.paste(ctx, p, action.Text, isMultiline(action.Text)); err != nil {
		return nil, err
	}
	if !action.Enter {
		return c.echoOf(ctx, p, action.Text), nil
	}
	if action.Text == "" {
		return nil, c.paste(ctx, p, "\r", false)
	}
	if err := p.awaitEndOfBurst(ctx); err != nil {
		return nil, partly(err, "the text was typed, but Enter was not sent")
	}
	evidence := c.echoOf(ctx, p, action.Text)
	if err := c.paste(ctx, p, "\r", false); err != nil {
		return nil, partly(err, "the text was typed, but Enter was not confirmed")
	}
	return evidence, nil
}

// partly reports a failure after some of the input has gone in.
func partly(err error, what string) error {
	failure := *surface.AsError(err)
	failure.Message = what + ": " + failure.Message
	if failure.Delivery == surface.NotDelivered {
		failure.Delivery = surface.Delivered
	}
	return &failure
}

// awaitEndOfBurst waits until the program has taken all its input, and a gap after that.
func (p *pane) awaitEndOfBurst(ctx context.Context) error {
	if p.line != nil && (p.line.Canonical || isShell(p.command)) {
		return nil
	}
	for quietSince := time.Now(); time.Since(quietSince) < burstGap; {
		if state, err := tty.Read(p.device); p.line != nil && err == nil && state.Unread > 0 {
			quietSince = time.Now()
		}
		if !pause(ctx, 10*time.Millisecond) {
			return surface.Errorf(surface.Timeout, "the program in pane %s has not read it yet", p.id).
				Suggest("When it has, use `action-tui press Enter -s tmux:%s`.", p.id)
		}
	}
	return nil
}

func isShell(command string) bool {
	return command == "bash" || command == "zsh" || command == "fish"
}

// echoOf looks for the end of the text on the screen, once more than it was there before.
func (c *client) echoOf(ctx context.Context, before *pane, text string) *surface.Evidence {
	words := strings.Fields(text[max(0, len(text)-60):])
	if len(words) == 0 || before.hidesInput() {
		return nil
	}
	last := strings.ToValidUTF8(words[len(words)-1], "")
	for look := range 2 {
		if look > 0 && !pause(ctx, echoWait) {
			break
		}
		now, err := c.capture(ctx, before.id, false)
		if err != nil || last == "" {
			break
		}
		if strings.Count(now.page.Screen.Text, last) > strings.Count(before.page.Screen.Text, last) {
			return &surface.Evidence{Channel: surface.ChannelTmux, Detail: "the text appeared on the screen"}
		}
	}
	return nil
}

// press sends keys together, except where a program would read two of them as one thing.
func (c *client) press(ctx context.Context, p *pane, pressed []surface.Key) error {
	var run strings.Builder
	sent := false
	for i, key := range pressed {
		bytes, err := keys.Encode(key, p.keyModes())
		if err != nil {
			return err
		}
		run.WriteString(bytes)
		more := i+1 < len(pressed)
		beforeEnter := more && pressed[i+1] == surface.Key{Name: "enter"} && bytes[0] >= ' '
		if more && bytes != "\x1b" && !beforeEnter {
			continue
		}
		err = c.paste(ctx, p, run.String(), false)
		run.Reset()
		sent = sent || err == nil
		if err == nil && beforeEnter {
			err = p.awaitEndOfBurst(ctx)
		} else if err == nil && more {
			pause(ctx, escapeGap)
		}
		if err != nil && sent {
			return partly(err, "only the first keys were sent")
		} else if err != nil {
			return err
		}
	}
	return nil
}

func pause(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}
