package ax

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/surface"
)

// hasKeys is true of a window without a tree, for which the window system's word must do.
func (e *errand) hasKeys(ctx context.Context) (bool, error) {
	element := originOf(e.Target).element
	if element == nil {
		return true, nil
	}
	return e.aimer.HasKeys(ctx, element)
}

// takeKeys returns once keys would reach the target. If this route cannot bring that about, the next may.
func (e *errand) takeKeys(ctx context.Context, keys []surface.Key) (err error) {
	switch e.Route {
	case pointer:
		_, err = e.aim(ctx, true)
		if err == nil {
			err = e.session.Click(ctx, surface.LeftButton, 1)
		}
	case keyboard:
		err = e.session.Activate(ctx)
	}
	if err != nil {
		return err
	}
	if err := e.session.UseKeyboard(e.Route == posting, keys); err != nil {
		return err
	}
	root := e.Target == e.Observation.Tree
	if root && e.Route == keyboard && e.session.MenuOpen() {
		return nil
	}
	if err := e.session.Settle(ctx); err != nil {
		return err
	}
	return e.awaitKeys(ctx, e.Route == keyboard && !root)
}

// awaitKeys asks for the focus more than once, as a browser that is still coming forward forgets the request.
func (e *errand) awaitKeys(ctx context.Context, ask bool) error {
	wait := aimWait
	tries := 3
	if e.Route == posting {
		wait = aimWait / 3
		tries = 1
	} else if element := originOf(e.Target).element; element != nil && element.Document != "" {
		tries = max(tries, int(catchUpWait(ctx)/aimWait))
	}
	has, err := e.hasKeys(ctx)
	for ; err == nil && !has && tries > 0; tries-- {
		if ask {
			if err := e.aimer.GiveKeys(ctx, originOf(e.Target).element); err != nil {
				return err
			}
		}
		poll(ctx, wait, func() bool { has, err = e.hasKeys(ctx); return has || err != nil })
	}
	if err == nil && !has {
		return surface.Errorf(surface.ActionNotSupported, "keys would not reach this %s", e.Target.Role).With("check", "supported")
	}
	return err
}

func (e *errand) press(ctx context.Context) (surface.Outcome, error) {
	keys := e.Action.Keys
	if err := e.takeKeys(ctx, keys); err != nil {
		return surface.Outcome{}, err
	}
	e.session.AwaitButtons(habitsOf(e.Step).ButtonLag)
	if sent, err := e.session.Press(ctx, keys...); err != nil {
		return surface.Outcome{}, e.partly(err, sent, len(keys), "keys")
	}
	_ = e.session.Settle(ctx)
	// Keys can do anything, so only a change of the target's own text counts as their effect.
	now, err := e.Refresh(ctx, e.Observation, e.Target)
	changed := err == nil && now.Value != e.Target.Value
	// What opens while a field is edited is a list of suggestions, which must not keep the focus.
	if edited := changed && isField(e.Target); !edited {
		if outcome := e.leaveMenuOpen(ctx, false); outcome.Verification != nil {
			return outcome, nil
		}
	}
	if changed {
		return seen(surface.ChannelAX, "the value changed"), nil
	}
	return surface.Outcome{}, nil
}

func (e *errand) write(ctx context.Context) (surface.Outcome, error) {
	text := input.Strokes(e.Action.Text)
	field := e.Target != e.Observation.Tree && e.Target.Role != surface.RoleTerminal
	caretKeys := e.caretKeys(field)
	if err := e.takeKeys(ctx, caretKeys); err != nil {
		return surface.Outcome{}, err
	}
	hasKeys := func() (bool, error) { return e.hasKeys(ctx) }
	if typesEnterOnly(e.Step) {
		if err := e.appendText(ctx); err != nil {
			return surface.Outcome{}, err
		}
		text = []rune(e.Action.Text)
	}
	if _, err := e.session.Press(ctx, caretKeys...); err != nil {
		return surface.Outcome{}, err
	}
	if !typesEnterOnly(e.Step) {
		if sent, err := e.session.Type(ctx, text, e.lineBreak(), hasKeys); err != nil {
			return surface.Outcome{}, e.partly(err, sent, len(text), "characters")
		}
	}
	outcome := surface.Outcome{Unverifiable: true}
	if field {
		var err error
		outcome, err = e.readBack(ctx, string(text))
		if err != nil {
			return outcome, err
		}
	}
	if !e.Action.Enter {
		return outcome, nil
	}
	// Enter must go where the text went.
	err := e.session.Recheck(ctx, hasKeys)
	if err == nil {
		e.session.AwaitButtons(habitsOf(e.Step).ButtonLag)
		_, err = e.session.Press(ctx, surface.Key{Name: "enter"})
	}
	if err != nil {
		failure := surface.AsError(err)
		failure.Message = "the text was typed, but not Enter: " + failure.Message
		return outcome, failure
	}
	return outcome, nil
}

func (e *errand) appendText(ctx context.Context) error {
	if e.Action.Text == "" {
		return nil
	}
	err := e.backend.Perform(ctx, originOf(e.Target).element, platform.Operation{Do: platform.AppendText, Text: e.Action.Text})
	if err == nil {
		e.session.MarkSent()
	}
	return err
}

// lineBreak returns the key for a line break within the text. A field may send its text on a plain Enter.
func (e *errand) lineBreak() surface.Key {
	return surface.Key{Name: "enter", Shift: e.Target.Is(surface.StateMultiline)}
}

// checkKept reads a field again after it has lost the focus, which is when an app may cut or reformat its text.
func (e *errand) checkKept(ctx context.Context) error {
	const blurWait = 150 * time.Millisecond
	if !e.await(ctx, e.Step, blurWait, func(now *surface.Node) bool { return now.Value != *e.typed }) {
		return nil
	}
	return surface.Errorf(surface.VerifyFailed, "the field held the text, but changed it on losing the focus").
		After(surface.Delivered).Suggest("Look at it before you try again.")
}

// caretKeys returns the keys that put the caret where the text belongs.
func (e *errand) caretKeys(field bool) []surface.Key {
	switch editing := e.input.Editing(); {
	case !field:
		return nil
	case e.Action.Verb == surface.Fill && e.Action.Text == "":
		return []surface.Key{editing.SelectAll, {Name: "backspace"}}
	case e.Action.Verb == surface.Fill:
		return []surface.Key{editing.SelectAll}
	case e.Target.Is(surface.StateMultiline):
		return []surface.Key{editing.TextEnd}
	default:
		return []surface.Key{editing.LineEnd}
	}
}

func (e *errand) readBack(ctx context.Context, want string) (surface.Outcome, error) {
	if e.Action.Verb == surface.Type {
		want = e.Target.Value + want
	}
	secret := e.Target.Is(surface.StateSecure)
	behind := true
	holds := func(now *surface.Node) bool {
		secret = now.Is(surface.StateSecure)
		behind = now.Value == e.Target.Value || strings.HasPrefix(want, now.Value)
		return secret || now.Value == want
	}
	if secret || e.await(ctx, e.Step, effectWait, holds) || behind && e.await(ctx, e.Step, catchUpWait(ctx), holds) {
		if secret {
			return surface.Outcome{Unverifiable: true}, nil
		}
		if !e.Action.Enter {
			e.typed = &want
		}
		return seen(surface.ChannelAX, "the text reads back"), nil
	}
	failure := surface.Errorf(surface.VerifyFailed, "the keys were sent, but the field does not hold the text")
	if e.Action.Enter {
		failure.Message += ", so Enter was not sent"
	}
	return surface.Outcome{}, failure.After(surface.Delivered).Suggest("Look at it before you try again.")
}

// catchUpWait is the time for a field that is behind: it lacks the focus, or shows its old text or only the start of the new.
// A browser answers a ping at once, while its page has a process of its own that may be seconds late.
func catchUpWait(ctx context.Context) time.Duration {
	const longest = 5 * time.Second
	if deadline, limited := ctx.Deadline(); limited {
		return min(longest, time.Until(deadline)/2)
	}
	return longest
}

// partly says how far the keys got. A password's length stays secret.
func (e *errand) partly(err error, sent, total int, what string) error {
	failure := surface.AsError(err)
	switch {
	case sent == 0:
		return failure
	case e.Target.Is(surface.StateSecure):
		failure.Message = "stopped part of the way: " + failure.Message
	default:
		failure.Message = fmt.Sprintf("stopped after %d of %d %s: %s", sent, total, what, failure.Message)
		failure = failure.With("sent", sent)
	}
	if failure.Code == surface.Timeout {
		return failure.Suggest("Look at what has arrived, so as not to repeat it, and allow the rest more time with --timeout.")
	}
	return failure
}
