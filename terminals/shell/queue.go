package shell

import (
	"io"
	"sync"
	"time"
)

// queue holds bytes for a writer that may be slow, and keeps each addition in one piece.
type queue struct {
	mu      sync.Mutex
	waiting []byte
	// size also counts what is being written.
	size   int
	closed bool
	// added and drained each hold one signal.
	added, drained chan struct{}
}

func newQueue() *queue { return &queue{added: make(chan struct{}, 1), drained: make(chan struct{}, 1)} }

// trySignal signals a channel, unless a signal is already pending.
func trySignal(signals chan<- struct{}) {
	select {
	case signals <- struct{}{}:
	default:
	}
}

// add takes all of the data or, if that would pass the limit, none.
func (q *queue) add(data []byte, limit int) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed || q.size+len(data) > limit {
		return false
	}
	q.waiting = append(q.waiting, data...)
	q.size += len(data)
	trySignal(q.added)
	return true
}

// addWithin waits for room. It gives up once the writer has made no progress for the length of the timeout.
func (q *queue) addWithin(data []byte, limit int, timeout time.Duration) bool {
	for !q.add(data, limit) {
		if _, closed := q.status(); closed {
			return false
		}
		select {
		case <-q.drained:
		case <-time.After(timeout):
			return false
		}
	}
	return true
}

func (q *queue) status() (size int, closed bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.size, q.closed
}

// close lets writeTo return once it has written the rest.
func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	trySignal(q.added)
	trySignal(q.drained)
}

func (q *queue) writeTo(w io.Writer) {
	const piece = 64 << 10
	defer q.close()
	for {
		q.mu.Lock()
		data := q.waiting[:min(len(q.waiting), piece)]
		closed := q.closed
		q.waiting = q.waiting[len(data):]
		if len(q.waiting) == 0 {
			q.waiting = nil
		}
		q.mu.Unlock()
		if len(data) == 0 && closed {
			return
		}
		if len(data) == 0 {
			<-q.added
			continue
		}
		if _, err := w.Write(data); err != nil {
			return
		}
		q.mu.Lock()
		q.size -= len(data)
		q.mu.Unlock()
		trySignal(q.drained)
	}
}
