package ax

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// hoverHold outlasts the half second after which toolkits show a tooltip.
	hoverHold = 700 * time.Millisecond
	// notchPixels is about three lines, which is how far toolkits scroll for one notch.
	notchPixels = 60
	// maxNotches bounds one turn of the wheel, and is how far it goes towards an end before each look.
	maxNotches = 200
)

func (in *inputAction) click(ctx context.Context) (surface.Outcome, error) {
	action := in.Action
	if _, err := in.aim(ctx, true); err != nil {
		return surface.Outcome{}, err
	}
	if on := in.Target.Is(surface.StateChecked); action.Verb != surface.Click && on == (action.Verb == surface.Check) && !in.Target.Is(surface.StateMixed) {
		return verified(surface.ChannelAX, "already "+string(action.Verb)+"ed"), nil
	}
	count := 1
	if action.Double {
		count = 2
	}
	if err := in.session.Click(ctx, action.Button, count); err != nil {
		return surface.Outcome{}, err
	}
	element := originOf(in.Target).element
	outcome := in.leaveMenuOpen(ctx, action.Button == surface.RightButton || element != nil && element.PressGrabs)
	// Without a tree, reading back would wrongly report that the target is gone.
	outcome.Unverifiable = element == nil
	return outcome, nil
}

// clickTarget is a plain click that prepares for something else, such as typing.
func (in *inputAction) clickTarget(ctx context.Context) error {
	if _, err := in.aim(ctx, true); err != nil {
		return err
	}
	return in.session.Click(ctx, surface.LeftButton, 1)
}

func (in *inputAction) hover(ctx context.Context) (surface.Outcome, error) {
	if _, err := in.aim(ctx, false); err != nil {
		return surface.Outcome{}, err
	}
	if in.Action.Stay {
		in.session.KeepPointer()
		// Giving the focus back could cover the target again.
		in.session.KeepFocus()
	}
	if !wait.Sleep(ctx, hoverHold) {
		return surface.Outcome{}, surface.AsError(ctx.Err()).After(surface.Delivered)
	}
	return in.anyChange(ctx, 0, "the window changed while the pointer rested there"), nil
}

func (in *inputAction) drag(ctx context.Context) (surface.Outcome, error) {
	to, err := in.aim(ctx, true)
	if err == nil {
		err = in.session.Drag(ctx, to)
	}
	if err != nil {
		return surface.Outcome{}, err
	}
	return in.anyChange(ctx, scrollWait, "the window changed"), nil
}

func (in *inputAction) wheel(ctx context.Context) (surface.Outcome, error) {
	if _, err := in.aim(ctx, false); err != nil {
		return surface.Outcome{}, err
	}
	const overlap = 0.8
	direction := in.Action.Direction
	extent := in.Target.Rect.H
	if view := originOf(in.Target).inherited.view; view != nil {
		extent = view.H
	}
	if direction == surface.Left || direction == surface.Right {
		extent = in.Target.Rect.W
	}
	pages := cmp.Or(in.Action.Pages, 1)
	notches := int(max(1, min(math.Round(pages*overlap*float64(extent)/notchPixels), maxNotches)))
	toEnd := map[surface.Direction]surface.Direction{surface.Top: surface.Up, surface.Bottom: surface.Down}[direction]
	if toEnd != "" {
		direction = toEnd
		notches = maxNotches
	}
	var outcome surface.Outcome
	for {
		if err := in.session.Wheel(ctx, direction, notches); err != nil {
			return outcome, err
		}
		turn := in.anyChange(ctx, scrollWait, "the content moved")
		if turn.Verification == nil {
			break
		}
		outcome = turn
		if toEnd == "" {
			break
		}
	}
	if outcome.Verification == nil && in.Observation.AX.Available() {
		outcome.Warnings = []string{"nothing moved; the view may be at its end already"}
	}
	return outcome, nil
}

// anyChange waits for the window to differ from the step's observation, which it then replaces.
func (in *inputAction) anyChange(ctx context.Context, limit time.Duration, detail string) surface.Outcome {
	before := fingerprint(in.Observation.Tree)
	changed := func() bool {
		now := in.observeAgain(ctx)
		if now == nil || fingerprint(now.Tree) == before {
			return false
		}
		in.Observation = now
		return true
	}
	if in.Observation.AX.Available() && wait.Within(ctx, limit, pollInterval, changed) {
		return verified(surface.ChannelAX, detail)
	}
	return surface.Outcome{Unverifiable: true}
}

// fingerprint leaves out the focus, which any input moves.
func fingerprint(tree *surface.Node) uint64 {
	hash := fnv.New64a()
	for node := range tree.All() {
		states := slices.DeleteFunc(slices.Clone(node.States), func(s surface.State) bool { return s == surface.StateFocused })
		_, _ = fmt.Fprintln(hash, node.Role, node.Name, node.Value, node.Rect, states)
	}
	return hash.Sum64()
}
