package ax

import (
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"time"

	"github.com/action-tui/action/internal/desktop/input"
	"github.com/action-tui/action/surface"
)

const (
	// hoverHold outlasts the half second after which toolkits show a tooltip.
	hoverHold = 700 * time.Millisecond
	// notchPixels is about three lines, which is how far toolkits scroll for one notch.
	notchPixels = 60
	// mostNotches bounds one turn of the wheel, and is how far it goes towards an end before each look.
	mostNotches = 200
)

func (e *errand) click(ctx context.Context) (surface.Outcome, error) {
	action := e.Action
	if _, err := e.aim(ctx, true); err != nil {
		return surface.Outcome{}, err
	}
	if on := e.Target.Is(surface.StateChecked); action.Verb != surface.Click && on == (action.Verb == surface.Check) && !e.Target.Is(surface.StateMixed) {
		return seen(surface.ChannelAX, "already "+string(action.Verb)+"ed"), nil
	}
	count := 1
	if action.Double {
		count = 2
	}
	if err := e.session.Click(ctx, action.Button, count); err != nil {
		return surface.Outcome{}, err
	}
	element := originOf(e.Target).element
	outcome := e.leaveMenuOpen(ctx, action.Button == surface.RightButton || element != nil && element.PressGrabs)
	// A window without a tree cannot be read back, and is not gone for that.
	outcome.Unverifiable = element == nil
	return outcome, nil
}

func (e *errand) hover(ctx context.Context) (surface.Outcome, error) {
	if _, err := e.aim(ctx, false); err != nil {
		return surface.Outcome{}, err
	}
	if e.Action.Stay {
		e.session.KeepPointer()
		// Giving the focus back could cover the target again.
		e.session.KeepFocus()
	}
	if err := input.Pause(ctx, hoverHold); err != nil {
		return surface.Outcome{}, surface.AsError(err).After(surface.Delivered)
	}
	return e.anyChange(ctx, 0, "the window changed while the pointer rested there"), nil
}

func (e *errand) drag(ctx context.Context) (surface.Outcome, error) {
	to, err := e.aim(ctx, true)
	if err == nil {
		err = e.session.Drag(ctx, to)
	}
	if err != nil {
		return surface.Outcome{}, err
	}
	return e.anyChange(ctx, scrollWait, "the window changed"), nil
}

func (e *errand) wheel(ctx context.Context) (surface.Outcome, error) {
	if _, err := e.aim(ctx, false); err != nil {
		return surface.Outcome{}, err
	}
	const overlap = 0.8
	direction := e.Action.Direction
	extent := e.Target.Rect.H
	if view := originOf(e.Target).setting.view; view != nil {
		extent = view.H
	}
	if direction == surface.Left || direction == surface.Right {
		extent = e.Target.Rect.W
	}
	pages := e.Action.Pages
	if pages == 0 {
		pages = 1
	}
	notches := int(max(1, min(math.Round(pages*overlap*float64(extent)/notchPixels), mostNotches)))
	toEnd := map[surface.Direction]surface.Direction{surface.Top: surface.Up, surface.Bottom: surface.Down}[direction]
	if toEnd != "" {
		direction = toEnd
		notches = mostNotches
	}
	var outcome surface.Outcome
	for {
		if err := e.session.Wheel(ctx, direction, notches); err != nil {
			return outcome, err
		}
		turn := e.anyChange(ctx, scrollWait, "the content moved")
		if turn.Verification == nil {
			break
		}
		outcome = turn
		if toEnd == "" {
			break
		}
	}
	if outcome.Verification == nil && e.Observation.AX.Available() {
		outcome.Warnings = []string{"nothing moved; the view may be at its end already"}
	}
	return outcome, nil
}

// anyChange looks for a difference from the last look, which it then replaces.
func (e *errand) anyChange(ctx context.Context, wait time.Duration, detail string) surface.Outcome {
	before := fingerprint(e.Observation.Tree)
	if e.Observation.AX.Available() && poll(ctx, wait, func() bool {
		now := e.look(ctx)
		if now == nil || fingerprint(now.Tree) == before {
			return false
		}
		e.Observation = now
		return true
	}) {
		return seen(surface.ChannelAX, detail)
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
