package shell

import (
	"bytes"
	"sync"
	"time"

	"github.com/action-tui/action/terminals/shell/internal/mirror"
)

const (
	// mostBacklog is only reached while the mirror gets no time to run.
	mostBacklog = 8 << 20
	// drawTimeout is how long the mirror may draw one backlog before it skips to the end.
	drawTimeout = 200 * time.Millisecond
	// Resting between draws lets a flood of output gather, which the mirror then takes far more cheaply.
	shortestRest, longestRest = 15 * time.Millisecond, 80 * time.Millisecond
)

// follower feeds the program's output to the mirror in the background, so that the real terminal never waits for it.
type follower struct {
	// mu guards the fields up to wake, and is only held for as long as a copy takes.
	mu      sync.Mutex
	backlog []byte
	dropped bool
	printed time.Time
	wake    chan struct{}

	drawing sync.Mutex
	mirror  *mirror.Mirror
	spare   []byte
}

func (f *follower) add(output []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.backlog)+len(output) > mostBacklog {
		newer := f.backlog[len(f.backlog)/2:]
		f.backlog = append(f.backlog[:0], newer[bytes.IndexByte(newer, '\n')+1:]...)
		f.dropped = true
	}
	f.backlog = append(f.backlog, output...)
	f.printed = time.Now()
	trySignal(f.wake)
}

func (f *follower) lastPrinted() time.Time {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.printed
}

// use brings the mirror up to date, and calls borrow with it locked.
func (f *follower) use(borrow func(*mirror.Mirror)) {
	f.drawing.Lock()
	defer f.drawing.Unlock()
	f.mu.Lock()
	backlog := f.backlog
	dropped := f.dropped
	f.backlog = f.spare[:0]
	f.dropped = false
	f.mu.Unlock()
	if dropped {
		f.mirror.NoteSkipped()
	}
	f.mirror.Write(backlog, drawTimeout)
	f.spare = backlog
	borrow(f.mirror)
}

func (f *follower) run(stop <-chan struct{}, changed func()) {
	for {
		select {
		case <-stop:
			return
		case <-f.wake:
		}
		began := time.Now()
		f.use(func(*mirror.Mirror) {})
		changed()
		time.Sleep(min(max(shortestRest, 10*time.Since(began)), longestRest))
	}
}
