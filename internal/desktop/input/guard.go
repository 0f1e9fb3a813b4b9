package input

import (
	"context"
	"image"
	"time"
)

const (
	guardPause = 15 * time.Millisecond
	// WindowWait is how long after it has appeared a window may still take the focus.
	WindowWait = 250 * time.Millisecond
	// mostReturns ends a tug of war with an app that insists.
	mostReturns = 4
)

// keeper gives back the focus that the window's app takes unasked.
type keeper struct {
	link   Link
	window Window
	raise  Raise
	// front and home are where the person has the focus and the pointer.
	front   Window
	home    image.Point
	returns int
}

// check looks once, and reports whether it gave the focus back.
func (k *keeper) check(ctx context.Context) bool {
	now, err := k.link.Front()
	switch {
	case err != nil, now.ID == 0, now.ID == k.front.ID:
		return false
	case now.PID != k.window.PID, k.wasClicked(now):
		k.front = now
		return false
	case k.front.ID == 0, k.front.PID == k.window.PID, k.returns == mostReturns:
		return false
	}
	k.returns++
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreWait)
	defer cancel()
	return k.raise(ctx, k.front) == nil
}

// wasClicked reports that the person has gone to the window themselves.
func (k *keeper) wasClicked(front Window) bool {
	pointer, err := k.link.Pointer()
	if err != nil || front.ID != k.window.ID || pointer == k.home {
		return false
	}
	hit, _ := k.link.At(pointer)
	return hit == OnWindow
}

// linger keeps looking until the focus has been left alone for the given time.
func (k *keeper) linger(ctx context.Context, quiet time.Duration) {
	until := time.Now().Add(quiet)
	for {
		if k.check(ctx) {
			until = time.Now().Add(WindowWait)
		}
		if time.Now().After(until) || Pause(ctx, guardPause) != nil {
			return
		}
	}
}

// freeKeyboard takes the keyboard from any menu or list of suggestions that holds it while the person is in another app.
func (k *keeper) freeKeyboard() bool {
	if k.front.PID == k.window.PID {
		return false
	}
	held, _ := k.link.FreeKeyboard()
	return held
}

// Guard keeps the keyboard with the person while an app acts in the background.
type Guard struct {
	keeper
	stop    context.CancelFunc
	stopped chan struct{}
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
	g := &Guard{keeper: keeper{link: link, window: window, raise: raise}, stopped: make(chan struct{})}
	g.front, _ = link.Front()
	g.home, _ = link.Pointer()
	ctx, g.stop = context.WithCancel(ctx)
	go func() {
		defer close(g.stopped)
		for Pause(ctx, guardPause) == nil {
			g.check(ctx)
		}
	}()
	return g, nil
}

// End returns once the focus has been left alone for the given time.
func (g *Guard) End(ctx context.Context, quiet time.Duration) Disturbance {
	g.stop()
	<-g.stopped
	g.linger(ctx, quiet)
	return Disturbance{TookFocus: g.returns > 0, OpenedMenu: g.freeKeyboard()}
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
