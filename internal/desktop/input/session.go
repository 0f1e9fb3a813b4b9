package input

import (
	"context"
	"image"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	pollPause = 10 * time.Millisecond
	// workReserve is kept back from waiting, so that an action does not start with no time to finish.
	workReserve = 700 * time.Millisecond
	focusWait   = time.Second
	// restoreWait bounds each step of putting things back, which goes on after a cancel.
	restoreWait = time.Second
)

// Raise gives a window the focus.
type Raise func(ctx context.Context, window Window) error

// Session is one action's hold on the keyboard and the pointer. Its errors are
// a *surface.Error that says whether anything had been sent.
type Session struct {
	keeper
	keyboard Keyboard
	// buttonLag is how long after a key a button may click.
	buttonLag time.Duration

	// claimed is set once the keeper knows where the person has the focus and the pointer.
	claimed bool
	// at is where the session last put the pointer.
	at *image.Point
	// sent is set once the app may have got a key or a button.
	sent                   bool
	keepFocus, keepPointer bool
}

// Begin waits for the lock. The caller must End the session.
func Begin(ctx context.Context, driver Driver, window Window, raise Raise) (*Session, error) {
	link, err := driver.Open(ctx, window)
	if err != nil {
		return nil, err
	}
	locked, err := await(ctx, patienceOf(ctx), link.TryLock)
	if err == nil && !locked {
		err = surface.Refusef("lock", "another action is using the keyboard and the pointer").Suggest("Try again, or wait longer with --timeout.")
	}
	if err != nil {
		link.Close()
		return nil, surface.AsError(err)
	}
	return &Session{keeper: keeper{link: link, window: window, raise: raise}}, nil
}

// Claim comes before any real input. It waits for the person to let go of the
// keys, the Enter that ran the command included, and notes what to put back.
func (s *Session) Claim(ctx context.Context) error {
	err := s.awaitRelease(ctx, patienceOf(ctx))
	if err == nil {
		s.front, err = s.link.Front()
	}
	if err == nil {
		s.home, err = s.link.Pointer()
	}
	s.claimed = err == nil
	return s.Fail(err)
}

func (s *Session) awaitRelease(ctx context.Context, limit time.Duration) error {
	free, err := await(ctx, limit, func() (bool, error) {
		held, err := s.link.Held()
		return !held, err
	})
	if err == nil && !free {
		return surface.Refusef("held", "%v", ErrHeld).Suggest("Let go of it and try again.")
	}
	return err
}

// Activate brings the window to the front, with the focus.
func (s *Session) Activate(ctx context.Context) error {
	front, err := s.link.Front()
	if err == nil && front.ID != s.window.ID {
		err = s.raise(ctx, s.window)
	}
	if err != nil {
		// Moving the focus is not the action, so the action can still be tried again.
		failure := *surface.AsError(err)
		return s.Fail(failure.After(surface.NotDelivered))
	}
	focused, err := await(ctx, focusWait, s.link.Focused)
	if err == nil && !focused {
		err = surface.Refusef("focus", "the window did not get the keyboard").Suggest("Close any open menu, or unlock the screen.")
	}
	return s.Fail(err)
}

// MenuOpen reports whether the window's app shows a menu.
func (s *Session) MenuOpen() bool {
	open, _ := s.link.MenuOpen()
	return open
}

// FreeKeyboard makes the app's open menus let go of the keyboard.
func (s *Session) FreeKeyboard() { _, _ = s.link.FreeKeyboard() }

// MarkSent notes that a part of the action has reached the app in another way.
func (s *Session) MarkSent() { s.sent = true }

// KeepFocus has End leave the focus where it is.
func (s *Session) KeepFocus() { s.keepFocus = true }

// KeepPointer has End leave the pointer where it is.
func (s *Session) KeepPointer() { s.keepPointer = true }

// Settle returns once the app has taken in what was sent.
func (s *Session) Settle(ctx context.Context) error { return s.Fail(s.link.Settle(ctx)) }

// Fail gives an error the delivery that the session has reached. Nil stays nil.
func (s *Session) Fail(err error) error {
	if err == nil {
		return nil
	}
	failure := *surface.AsError(err)
	if s.sent && failure.Delivery == surface.NotDelivered {
		failure.Delivery = surface.Delivered
	}
	return &failure
}

// End puts back the keyboard, the pointer and the focus, also after ctx has
// ended, and gives up the lock. It returns a warning for what it could not.
// The app may take the focus again for as long as quiet, and loses it again.
func (s *Session) End(ctx context.Context, quiet time.Duration) (warnings []string) {
	defer s.link.Close()
	briefly := func(step func(context.Context) error) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreWait)
		defer cancel()
		return step(ctx)
	}
	if s.sent {
		_ = briefly(s.link.Settle)
	}
	if s.keyboard != nil {
		s.keyboard.Close()
	}
	if s.at != nil && !s.keepPointer && s.pointerIsOurs() && s.link.Move(s.home) != nil {
		warnings = append(warnings, "the pointer could not be put back")
	}
	if !s.claimed || s.keepFocus || s.front.ID == 0 {
		return warnings
	}
	if now, _ := s.link.Front(); now.ID != s.front.ID && briefly(func(ctx context.Context) error { return s.raise(ctx, s.front) }) != nil {
		return append(warnings, "the focus could not be put back")
	}
	s.linger(ctx, quiet)
	s.freeKeyboard()
	return warnings
}

// patienceOf returns how long a session may wait for its turn.
func patienceOf(ctx context.Context) time.Duration {
	if deadline, limited := ctx.Deadline(); limited {
		return time.Until(deadline) - workReserve
	}
	return time.Minute
}

// await tests at least once, and reports whether the condition came to hold.
func await(ctx context.Context, limit time.Duration, condition func() (bool, error)) (bool, error) {
	for until := time.Now().Add(limit); ; {
		if holds, err := condition(); holds || err != nil || time.Now().After(until) {
			return holds, err
		}
		if err := Pause(ctx, pollPause); err != nil {
			return false, err
		}
	}
}

// Pause waits, and fails if the context ends first.
func Pause(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return ctx.Err()
}
