package console

import (
	"context"
	"time"

	"github.com/gofrs/flock"

	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// deliveryTime is the part of a caller's time that is not spent waiting for a turn, so that input that begins can
	// be finished.
	deliveryTime = 800 * time.Millisecond
	// runLockTimeout is how long run waits for its turn. The caller's own time limit is for the command, and may be very long.
	runLockTimeout = 2 * time.Second
	lockPoll       = 3 * time.Millisecond
	recheckPoll    = 40 * time.Millisecond
)

// turn is one caller's exclusive use of a terminal, from its last check to the end of its input.
// It holds against other goroutines and other processes alike, and ends with a process that dies.
type turn struct {
	console Console
	step    surface.Step
	// frame is a look taken after the last input of any other caller. line is its input line.
	frame  *Frame
	line   inputLine
	ledger ledger
	lock   *flock.Flock
	// began is when the lock was taken.
	began time.Time
	// unsent counts the bytes that earlier turns have left in the kernel's line buffer.
	unsent int
	// waited is set if the lock was not free at once.
	waited bool
	// redrawn is set once the shell has been asked to draw its line again, which is done only once.
	redrawn bool
}

// takeTurn waits for the terminal's lock. If another caller has used the terminal since the step was checked, it checks
// again. ifCovered is called when a background job has printed over the input line.
func takeTurn(ctx context.Context, c Console, checked *Frame, step surface.Step, ifCovered func(*turn, context.Context) error) (*turn, error) {
	waiting, cancel := lockContext(ctx, step.Action.Verb)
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
		// Unlock while waiting, since whoever is in the way may need the terminal to finish.
		_ = t.lock.Close()
		if surface.CodeOf(err) != surface.NotActionable || t.redrawn || !wait.Sleep(waiting, recheckPoll) {
			return nil, err
		}
	}
}

func lockContext(ctx context.Context, verb surface.Verb) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if verb == surface.Run || !limited {
		return context.WithTimeout(ctx, runLockTimeout)
	}
	return context.WithDeadline(ctx, deadline.Add(-deliveryTime))
}

func (t *turn) acquire(ctx context.Context) error {
	lock, err := t.frame.tryLockLedger()
	if err != nil {
		return err
	}
	if !lock.Locked() {
		t.waited = true
		if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
			return surface.Refusef("stable", "another caller is typing in %s", t.frame.Surface.ID).Suggest("Try again, with a longer --timeout.")
		}
	}
	t.lock = lock
	t.began = time.Now()
	t.ledger = t.frame.readLedger()
	return nil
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
	return t.checkAgainst(now)
}

// checkAgainst checks the step again against a later look, which becomes the turn's frame.
func (t *turn) checkAgainst(now *Frame) error {
	checked := t.frame
	t.frame = now
	if t.step.FirstReader == nil {
		t.step.FirstReader = checked.recipient()
	}
	if asked := checked.prompt(); asked != nil && !asked.IsSame(now.prompt()) {
		return surface.Errorf(surface.StaleRef, "another caller has just answered the prompt in %s", now.Surface.ID).Suggest("Look at what it shows now.")
	}
	if needsFreeIntake(t.step) && now.intake(t.step) != surface.IntakeFree {
		return answerDeniedError("%s is no longer free to type in", now.Surface.ID)
	}
	return now.Check(t.step)
}

// end stores the ledger and unlocks the terminal. err is the input's result. A second call does nothing.
func (t *turn) end(err error) {
	if t.lock == nil {
		return
	}
	if err == nil || surface.AsError(err).Delivery != surface.NotDelivered {
		t.noteUnsent()
		t.noteSent()
		t.ledger.Ended = time.Now()
		t.ledger.store(t.lock.Path())
	}
	_ = t.lock.Close()
	t.lock = nil
}
