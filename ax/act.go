package ax

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

const (
	// effectWait is how long an app gets to show an effect that must come.
	effectWait = time.Second
	// scrollWait is shorter, as a view that is at its end never moves.
	scrollWait = 400 * time.Millisecond
)

var echoed = surface.Outcome{Unverifiable: true, Warnings: []string{"a page can show a written value that its scripts never saw, so this is not verified"}}

// Act implements surface.Adapter.
func (a *Adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if err := a.guard(ctx, step); err != nil {
		return surface.Outcome{}, err
	}
	if step.Action.Verb == surface.Focus {
		return seen(surface.ChannelNative, "the window has the focus"), a.backend.Raise(ctx, windowID(step.Observation.Surface))
	}
	return a.inTurn(ctx, step, a.deliver)
}

func (a *Adapter) deliver(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if usesInput(step) || step.Route == opening && a.hasInput(step.Observation) && a.input.Real() == nil {
		return a.sendInput(ctx, step)
	}
	element, operation, err := translate(step)
	if err != nil {
		return surface.Outcome{}, err
	}
	if element.Echoes && operation.Do.Has(platform.SetText|platform.AppendText|platform.SetNumber) && !step.Action.Enter {
		return echoed, a.backend.Perform(ctx, element, operation)
	}
	switch operation.Do {
	case platform.Scroll:
		return a.scroll(ctx, element, operation)
	case platform.Reveal:
		return a.reveal(ctx, step)
	case platform.SetText, platform.AppendText:
		return a.write(ctx, step, operation)
	case platform.Toggle:
		if a.isAsAsked(ctx, step) {
			return seen(surface.ChannelAX, "already "+string(step.Action.Verb)+"ed"), nil
		}
	case platform.Choose:
		// Some toolkits toggle, so choosing the current item would unselect it.
		if isOnlyChoice(step) {
			return seen(surface.ChannelAX, "already selected"), nil
		}
		if len(operation.Also) > 0 || step.Option != nil && step.Target.Is(surface.StateMultiselectable) {
			return a.selectExactly(ctx, step)
		}
	default:
	}
	return surface.Outcome{}, a.backend.Perform(ctx, element, operation)
}

// isAsAsked looks once more before a check or an uncheck, as a toggle would undo another action's.
func (a *Adapter) isAsAsked(ctx context.Context, step surface.Step) bool {
	if step.Action.Verb == surface.Click {
		return false
	}
	now, err := a.Refresh(ctx, step.Observation, step.Target)
	if err != nil || now.Is(surface.StateMixed) {
		return false
	}
	return (now.Is(surface.StateChecked) || now.Is(surface.StatePressed)) == (step.Action.Verb == surface.Check)
}

func seen(channel surface.Channel, detail string) surface.Outcome {
	return surface.Outcome{Verification: &surface.Evidence{Channel: channel, Detail: detail}}
}

func (a *Adapter) write(ctx context.Context, step surface.Step, operation platform.Operation) (surface.Outcome, error) {
	element := originOf(step.Target).element
	want := operation.Text
	if step.Action.Enter {
		// Another action may have written to the field since it was read.
		before, err := a.Refresh(ctx, step.Observation, step.Target)
		if err != nil {
			return surface.Outcome{}, err
		}
		want = before.Value + want
	}
	if err := a.backend.Perform(ctx, element, operation); err != nil {
		return surface.Outcome{}, err
	}
	// Some fields show that they are secret only once they hold text.
	now, err := a.Refresh(ctx, step.Observation, step.Target)
	secret := err == nil && now.Is(surface.StateSecure)
	if !step.Action.Enter {
		return surface.Outcome{Unverifiable: secret}, nil
	}
	// Enter must not submit anything but the text that was asked for.
	if !secret && !a.await(ctx, step, effectWait, func(n *surface.Node) bool { return n.Value == want }) {
		return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "the field does not hold the text, so Enter was not sent").
			After(surface.Delivered).Suggest("Look at it before you try again.")
	}
	if err := a.backend.Perform(ctx, element, platform.Operation{Do: platform.Confirm}); err != nil {
		failure := surface.AsError(err)
		failure.Message = "the text was typed, but Enter failed: " + failure.Message
		return surface.Outcome{}, failure.After(surface.Uncertain)
	}
	if secret {
		return surface.Outcome{Unverifiable: true}, nil
	}
	return seen(surface.ChannelAX, "the text read back before Enter"), nil
}

func (a *Adapter) scroll(ctx context.Context, scroller *platform.Element, operation platform.Operation) (surface.Outcome, error) {
	before, err := a.backend.Reread(ctx, scroller)
	if err != nil {
		return surface.Outcome{}, err
	}
	if err := a.backend.Perform(ctx, scroller, operation); err != nil {
		return surface.Outcome{}, err
	}
	if poll(ctx, scrollWait, func() bool {
		now, err := a.backend.Reread(ctx, scroller)
		return err == nil && now.Offset != before.Offset
	}) {
		return seen(surface.ChannelAX, "the content moved"), nil
	}
	end := strings.NewReplacer("up", "top", "down", "bottom").Replace(string(operation.Direction))
	return surface.Outcome{Unverifiable: true, Warnings: []string{"nothing moved; the view may be at the " + end + " already"}}, nil
}

func (a *Adapter) reveal(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if !step.Target.Is(surface.StateOffscreen) {
		return seen(surface.ChannelAX, "already in view"), nil
	}
	if err := a.backend.Perform(ctx, originOf(step.Target).element, platform.Operation{Do: platform.Reveal}); err != nil {
		return surface.Outcome{}, err
	}
	if a.await(ctx, step, effectWait, func(n *surface.Node) bool { return !n.Is(surface.StateOffscreen) && !n.Is(surface.StateHidden) }) {
		return seen(surface.ChannelAX, "the target is in view"), nil
	}
	return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "the scroll was delivered, but the target is still out of view").
		After(surface.Delivered).Suggest("Scroll in a direction instead.")
}

// await reads the target back until it satisfies the test.
func (a *Adapter) await(ctx context.Context, step surface.Step, limit time.Duration, test func(*surface.Node) bool) bool {
	return poll(ctx, limit, func() bool {
		now, err := a.Refresh(ctx, step.Observation, step.Target)
		return err == nil && test(now)
	})
}

func poll(ctx context.Context, limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); {
		if time.Now().After(deadline) {
			return false
		}
		select {
		case <-ctx.Done():
			return false
		case <-time.After(15 * time.Millisecond):
		}
	}
	return true
}
