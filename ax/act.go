package ax

import (
	"context"
	"time"

	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// effectWait is how long an app gets to show an effect that must come.
	effectWait = time.Second
	// scrollWait is shorter, as a view that is at its end never moves.
	scrollWait   = 400 * time.Millisecond
	pollInterval = 15 * time.Millisecond
)

var unverifiedPageWrite = surface.Outcome{Unverifiable: true, Warnings: []string{"a page can show a written value that its scripts never saw, so this is not verified"}}

// Act implements surface.Adapter.
func (a *Adapter) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if err := a.guard(ctx, step); err != nil {
		return surface.Outcome{}, err
	}
	if step.Action.Verb == surface.Focus {
		return verified(surface.ChannelNative, "the window has the focus"), a.backend.Raise(ctx, windowID(step.Observation.Surface))
	}
	return a.withAppLock(ctx, step, a.deliver)
}

func (a *Adapter) deliver(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if usesInput(step) || step.Route == menuRoute && a.hasInput(step.Observation) && a.input.Real() == nil {
		return a.sendInput(ctx, step)
	}
	element, operation, err := translate(step)
	if err != nil {
		return surface.Outcome{}, err
	}
	if element.EchoesWrites && operation.Do.Has(platform.SetText|platform.AppendText|platform.SetNumber) && !step.Action.Enter {
		return unverifiedPageWrite, a.backend.Perform(ctx, element, operation)
	}
	switch {
	case writesRichText(step):
		return a.writeRichText(ctx, step, nil)
	case fillsCell(step):
		return a.setCell(ctx, step, operation)
	case revisesField(step):
		return surface.Outcome{}, a.reviseField(ctx, step, operation)
	}
	switch operation.Do {
	case platform.Scroll:
		return a.scroll(ctx, element, operation)
	case platform.Reveal:
		return a.reveal(ctx, step)
	case platform.SetText, platform.AppendText:
		return a.write(ctx, step, operation)
	case platform.Toggle:
		if a.isAlreadySet(ctx, step) {
			return verified(surface.ChannelAX, "already "+string(step.Action.Verb)+"ed"), nil
		}
	case platform.Choose:
		return a.selectItems(ctx, step, element, operation)
	default:
	}
	return surface.Outcome{}, a.backend.Perform(ctx, element, operation)
}

// isAlreadySet reads the state again before a check or an uncheck. Another action may just have set it, and a toggle would undo that.
func (a *Adapter) isAlreadySet(ctx context.Context, step surface.Step) bool {
	if step.Action.Verb == surface.Click {
		return false
	}
	now, err := a.Refresh(ctx, step.Observation, step.Target)
	if err != nil || now.Is(surface.StateMixed) {
		return false
	}
	return now.IsOn() == (step.Action.Verb == surface.Check)
}

func verified(channel surface.Channel, detail string) surface.Outcome {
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
	if !secret && !a.waitForTarget(ctx, step, effectWait, func(n *surface.Node) bool { return n.Value == want }) {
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
	return verified(surface.ChannelAX, "the text read back before Enter"), nil
}

func (a *Adapter) scroll(ctx context.Context, scroller *platform.Element, operation platform.Operation) (surface.Outcome, error) {
	before, err := a.backend.Reread(ctx, scroller)
	if err != nil {
		return surface.Outcome{}, err
	}
	if err := a.backend.Perform(ctx, scroller, operation); err != nil {
		return surface.Outcome{}, err
	}
	if wait.Within(ctx, scrollWait, pollInterval, func() bool {
		now, err := a.backend.Reread(ctx, scroller)
		return err == nil && now.Offset != before.Offset
	}) {
		return verified(surface.ChannelAX, "the content moved"), nil
	}
	end := operation.Direction
	switch end {
	case surface.Up:
		end = surface.Top
	case surface.Down:
		end = surface.Bottom
	default:
	}
	return surface.Outcome{Unverifiable: true, Warnings: []string{"nothing moved; the view may be at the " + string(end) + " already"}}, nil
}

func (a *Adapter) reveal(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if !step.Target.Is(surface.StateOffscreen) {
		return verified(surface.ChannelAX, "already in view"), nil
	}
	if err := a.backend.Perform(ctx, originOf(step.Target).element, platform.Operation{Do: platform.Reveal}); err != nil {
		return surface.Outcome{}, err
	}
	if a.waitForTarget(ctx, step, effectWait, func(n *surface.Node) bool { return !n.Is(surface.StateOffscreen) && !n.Is(surface.StateHidden) }) {
		return verified(surface.ChannelAX, "the target is in view"), nil
	}
	return surface.Outcome{}, surface.Errorf(surface.VerifyFailed, "the scroll was delivered, but the target is still out of view").
		After(surface.Delivered).Suggest("Scroll in a direction instead.")
}

// waitForTarget reads the target again until it satisfies the test.
func (a *Adapter) waitForTarget(ctx context.Context, step surface.Step, limit time.Duration, test func(*surface.Node) bool) bool {
	return wait.Within(ctx, limit, pollInterval, func() bool {
		now, err := a.Refresh(ctx, step.Observation, step.Target)
		return err == nil && test(now)
	})
}
