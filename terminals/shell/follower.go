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
	// drawPatience is how long the mirror draws one backlog before it skips to the end.
	drawPatience = 200 * time.Millisecond
	// A rest lets a flood gather, which the mirror then takes far more cheaply.
	shortestRest, longestRest = 15 * time.Millisecond, 80 * time.Millisecond
)

// follower runs the mirror behind the real output, which never waits for it.
type follower struct {
	// mu is only ever held for a copy.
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
	nudge(f.wake)
}

func (f *follower) lastPrinted() time.Time {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.printed
}

// use brings the mirror up to date, and lends it.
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
	f.mirror.Write(backlog, drawPatience)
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
