package console

import (
	"context"
	"strings"
	"time"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/keys"
)

// reactionWait is how long a program gets to show that it has taken a key.
const reactionWait = 500 * time.Millisecond

// choicePicker is one attempt to pick a choice of a prompt. Enter is sent only while the screen shows the same prompt with
// that choice typed or marked, so it cannot land on whatever comes next.
type choicePicker struct {
	console Console
	frame   *Frame
	asked   *prompt
	wanted  int
}

// answer picks the choice of the prompt that the option stands for.
func answer(ctx context.Context, c Console, option *surface.Node) (*surface.Evidence, error) {
	f, err := c.Look(ctx)
	if err != nil {
		return nil, err
	}
	a := choicePicker{console: c, frame: f, asked: f.prompt(), wanted: option.Private.(int)}
	if a.asked == nil || a.asked.wording != option.Meaning {
		return nil, surface.Errorf(surface.StaleRef, "the prompt in %s has changed", f.Surface.ID).Suggest("Look at what it asks now.")
	}
	switch key := a.asked.choices[a.wanted].key; {
	case key != "" && (f.readsLines() || a.asked.marked < 0):
		err = a.byTyping(ctx, key)
	default:
		err = a.byMarking(ctx, key)
	}
	if err != nil {
		return nil, err
	}
	if now, _ := lookUntil(ctx, c, reactionWait, a.isOver); now == nil {
		return nil, nil
	}
	return f.evidence("the prompt is gone"), nil
}

func (a choicePicker) isOver(now *Frame) bool {
	asked := now.prompt()
	return asked == nil || asked.wording != a.asked.wording
}

func (a choicePicker) byTyping(ctx context.Context, key string) error {
	if a.frame.readsLines() {
		return a.console.Send(ctx, a.frame.clearLineKey()+key+"\r", false)
	}
	if err := a.console.Send(ctx, key, false); err != nil {
		return err
	}
	// A line editor echoes the key and waits for Enter. Other programs echo it and move on, and must not get one.
	typed := strings.TrimSpace(a.frame.Page.Cursor().Before)
	showsKey := func(now *Frame) bool {
		rest, ok := strings.CutPrefix(strings.TrimSpace(now.Page.Cursor().Before), typed)
		return ok && strings.TrimSpace(rest) == key && now.Surface.App == a.frame.Surface.App && !now.readsLines()
	}
	now, err := lookUntil(ctx, a.console, reactionWait, func(now *Frame) bool { return showsKey(now) || a.isOver(now) })
	if err != nil || now == nil || !showsKey(now) {
		return nil
	}
	return a.confirm(ctx, showsKey)
}

func (a choicePicker) byMarking(ctx context.Context, key string) error {
	if a.asked.marked == a.wanted {
		return a.console.Send(ctx, "\r", false)
	}
	isMarked := func(now *Frame) bool { return !a.isOver(now) && now.prompt().marked == a.wanted }
	// Only a single digit is typed, since a menu would act on the first of two.
	attempts := []string{a.arrows()}
	if len(key) == 1 {
		attempts = []string{key, a.arrows()}
	}
	for i, attempt := range attempts {
		err := a.console.Send(ctx, attempt, false)
		if err != nil && i == 0 {
			return err
		}
		if err != nil {
			return partlyDelivered(err, "the choice's number was typed, and had no effect")
		}
		now, err := lookUntil(ctx, a.console, reactionWait, func(now *Frame) bool { return isMarked(now) || a.isOver(now) })
		if now != nil && isMarked(now) {
			return a.confirm(ctx, isMarked)
		}
		if err != nil || now != nil {
			// The program took the key as its answer, and may have ended with that.
			return nil
		}
	}
	return surface.Errorf(surface.VerifyFailed, "the menu in %s did not move to that choice, so Enter was not sent", a.frame.Surface.ID).
		After(surface.Delivered).Suggest("Look at it, and use press.")
}

// arrows returns the arrow keys that move the menu's marker to the wanted choice.
func (a choicePicker) arrows() string {
	steps := a.wanted - a.asked.marked
	back := "up"
	forth := "down"
	if a.asked.choices[0].line == a.asked.choices[1].line {
		back = "left"
		forth = "right"
	}
	if steps < 0 {
		steps = -steps
		forth = back
	}
	arrow, _ := keys.Encode(surface.Key{Name: forth}, a.frame.Modes)
	return strings.Repeat(arrow, steps)
}

// confirm sends Enter after enterDelay, unless the program has moved on by itself in that time.
func (a choicePicker) confirm(ctx context.Context, stillWaits func(*Frame) bool) error {
	if movedOn, err := lookUntil(ctx, a.console, enterDelay, func(now *Frame) bool { return !stillWaits(now) }); err != nil || movedOn != nil {
		return nil
	}
	if err := a.console.Send(ctx, "\r", false); err != nil {
		return partlyDelivered(err, "the choice was made, but Enter was not confirmed")
	}
	return nil
}
