package input

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// A window manager that intercepts clicks loses those that share a timestamp.
	clickPause = 15 * time.Millisecond
	// Toolkits start a drag only after several movements, and find the drop target on a later one.
	dragSteps = 12
	dragPause = 15 * time.Millisecond
)

// At returns what a click at the point would reach.
func (s *Session) At(point image.Point) (Hit, error) {
	hit, err := s.link.At(point)
	return hit, s.Fail(err)
}

// Move puts the pointer on a point.
func (s *Session) Move(ctx context.Context, point image.Point) error {
	if err := ctx.Err(); err != nil {
		return s.Fail(err)
	}
	s.at = &point
	return s.Fail(s.link.Move(point))
}

// pointerIsOurs is false once the person has moved the pointer, or if the screen ends before the point.
func (s *Session) pointerIsOurs() bool {
	const lag = 100 * time.Millisecond
	there, _ := waitFor(context.Background(), lag, func() (bool, error) {
		now, err := s.link.Pointer()
		return now == *s.at, err
	})
	return there
}

// checkPointer checks, just before a button goes down or the wheel turns, that the pointer is still on the target.
func (s *Session) checkPointer(ctx context.Context) error {
	if err := s.waitForRelease(ctx, heldWait); err != nil {
		return s.Fail(err)
	}
	if !s.pointerIsOurs() {
		return s.Fail(surface.Refusef("pointer", "the pointer did not stay on the target").Suggest("Leave the mouse alone while the action runs."))
	}
	switch hit, err := s.At(*s.at); {
	case err != nil:
		return err
	case hit == OnOther:
		return s.Fail(surface.Refusef("covered", "another window has come over the target"))
	}
	return s.Fail(ctx.Err())
}

// Click clicks where the pointer was moved to.
func (s *Session) Click(ctx context.Context, button surface.Button, count int) error {
	if err := s.checkPointer(ctx); err != nil {
		return err
	}
	s.sent = true
	for i := 1; i <= count; i++ {
		pressed := s.link.Button(button, true, i)
		time.Sleep(clickPause)
		if err := errors.Join(pressed, s.link.Button(button, false, i)); err != nil {
			return s.Fail(err)
		}
		time.Sleep(clickPause)
	}
	// A window manager holds a click back until it has seen it, and the button stays down meanwhile.
	_ = s.waitForRelease(ctx, heldWait)
	return nil
}

// Drag drags from where the pointer was moved to. If it cannot finish, it lets go where it began.
func (s *Session) Drag(ctx context.Context, to image.Point) (err error) {
	if err := s.checkPointer(ctx); err != nil {
		return err
	}
	from := *s.at
	s.sent = true
	defer func() {
		if err != nil {
			// The app must see the way back, or it drops on the last thing it was over.
			back, cancel := restoreContext(ctx)
			defer cancel()
			_ = s.Move(back, from)
			_ = s.link.Settle(back)
		}
		releaseErr := s.link.Button(surface.LeftButton, false, 1)
		err = s.Fail(cmp.Or(err, releaseErr))
	}()
	if err := s.link.Button(surface.LeftButton, true, 1); err != nil {
		return err
	}
	for step := 1; step <= dragSteps+1; step++ {
		point := from.Add(to.Sub(from).Mul(min(step, dragSteps)).Div(dragSteps))
		if step == dragSteps && to != from {
			// Stop short, so that the last step is a movement within the destination.
			point = point.Add(image.Pt(sign(from.X-to.X), sign(from.Y-to.Y)))
		}
		if err := errors.Join(s.Move(ctx, point), s.link.Settle(ctx)); err != nil {
			return err
		}
		if !wait.Sleep(ctx, dragPause) {
			return ctx.Err()
		}
	}
	return nil
}

func sign(n int) int { return max(-1, min(n, 1)) }

// Wheel turns the wheel where the pointer was moved to.
func (s *Session) Wheel(ctx context.Context, direction surface.Direction, notches int) error {
	for range notches {
		if err := s.checkPointer(ctx); err != nil {
			return err
		}
		s.sent = true
		if err := s.link.Wheel(direction); err != nil {
			return s.Fail(err)
		}
	}
	return s.Settle(ctx)
}
