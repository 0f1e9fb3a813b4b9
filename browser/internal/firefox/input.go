package firefox

import (
	"context"
	_ "embed"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

//go:embed receiver.js
var receiverScript string

// receiver finds the frame at a point, or with no point the focused frame, and its place in the top viewport. Input has
// to be sent to that frame, since Firefox does not pass it on to one that has a process of its own.
func (b *browser) receiver(ctx context.Context, t *tab, at *page.Point) (frame string, place page.Projection, err error) {
	place = page.Projection{ScaleX: 1, ScaleY: 1}
	call := invocation{function: page.Function(receiverScript)}
	frame = t.context
	current := frame
	reached := place
	for {
		if at != nil {
			inner := reached.Into(*at)
			call.arguments = []any{inner.X, inner.Y}
		}
		result, err := b.evaluate(ctx, t, current, call)
		if err != nil {
			return "", place, driver.Undelivered(err)
		}
		var parts []value
		if json.Unmarshal(result.Value, &parts) != nil || len(parts) != 5 {
			return frame, place, nil
		}
		var inner page.Projection
		for i, term := range []*float64{&inner.X, &inner.Y, &inner.ScaleX, &inner.ScaleY} {
			*term, _ = strconv.ParseFloat(string(parts[i+1].Value), 64)
		}
		outer := current
		current = parts[0].context()
		reached = reached.Through(inner)
		// Within one process, Firefox misplaces a point that is sent to a scaled frame, so that goes to the frame's page instead.
		scaled := reached.ScaleX != place.ScaleX || reached.ScaleY != place.ScaleY
		if at == nil || !scaled || !b.shareProcess(ctx, t, outer, current) {
			frame = current
			place = reached
		}
	}
}

// SendPointer implements driver.Driver. All the events go to the frame that the first one meets.
func (b *browser) SendPointer(ctx context.Context, id string, events []driver.PointerEvent) error {
	t, err := b.known(id)
	if err != nil || len(events) == 0 {
		return err
	}
	if err := b.focusPage(ctx, t); err != nil {
		return err
	}
	frame, place, err := b.receiver(ctx, t, &events[0].Point)
	if err != nil {
		return err
	}
	// Firefox counts clicks by itself, and without this would take this click and the last for a double click.
	if err := b.ask(ctx, t, "input.releaseActions", params{"context": frame}, nil); err != nil {
		return driver.Undelivered(err)
	}
	if events[0].Adding {
		key := "\ue009"
		if runtime.GOOS == "darwin" {
			key = "\ue03d"
		}
		if err := b.perform(ctx, t, frame, "key", []params{{"type": "keyDown", "value": key}}); err != nil {
			return driver.Undelivered(err)
		}
		defer func() { _ = b.perform(ctx, t, frame, "key", []params{{"type": "keyUp", "value": key}}) }()
	}
	var groups [][]params
	for i, e := range events {
		var group []params
		if e.Rest > 0 {
			group = append(group, params{"type": "pause", "duration": e.Rest.Milliseconds()})
		}
		if i == 0 || e.Point != events[i-1].Point {
			at := place.Into(e.Point)
			group = append(group, params{"type": "pointerMove", "x": math.Floor(at.X), "y": math.Floor(at.Y)})
		}
		switch {
		case e.Press:
			group = append(group, params{"type": "pointerDown", "button": 0})
		case e.Release:
			group = append(group, params{"type": "pointerUp", "button": 0})
		}
		// A release goes with its press, so that a dialog between them leaves no button down. So does a second click,
		// which must be quick.
		if i > 0 && (events[i-1].Press && e.Release || e.Count > 1) {
			groups[len(groups)-1] = append(groups[len(groups)-1], group...)
		} else {
			groups = append(groups, group)
		}
	}
	for i, group := range groups {
		if err := b.perform(ctx, t, frame, "pointer", group); err != nil {
			return inputError(err, i > 0, i < len(groups)-1)
		}
	}
	return nil
}

// SendKeys implements driver.Driver. Each key waits for the one before, so none is left over for after a dialog.
func (b *browser) SendKeys(ctx context.Context, id string, strokes []driver.Stroke) error {
	t, err := b.known(id)
	if err == nil {
		err = b.focusPage(ctx, t)
	}
	if err != nil {
		return err
	}
	var frame string
	for i, stroke := range strokes {
		if i == 0 || strokes[i-1].Key == "Tab" {
			frame, _, err = b.receiver(ctx, t, nil)
			if err != nil {
				return inputError(err, i > 0, i > 0)
			}
		}
		if err := b.perform(ctx, t, frame, "key", keyActions(stroke)); err != nil {
			return inputError(err, i > 0, i < len(strokes)-1)
		}
	}
	return nil
}

func (b *browser) perform(ctx context.Context, t *tab, frame, kind string, actions []params) error {
	return b.ask(ctx, t, "input.performActions", params{"context": frame, "actions": []params{{"type": kind, "id": kind, "actions": actions}}}, nil)
}

// inputError reports a failure in the middle of input. begun says that some was sent before it, and more that some was to follow.
func inputError(err error, begun, more bool) error {
	if delivered := surface.AsError(err).Delivery != surface.NotDelivered; delivered && more || !delivered && begun {
		return driver.CutShort(err)
	}
	return err
}

func keyActions(s driver.Stroke) (actions []params) {
	var keys []string
	for i, held := range []bool{s.Shift, s.Ctrl, s.Alt, s.Meta} {
		if held {
			keys = append(keys, []string{"\ue008", "\ue009", "\ue00a", "\ue03d"}[i])
		}
	}
	keys = append(keys, keyValue(s))
	for _, key := range keys {
		actions = append(actions, params{"type": "keyDown", "value": key})
	}
	for _, key := range slices.Backward(keys) {
		actions = append(actions, params{"type": "keyUp", "value": key})
	}
	return actions
}

// keyValue returns the character by which WebDriver knows a key.
func keyValue(s driver.Stroke) string {
	if number, err := strconv.Atoi(strings.TrimPrefix(s.Code, "F")); err == nil && number <= 12 {
		return string(rune(0xe030 + number))
	}
	if value, named := map[string]rune{
		"Backspace": 0xe003, "Tab": 0xe004, "Enter": 0xe006, "Escape": 0xe00c, "PageUp": 0xe00e, "PageDown": 0xe00f, "End": 0xe010,
		"Home": 0xe011, "ArrowLeft": 0xe012, "ArrowUp": 0xe013, "ArrowRight": 0xe014, "ArrowDown": 0xe015, "Insert": 0xe016, "Delete": 0xe017,
	}[s.Key]; named {
		return string(value)
	}
	return s.Key
}
