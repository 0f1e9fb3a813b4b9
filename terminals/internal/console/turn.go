package console

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// deliveryTime is kept back from the wait for a turn, so that no input begins too late to be finished.
	deliveryTime = 800 * time.Millisecond
	// runPatience is how long a command waits for its turn, however long it may take itself.
	runPatience = 2 * time.Second
	lockPoll    = 3 * time.Millisecond
	recheckPoll = 40 * time.Millisecond
)

// turn is one caller's exclusive use of a terminal, from its last check to the end of its input.
// It holds against other goroutines and other processes alike, and ends with a process that dies.
type turn struct {
	console Console
	step    surface.Step
	// frame is a look that no other caller's input has followed, and line its input line.
	frame  *Frame
	line   inputLine
	ledger ledger
	lock   *os.File
	// unsent counts the bytes that earlier turns have left on the line that the kernel collects.
	unsent int
	// waited is set if the terminal was not to be had at once.
	waited bool
	// redrawn is set once the shell has been asked to draw its line again, which is done only once.
	redrawn bool
}

// takeTurn waits for the terminal. If another caller has used it since the step was checked, it checks again.
func takeTurn(ctx context.Context, c Console, checked *Frame, step surface.Step, ifCovered func(*turn, context.Context) error) (*turn, error) {
	waiting, cancel := turnPatience(ctx, step.Action.Verb)
	defer cancel()
	for waited := false; ; waited = true {
		t := &turn{console: c, step: step, frame: checked, waited: waited}
		if err := t.acquire(waiting); err != nil {
			return nil, err
		}
		err := t.recheck(ctx)
		if err == nil && t.isCovered() {
			err = ifCovered(t, ctx)
		}
		if err == nil {
			t.line = t.frame.inputLine()
			t.unsent = t.ledger.unsentIn(t.frame)
			return t, nil
		}
		// Whoever is in the way may need the terminal to finish.
		_ = t.lock.Close()
		if surface.CodeOf(err) != surface.NotActionable || t.redrawn || !wait.Sleep(waiting, recheckPoll) {
			return nil, err
		}
	}
}

func turnPatience(ctx context.Context, verb surface.Verb) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if verb == surface.Run || !limited {
		return context.WithTimeout(ctx, runPatience)
	}
	return context.WithDeadline(ctx, deadline.Add(-deliveryTime))
}

func (t *turn) acquire(ctx context.Context) error {
	lock, err := t.frame.openLedger()
	if err != nil {
		return err
	}
	for {
		err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			t.lock, t.ledger = lock, t.frame.readLedger()
			return nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) || !wait.Sleep(ctx, lockPoll) {
			_ = lock.Close()
			return surface.Refusef("stable", "another caller is typing in %s", t.frame.Surface.ID).Suggest("Try again, with a longer --timeout.")
		}
		t.waited = true
	}
}

func (t *turn) recheck(ctx context.Context) error {
	checked := t.frame
	if !t.waited && t.ledger.Ended.Before(checked.At) {
		return nil
	}
	now, err := t.console.Look(ctx)
	if err != nil {
		return err
	}
	return t.checkIn(now)
}

// checkIn checks the step again, in a later look.
func (t *turn) checkIn(now *Frame) error {
	checked := t.frame
	t.frame = now
	if t.step.FirstReader == nil {
		t.step.FirstReader = checked.recipient()
	}
	if asked := checked.prompt(); asked != nil && !asked.isSame(now.prompt()) {
		return surface.Errorf(surface.StaleRef, "another caller has just answered the prompt in %s", now.Surface.ID).Suggest("Look at what it shows now.")
	}
	if needsFreeIntake(t.step) && now.intake(t.step) != surface.IntakeFree {
		return deniedAnswer("%s is no longer free to type in", now.Surface.ID)
	}
	return now.Check(t.step)
}

// end takes the error that the input ended with. It may be called twice.
func (t *turn) end(err error) {
	if t.lock == nil {
		return
	}
	if err == nil || surface.AsError(err).Delivery != surface.NotDelivered {
		t.noteUnsent()
		t.ledger.Ended = time.Now()
		t.ledger.store(t.lock)
	}
	_ = t.lock.Close()
	t.lock = nil
}
