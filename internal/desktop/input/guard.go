package input

import (
	"context"
	"image"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
)

const (
	guardInterval = 15 * time.Millisecond
	// WindowWait is how long after it has appeared a window may still take the focus.
	WindowWait = 250 * time.Millisecond
	// maxRestores is how often the focus is taken back from an app that keeps taking it.
	maxRestores = 4
)

// focusKeeper gives back the focus that the window's app takes unasked.
type focusKeeper struct {
	link   Link
	window Window
	raise  Raise
	// front is the person's window, and home is where they left the pointer.
	front       Window
	pointerHome image.Point
	restores    int
}

// check takes the focus back if the app has it, and reports whether it did.
func (k *focusKeeper) check(ctx context.Context) bool {
	now, err := k.link.Front()
	switch {
	case err != nil, now.ID == 0, now.ID == k.front.ID:
		return false
	case now.PID != k.window.PID, k.wasClicked(now):
		k.front = now
		return false
	case k.front.ID == 0, k.front.PID == k.window.PID, k.restores == maxRestores:
		return false
	}
	k.restores++
	ctx, cancel := restoreContext(ctx)
	defer cancel()
	return k.raise(ctx, k.front) == nil
}

// wasClicked reports that the person has gone to the window themselves.
func (k *focusKeeper) wasClicked(front Window) bool {
	pointer, err := k.link.Pointer()
	if err != nil || front.ID != k.window.ID || pointer == k.pointerHome {
		return false
	}
	hit, _ := k.link.At(pointer)
	return hit == OnWindow
}

// guardUntilQuiet keeps checking until the app has left the focus alone for the given time.
func (k *focusKeeper) guardUntilQuiet(ctx context.Context, quiet time.Duration) {
	until := time.Now().Add(quiet)
	wait.Until(ctx, guardInterval, func() bool {
		if k.check(ctx) {
			until = time.Now().Add(WindowWait)
		}
		return time.Now().After(until)
	})
}

// freeKeyboard takes the keyboard from any menu or list of suggestions that holds it while the person is in another app.
func (k *focusKeeper) freeKeyboard() bool {
	if k.front.PID == k.window.PID {
		return false
	}
	held, _ := k.link.FreeKeyboard()
	return held
}

// Guard keeps the keyboard with the person while an app acts in the background.
type Guard struct {
	focusKeeper
	stop    context.CancelFunc
	stopped chan struct{}
	// lender is the person's window, if the app has the focus only for an open menu.
	lender Window
}

// Disturbance is what a Guard had to put right.
type Disturbance struct {
	TookFocus bool
	// OpenedMenu means that a menu had the keyboard, and was made to let go of it.
	OpenedMenu bool
}

// StartGuard notes who has the focus, and gives it back whenever the window's app takes it. The caller must Close the guard.
func StartGuard(ctx context.Context, driver Driver, window Window, raise Raise) (*Guard, error) {
	link, err := driver.Open(ctx, window)
	if err != nil {
		return nil, err
	}
	g := &Guard{focusKeeper: focusKeeper{link: link, window: window, raise: raise}, stopped: make(chan struct{})}
	g.front, _ = link.Front()
	g.pointerHome, _ = link.Pointer()
	g.lender = g.lentBy()
	ctx, g.stop = context.WithCancel(ctx)
	go func() {
		defer close(g.stopped)
		for wait.Sleep(ctx, guardInterval) {
			g.check(ctx)
		}
	}()
	return g, nil
}

// End returns once the focus has been left alone for the given time.
func (g *Guard) End(ctx context.Context, quiet time.Duration) Disturbance {
	g.stop()
	<-g.stopped
	g.guardUntilQuiet(ctx, quiet)
	return Disturbance{TookFocus: g.restores > 0, OpenedMenu: g.freeKeyboard()}
}

// LeaveMenu comes after End. If a menu that an earlier action left open has closed, it gives back
// the focus that went with it. A menu whose item was picked is closed first, as not every toolkit does that.
func (g *Guard) LeaveMenu(ctx context.Context, picked bool) {
	if g.lender.ID == 0 {
		return
	}
	if picked {
		_, _ = g.link.FreeKeyboard()
	} else if open, _ := g.link.MenuOpen(); open {
		return
	}
	if now, _ := g.link.Front(); now.PID == g.window.PID && now.ID != g.lender.ID {
		ctx, cancel := restoreContext(ctx)
		defer cancel()
		_ = g.raise(ctx, g.lender)
	}
}

// Close gives up the link. Nil does nothing.
func (g *Guard) Close() {
	if g == nil {
		return
	}
	g.stop()
	<-g.stopped
	g.link.Close()
}
