package ax

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

// hasFocus reports whether the app would send keys to the target. A window without a tree cannot be asked, and counts as yes.
func (in *inputAction) hasFocus(ctx context.Context) (bool, error) {
	element := originOf(in.Target).element
	if element == nil {
		return true, nil
	}
	return in.inspector.HasFocus(ctx, element)
}

// focusTarget gives the target the keyboard focus. If this route cannot, the error sends the engine to the next route.
func (in *inputAction) focusTarget(ctx context.Context, keys []surface.Key) error {
	if err := in.openKeyboard(ctx, keys); err != nil {
		return err
	}
	root := in.Target == in.Observation.Tree
	if root && in.Route == keyboardRoute && in.session.MenuOpen() {
		return nil
	}
	return in.waitForFocus(ctx, in.Route == keyboardRoute && !root)
}

// openKeyboard makes the window take keys, and returns once it knows that.
func (in *inputAction) openKeyboard(ctx context.Context, keys []surface.Key) (err error) {
	switch in.Route {
	case pointerRoute:
		err = in.clickTarget(ctx)
	case keyboardRoute:
		err = in.session.Activate(ctx)
	}
	if err != nil {
		return err
	}
	if err := in.session.UseKeyboard(in.Route == postRoute, keys); err != nil {
		return err
	}
	if in.Route == keyboardRoute && in.session.MenuOpen() {
		return nil
	}
	return in.session.Settle(ctx)
}

// waitForFocus waits until the target has the focus, and with ask requests it.
// It asks several times, because a browser that is still coming forward forgets the request.
func (in *inputAction) waitForFocus(ctx context.Context, ask bool) error {
	limit := focusWait
	tries := 3
	if in.Route == postRoute {
		limit = focusWait / 3
		tries = 1
	} else if element := originOf(in.Target).element; element != nil && element.Document != "" {
		tries = max(tries, int(catchUpWait(ctx)/focusWait))
	}
	has, err := in.hasFocus(ctx)
	for ; err == nil && !has && tries > 0; tries-- {
		if ask {
			if err := in.inspector.Focus(ctx, originOf(in.Target).element); err != nil {
				return err
			}
		}
		wait.Within(ctx, limit, pollInterval, func() bool {
			has, err = in.hasFocus(ctx)
			return has || err != nil
		})
	}
	if err == nil && !has {
		return surface.Errorf(surface.ActionNotSupported, "keys would not reach this %s", in.Target.Role).With("check", "supported")
	}
	return err
}

func (in *inputAction) press(ctx context.Context) (surface.Outcome, error) {
	keys := in.Action.Keys
	if err := in.focusTarget(ctx, keys); err != nil {
		return surface.Outcome{}, err
	}
	in.session.AwaitButtons(quirksOf(in.Step).ButtonLag)
	if sent, err := in.session.Press(ctx, keys...); err != nil {
		return surface.Outcome{}, in.partialFailure(err, sent, len(keys), "keys")
	}
	_ = in.session.Settle(ctx)
	// Keys can do anything, so only a change of the target's own text counts as their effect.
	now, err := in.Refresh(ctx, in.Observation, in.Target)
	changed := err == nil && now.Value != in.Target.Value
	// What opens while a field is edited is a list of suggestions, which must not keep the focus.
	if edited := changed && isField(in.Target); !edited {
		if outcome := in.leaveMenuOpen(ctx, false); outcome.Verification != nil {
			return outcome, nil
		}
	}
	if changed {
		return verified(surface.ChannelAX, "the value changed"), nil
	}
	return surface.Outcome{}, nil
}

func (in *inputAction) write(ctx context.Context) (surface.Outcome, error) {
	if fillsCell(in.Step) {
		return in.fillCell(ctx)
	}
	if writesRichText(in.Step) {
		if err := in.openKeyboard(ctx, nil); err != nil {
			return surface.Outcome{}, err
		}
		return in.writeRichText(ctx, in.Step, in)
	}
	text := input.Strokes(in.Action.Text)
	field := in.Target != in.Observation.Tree && in.Target.Role != surface.RoleTerminal
	caretKeys := in.caretKeys(field)
	if err := in.focusTarget(ctx, caretKeys); err != nil {
		return surface.Outcome{}, err
	}
	hasFocus := func() (bool, error) { return in.hasFocus(ctx) }
	if typesEnterOnly(in.Step) {
		if err := in.appendText(ctx); err != nil {
			return surface.Outcome{}, err
		}
		text = []rune(in.Action.Text)
	}
	if _, err := in.session.Press(ctx, caretKeys...); err != nil {
		return surface.Outcome{}, err
	}
	if !typesEnterOnly(in.Step) {
		if sent, err := in.session.Type(ctx, text, in.lineBreak(), hasFocus); err != nil {
			return surface.Outcome{}, in.partialFailure(err, sent, len(text), "characters")
		}
	}
	outcome := surface.Outcome{Unverifiable: true}
	if field {
		var err error
		outcome, err = in.readBack(ctx, string(text))
		if err != nil {
			return outcome, err
		}
	}
	if !in.Action.Enter {
		return outcome, nil
	}
	// Enter must go where the text went.
	err := in.session.Recheck(ctx, hasFocus)
	if err == nil {
		in.session.AwaitButtons(quirksOf(in.Step).ButtonLag)
		_, err = in.session.Press(ctx, surface.Key{Name: "enter"})
	}
	if err != nil {
		failure := surface.AsError(err)
		failure.Message = "the text was typed, but not Enter: " + failure.Message
		return outcome, failure
	}
	return outcome, nil
}

func (in *inputAction) appendText(ctx context.Context) error {
	if in.Action.Text == "" {
		return nil
	}
	err := in.backend.Perform(ctx, originOf(in.Target).element, platform.Operation{Do: platform.AppendText, Text: in.Action.Text})
	if err == nil {
		in.session.MarkSent()
	}
	return err
}

// lineBreak returns the key for a line break within the text. A field may send its text on a plain Enter.
func (in *inputAction) lineBreak() surface.Key {
	return surface.Key{Name: "enter", Shift: in.Target.Is(surface.StateMultiline)}
}

// checkKept reads a field again after it has lost the focus, which is when an app may cut or reformat its text.
func (in *inputAction) checkKept(ctx context.Context) error {
	const blurWait = 150 * time.Millisecond
	if !in.waitForTarget(ctx, in.Step, blurWait, func(now *surface.Node) bool { return now.Value != *in.typed }) {
		return nil
	}
	return surface.Errorf(surface.VerifyFailed, "the field held the text, but changed it on losing the focus").
		After(surface.Delivered).Suggest("Look at it before you try again.")
}

// caretKeys returns the keys that put the caret where the text belongs.
func (in *inputAction) caretKeys(field bool) []surface.Key {
	switch editing := in.input.Editing(); {
	case !field:
		return nil
	case in.Action.Verb == surface.Fill && in.Action.Text == "":
		return []surface.Key{editing.SelectAll, {Name: "backspace"}}
	case in.Action.Verb == surface.Fill:
		return []surface.Key{editing.SelectAll}
	case in.Target.Is(surface.StateMultiline):
		return []surface.Key{editing.TextEnd}
	default:
		return []surface.Key{editing.LineEnd}
	}
}

func (in *inputAction) readBack(ctx context.Context, want string) (surface.Outcome, error) {
	if in.Action.Verb == surface.Type {
		want = in.Target.Value + want
	}
	secret := in.Target.Is(surface.StateSecure)
	behind := true
	holds := func(now *surface.Node) bool {
		secret = now.Is(surface.StateSecure)
		behind = now.Value == in.Target.Value || strings.HasPrefix(want, now.Value)
		return secret || now.Value == want
	}
	if secret || in.waitForTarget(ctx, in.Step, effectWait, holds) || behind && in.waitForTarget(ctx, in.Step, catchUpWait(ctx), holds) {
		if secret {
			return surface.Outcome{Unverifiable: true}, nil
		}
		if !in.Action.Enter {
			in.typed = &want
		}
		return verified(surface.ChannelAX, "the text reads back"), nil
	}
	failure := surface.Errorf(surface.VerifyFailed, "the keys were sent, but the field does not hold the text")
	if in.Action.Enter {
		failure.Message += ", so Enter was not sent"
	}
	return surface.Outcome{}, failure.After(surface.Delivered).Suggest("Look at it before you try again.")
}

// catchUpWait is the longer wait for a field that has not caught up with the input yet.
// A browser answers a ping at once, but its page runs in another process, which may be seconds late.
func catchUpWait(ctx context.Context) time.Duration {
	const longest = 5 * time.Second
	if deadline, limited := ctx.Deadline(); limited {
		return min(longest, time.Until(deadline)/2)
	}
	return longest
}

// partialFailure adds to an error how many keys were sent. It does not give away the length of a password.
func (in *inputAction) partialFailure(err error, sent, total int, what string) error {
	failure := surface.AsError(err)
	switch {
	case sent == 0:
		return failure
	case in.Target.Is(surface.StateSecure):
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
