package supervise

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"sync"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/surface"
)

// mostUnread bounds the reports that wait for a busy cockpit. The oldest go.
const mostUnread = 2000

// Desk is a cockpit's end. It is safe for concurrent use.
type Desk struct {
	folder   sockets.Folder
	name     string
	listener net.Listener
	answers  bool
	ctx      context.Context
	stop     func()
	changed  chan struct{}

	mu      sync.Mutex
	unread  []Activity
	waiting []*Asked
}

// Asked is a question that waits for its answer.
type Asked struct {
	Question
	answer chan int
}

// Answer gives the index of a choice, or Declined. It never blocks, and only the first counts.
func (a *Asked) Answer(choice int) {
	select {
	case a.answer <- choice:
	default:
	}
}

// Open starts to listen. A desk that does not answer is sent no questions.
func Open(folder sockets.Folder, answers bool) (*Desk, error) {
	d := &Desk{folder: folder, name: fmt.Sprintf("%s%d-%s", deskPrefix, os.Getpid(), rand.Text()[:4]), answers: answers, changed: make(chan struct{}, 1)}
	var err error
	d.listener, err = folder.Listen(d.name)
	if err != nil {
		return nil, err
	}
	d.ctx, d.stop = context.WithCancel(context.Background())
	go func() {
		for {
			conn, err := d.listener.Accept()
			if err != nil {
				return
			}
			go d.serve(conn)
		}
	}()
	return d, nil
}

// Close leaves every question unanswered.
func (d *Desk) Close() {
	d.stop()
	_ = d.listener.Close()
}

// Next waits for a change. It returns the reports since the last call, and all the questions that wait, oldest first.
func (d *Desk) Next(ctx context.Context) (reports []Activity, waiting []*Asked, ok bool) {
	select {
	case <-ctx.Done():
		return nil, nil, false
	case <-d.changed:
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	reports = d.unread
	d.unread = nil
	return reports, slices.Clone(d.waiting), true
}

func (d *Desk) change(apply func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	apply()
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

func (d *Desk) note(activity Activity) {
	d.change(func() { d.unread = append(d.unread[max(len(d.unread)-mostUnread+1, 0):], activity) })
}

func (d *Desk) serve(conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(d.ctx, func() { _ = conn.Close() })()
	underWay := map[string]Activity{}
	lines := bufio.NewScanner(conn)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		var m message
		if json.Unmarshal(lines.Bytes(), &m) != nil || m.Version != version {
			break
		}
		if m.Question != nil {
			d.put(*m.Question, conn)
			break
		}
		if m.Activity == nil {
			continue
		}
		underWay[m.Activity.ID] = *m.Activity
		if m.Activity.Delivery != "" {
			delete(underWay, m.Activity.ID)
		}
		d.note(*m.Activity)
	}
	for _, lost := range underWay {
		lost.Delivery = surface.Uncertain
		lost.Failed = true
		lost.Detail = "its process did not say how it ended"
		d.note(lost)
	}
}

// put keeps a question waiting until it is answered or withdrawn.
func (d *Desk) put(question Question, conn net.Conn) {
	replies := json.NewEncoder(conn)
	if !d.answers || replies.Encode(response{}) != nil {
		return
	}
	asked := &Asked{Question: question, answer: make(chan int, 1)}
	withdrawn := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, conn)
		close(withdrawn)
	}()
	d.change(func() { d.waiting = append(d.waiting, asked) })
	select {
	case choice := <-asked.answer:
		_ = replies.Encode(response{Choice: &choice})
	case <-withdrawn:
	}
	d.change(func() { d.waiting = slices.DeleteFunc(d.waiting, func(a *Asked) bool { return a == asked }) })
}
