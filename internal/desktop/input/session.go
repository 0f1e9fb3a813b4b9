package input

import (
	"context"
	"image"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	pollInterval = 10 * time.Millisecond
	// workReserve is kept back from waiting, so that an action does not start with no time to finish.
	workReserve = 700 * time.Millisecond
	focusWait   = time.Second
	// restoreWait bounds each step of putting things back.
	restoreWait = time.Second
)

// Raise gives a window the focus.
type Raise func(ctx context.Context, window Window) error

// Session is one action's exclusive use of the keyboard and the pointer.
// Its errors are a *surface.Error that says whether anything had been sent.
type Session struct {
	focusKeeper
	keyboard Keyboard
	// buttonLag is how long after a key a button may click.
	buttonLag time.Duration

	// claimed is set once Claim has noted where the focus and the pointer were.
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
	locked, err := waitFor(ctx, waitLimit(ctx), link.TryLock)
	if err == nil && !locked {
		err = surface.Refusef("lock", "another action is using the keyboard and the pointer").Suggest("Try again, or wait longer with --timeout.")
	}
	if err != nil {
		link.Close()
		return nil, surface.AsError(err)
	}
	return &Session{focusKeeper: focusKeeper{link: link, window: window, raise: raise}}, nil
}

// Claim comes before any real input. It waits for the person to let go of the
// keys, the Enter that ran the command included, and notes what to put back.
func (s *Session) Claim(ctx context.Context) error {
	err := s.waitForRelease(ctx, waitLimit(ctx))
	if err == nil {
		s.front, err = s.link.Front()
	}
	if err == nil {
		s.pointerHome, err = s.link.Pointer()
	}
	if from := s.lentBy(); from.ID != 0 {
		s.front = from
	}
	s.claimed = err == nil
	return s.Fail(err)
}

func (s *Session) waitForRelease(ctx context.Context, limit time.Duration) error {
	free, err := waitFor(ctx, limit, func() (bool, error) {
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
	focused, err := waitFor(ctx, focusWait, s.link.Focused)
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

// LendFocus is KeepFocus for an open menu. The action that closes it gives the focus back.
func (s *Session) LendFocus() {
	s.KeepFocus()
	if l, lends := s.link.(lender); lends {
		l.lend(s.front)
	}
}

// KeepPointer has End leave the pointer where it is.
func (s *Session) KeepPointer() { s.keepPointer = true }

// Settle returns once the app has taken in what was sent.
func (s *Session) Settle(ctx context.Context) error { return s.Fail(s.link.Settle(ctx)) }

// Fail marks an error as Delivered if the session has sent anything. Nil stays nil.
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

// End restores the keyboard, the pointer and the focus, even after ctx has ended, and releases the lock.
// For as long as quiet, it takes the focus back whenever the app grabs it.
// It returns a warning for each thing that it could not restore.
func (s *Session) End(ctx context.Context, quiet time.Duration) (warnings []string) {
	defer s.link.Close()
	restore := func(step func(context.Context) error) error {
		ctx, cancel := restoreContext(ctx)
		defer cancel()
		return step(ctx)
	}
	if s.sent {
		_ = restore(s.link.Settle)
	}
	if s.keyboard != nil {
		s.keyboard.Close()
	}
	if s.at != nil && !s.keepPointer && s.pointerIsOurs() && s.link.Move(s.pointerHome) != nil {
		warnings = append(warnings, "the pointer could not be put back")
	}
	if !s.claimed || s.keepFocus || s.front.ID == 0 {
		return warnings
	}
	if now, _ := s.link.Front(); now.ID != s.front.ID && restore(func(ctx context.Context) error { return s.raise(ctx, s.front) }) != nil {
		return append(warnings, "the focus could not be put back")
	}
	s.guardUntilQuiet(ctx, quiet)
	s.freeKeyboard()
	return warnings
}

// restoreContext is for putting something back, which must go on after ctx has ended.
func restoreContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), restoreWait)
}

// waitLimit returns how long a session may wait before it starts its work.
func waitLimit(ctx context.Context) time.Duration {
	if deadline, limited := ctx.Deadline(); limited {
		return time.Until(deadline) - workReserve
	}
	return time.Minute
}

// waitFor is wait.Within for a condition that can fail. It also fails if the context ends first.
func waitFor(ctx context.Context, limit time.Duration, condition func() (bool, error)) (holds bool, err error) {
	answered := wait.Within(ctx, limit, pollInterval, func() bool {
		holds, err = condition()
		return holds || err != nil
	})
	if !answered {
		return false, ctx.Err()
	}
	return holds, err
}
