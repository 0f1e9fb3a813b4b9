package cdp

import (
	"encoding/json"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
)

// stillPage answers as Chrome does for a large page that never changes. Its main thread takes commands in order, and
// is a little slow. Performance.getMetrics does not wait for that thread.
type stillPage struct {
	commands, answers chan message
	isCounting        atomic.Bool
}

func (p *stillPage) Send(data []byte) error {
	var m message
	err := json.Unmarshal(data, &m)
	switch {
	case m.Method != "Performance.getMetrics":
		p.commands <- m
	case p.isCounting.Load():
		p.answer(m, `{"metrics": [{"name": "LayoutCount", "value": 2}, {"name": "RecalcStyleCount", "value": 3}]}`)
	default:
		p.answer(m, `{"metrics": []}`)
	}
	return err
}

func (p *stillPage) Receive() ([]byte, error) {
	m, isOpen := <-p.answers
	if !isOpen {
		return nil, io.EOF
	}
	return json.Marshal(m)
}

func (p *stillPage) answer(to message, result string) {
	p.answers <- message{ID: to.ID, Result: []byte(result)}
}

func (p *stillPage) runMainThread() {
	defer close(p.answers)
	for m := range p.commands {
		time.Sleep(time.Millisecond)
		if m.Method == "Performance.enable" {
			p.isCounting.Store(true)
		}
		p.answer(m, `{"result": {"value": "the same"}}`)
	}
}

func TestTheSecondLookAtAStillPageIsNotWalked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		page := &stillPage{commands: make(chan message, 8), answers: make(chan message, 8)}
		go page.runMainThread()
		defer close(page.commands)
		d, err := Connect(t.Context(), page, Options{Lazy: true})
		if err != nil {
			t.Fatal(err)
		}
		d.handle(message{Method: "Target.attachedToTarget", Params: []byte(`{"sessionId": "s", "targetInfo": {"targetId": "p", "type": "page"}}`)})
		walks := 0
		walk := func() (string, error) {
			walks++
			return "lines", nil
		}
		for range 2 {
			text, err := d.walkUnlessStill(t.Context(), driver.Frame{Tab: d.byTarget["p"].id}, "{}", walk)
			if text != "lines" || err != nil || walks != 1 {
				t.Fatalf("it gave %q and %v, after %d walks", text, err, walks)
			}
		}
	})
}
