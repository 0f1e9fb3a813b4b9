package engine

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	verifyPause = 15 * time.Millisecond
	// requiredEffectWait is for actions whose effect is known, so that its absence is a failure.
	requiredEffectWait = time.Second
	// anyEffectWait is for a click, which may well change nothing that can be seen.
	anyEffectWait = 60 * time.Millisecond
)

// errHalfway says that a box with three states has moved on, but not to the wanted one.
var errHalfway = surface.Errorf(surface.VerifyFailed, "the box goes round its states without reaching that one").
	After(surface.Delivered).Suggest("Look at it before you try again.")

func isHalfway(step surface.Step, now *surface.Node) bool {
	if step.Action.Verb != surface.Check && step.Action.Verb != surface.Uncheck {
		return false
	}
	wasMixed, isMixed := step.Target.Is(surface.StateMixed), now.Is(surface.StateMixed)
	return wasMixed != isMixed && (isMixed || isOn(now) != (step.Action.Verb == surface.Check))
}

// verify reads the target back. No evidence and no error means delivered, effect unknown.
func (e *Engine) verify(ctx context.Context, p *plan) (*surface.Evidence, error) {
	action, before := p.step.Action, p.step.Target
	required := slices.Contains([]surface.Verb{surface.Fill, surface.Type, surface.Select, surface.Check, surface.Uncheck}, action.Verb)
	if before.Is(surface.StateSecure) || !required && action.Verb != surface.Click {
		return nil, nil
	}
	// Enter often sends the text away.
	required = required && !action.Enter
	until := time.Now().Add(anyEffectWait)
	if required {
		until = time.Now().Add(requiredEffectWait)
	}
	var mismatch string
	for {
		now, options, err := e.reread(ctx, p)
		if code := surface.CodeOf(err); code == surface.StaleRef || code == surface.SurfaceNotFound {
			if required {
				return nil, nil
			}
			return &surface.Evidence{Channel: p.view.Source, Detail: "the target is gone"}, nil
		}
		if surface.CodeOf(err) == surface.DialogOpen {
			return nil, err
		}
		if err == nil {
			if isHalfway(p.step, now) {
				return nil, errHalfway
			}
			detail, seen := effect(p.step, now, options)
			if seen {
				return &surface.Evidence{Channel: p.view.Source, Detail: detail}, nil
			}
			mismatch = detail
		}
		if err != nil || time.Now().After(until) || !pause(ctx, verifyPause) {
			break
		}
	}
	// A read that failed must not turn a delivered action into an error.
	if !required || mismatch == "" {
		return nil, nil
	}
	return nil, surface.Errorf(surface.VerifyFailed, "the %s was delivered, but %s %s", action.Verb, describe(before), mismatch).
		After(surface.Delivered).Suggest("Look at it before you try again.")
}

func (e *Engine) reread(ctx context.Context, p *plan) (target *surface.Node, options []*surface.Node, err error) {
	read := func(node *surface.Node) (*surface.Node, error) {
		return p.view.adapter.(surface.Refresher).Refresh(ctx, p.view.Observation, node)
	}
	if _, ok := p.view.adapter.(surface.Refresher); !ok {
		view, err := e.Observe(ctx, p.view.Surface.ID, surface.ObserveOptions{All: true})
		if err != nil {
			return nil, nil, err
		}
		read = func(node *surface.Node) (*surface.Node, error) { return view.successor(p.view, node) }
	}
	if target, err = read(p.step.Target); err != nil || p.step.Option == nil {
		return target, nil, err
	}
	// An option may vanish with its menu; the target's value still tells.
	for _, option := range chosenOptions(p.step) {
		now, _ := read(option)
		options = append(options, now)
	}
	return target, options, nil
}

// successor finds a node again after an action, which may have changed its name or its row.
func (v *View) successor(old *View, node *surface.Node) (*surface.Node, error) {
	for _, e := range v.entries {
		if node.Handle != "" && e.node.Handle == node.Handle && v.place() == old.place() {
			return e.node, nil
		}
	}
	return v.Track(old.Pin(node))
}

// effect describes the change that was hoped for, or what is there instead.
// Typed text may be a secret, so it gives lengths and never values.
func effect(step surface.Step, now *surface.Node, options []*surface.Node) (detail string, seen bool) {
	before, text := step.Target, step.Action.Text
	switch step.Action.Verb {
	case surface.Fill:
		if now.Value == text || before.Range != nil && sameNumber(now.Value, text) {
			return "the value reads back", true
		}
		return fmt.Sprintf("holds something else (%d characters, where %d were sent)", len([]rune(now.Value)), len([]rune(text))), false
	case surface.Type:
		if strings.Contains(now.Value, text) && (now.Value != before.Value || text == "") {
			return "the text reads back", true
		}
		return "does not hold the text", false
	case surface.Check, surface.Uncheck:
		if want := step.Action.Verb == surface.Check; isOn(now) == want && !now.Is(surface.StateMixed) {
			return fmt.Sprintf("checked: %t -> %t", isOn(before), want), true
		}
		return "did not change", false
	case surface.Select:
		chosen := len(options) > 0 && !slices.ContainsFunc(options, func(option *surface.Node) bool { return option == nil || !isChosen(option) })
		if len(options) > 1 && chosen {
			return fmt.Sprintf("the %d options are selected", len(options)), true
		}
		if chosen || len(options) < 2 && surface.FoldName(now.Value) == surface.FoldName(text) {
			return "the option is selected", true
		}
		return "shows another choice", false
	default:
		return anyChange(before, now)
	}
}

func sameNumber(a, b string) bool {
	x, errX := strconv.ParseFloat(strings.TrimSpace(a), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(b), 64)
	return errX == nil && errY == nil && math.Abs(x-y) <= 1e-6*max(1, math.Abs(y))
}

func anyChange(before, now *surface.Node) (string, bool) {
	for _, state := range []surface.State{
		surface.StateChecked, surface.StatePressed, surface.StateSelected, surface.StateExpanded, surface.StateDisabled, surface.StateHidden,
	} {
		if before.Is(state) != now.Is(state) {
			return fmt.Sprintf("%s: %t -> %t", state, before.Is(state), now.Is(state)), true
		}
	}
	if before.Value != now.Value {
		return "the value changed", true
	}
	if before.Name != now.Name && now.Name != "" {
		return "the name changed", true
	}
	return "", false
}
