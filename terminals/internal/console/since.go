package console

import (
	"maps"
	"sync"
	"time"

	"github.com/action-tui/action/internal/sys/process"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/tty"
)

// onsetLife is how long a terminal may go unseen before its status could well have changed and come back.
const onsetLife = time.Minute

// Onsets remembers when each terminal's status began, so that the time stays the same while the status does.
// Its zero value is ready for use.
type Onsets struct {
	mu     sync.Mutex
	byID   map[string]onset
	pruned time.Time
}

type onset struct {
	state       state
	began, seen time.Time
}

// state changes when a new status begins, also one of the same name.
type state struct {
	instance, question, failure string
	status                      surface.Status
	foreground                  int
}

func (o *Onsets) since(s *surface.Surface, foreground int, estimate func(surface.Status) time.Time) time.Time {
	if o == nil {
		return estimate(s.Status)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	now := time.Now()
	o.prune(now)
	last, known := o.byID[s.ID]
	known = known && now.Sub(last.seen) < onsetLife
	current := onset{began: last.began, seen: now, state: state{instance: s.Instance, question: s.Question, failure: s.Failure, status: s.Status}}
	if s.Status != surface.StatusWorking {
		// A loop at the prompt starts one program after another, and is one stretch of work.
		current.state.foreground = foreground
	}
	if !known || last.state != current.state {
		current.began = estimate(s.Status)
	}
	if known && last.state != current.state {
		current.began = latest(current.began, last.seen)
	}
	o.byID[s.ID] = current
	return current.began
}

func (o *Onsets) prune(now time.Time) {
	if o.byID == nil {
		o.byID = map[string]onset{}
	}
	if now.Sub(o.pruned) > onsetLife {
		maps.DeleteFunc(o.byID, func(_ string, old onset) bool { return now.Sub(old.seen) > onsetLife })
		o.pruned = now
	}
}

// estimateOnset is the best that a single look can tell. It is zero if that is nothing.
func (f *Frame) estimateOnset(status surface.Status) time.Time {
	started := process.StartTime(f.Foreground)
	read, written := tty.LastUsed(f.Device)
	switch {
	case status == surface.StatusWorking && f.readsLines():
		return latest(started)
	case status == surface.StatusWorking:
		// A program that reads keys was set to work by the last of them.
		return latest(started, read)
	case written.IsZero(), f.Printed.Sub(written) < tty.TimeStep:
		return latest(started, written, f.Printed)
	default:
		// The host has dated something other than output, such as a change of window.
		return latest(started, written)
	}
}

// latest returns the last of the times, to the second.
func latest(times ...time.Time) (last time.Time) {
	for _, t := range times {
		if t.After(last) {
			last = t
		}
	}
	return last.Truncate(time.Second).UTC()
}
