// Package cdp drives Chrome through the DevTools protocol, over whatever carries its messages.
package cdp

import (
	"encoding/json"
	"sync"
)

// Transport carries whole messages. Each method is called by one goroutine, and fails once the browser has gone.
type Transport interface {
	Send(message []byte) error
	Receive() ([]byte, error)
}

// params are a command's.
type params = map[string]any

type message struct {
	ID        int             `json:"id"`
	SessionID string          `json:"sessionId"`
	Method    string          `json:"method"`
	Params    json.RawMessage `json:"params"`
	Result    json.RawMessage `json:"result"`
	Error     *failure        `json:"error"`
}

// failure is the protocol's own error.
type failure struct {
	Message string `json:"message"`
}

func (f *failure) Error() string { return f.Message }

// command is one that has been sent.
type command struct {
	id      int
	session string
	done    chan message
}

// conn pairs commands with their answers. Sending never blocks, so an event's handler may send.
type conn struct {
	transport Transport
	wake      chan struct{}
	ended     chan struct{}

	mu      sync.Mutex
	lastID  int
	pending map[int]command
	queue   [][]byte
}

func newConn(transport Transport) *conn {
	return &conn{transport: transport, wake: make(chan struct{}, 1), ended: make(chan struct{}), pending: map[int]command{}}
}

// run hands events to the handler, in order, until the transport fails.
func (c *conn) run(handle func(message)) {
	defer close(c.ended)
	go c.write()
	for {
		data, err := c.transport.Receive()
		if err != nil {
			return
		}
		var m message
		if json.Unmarshal(data, &m) != nil {
			continue
		}
		if m.ID == 0 {
			handle(m)
		} else if sent, ok := c.take(m.ID); ok {
			sent.done <- m
		}
	}
}

func (c *conn) write() {
	for {
		select {
		case <-c.ended:
			return
		case <-c.wake:
		}
		c.mu.Lock()
		queue := c.queue
		c.queue = nil
		c.mu.Unlock()
		for _, data := range queue {
			if c.transport.Send(data) != nil {
				return
			}
		}
	}
}

// send queues a command. An empty session is the browser's own.
func (c *conn) send(session, method string, arguments params) command {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	sent := command{id: c.lastID, session: session, done: make(chan message, 1)}
	data, _ := json.Marshal(struct {
		ID        int    `json:"id"`
		SessionID string `json:"sessionId,omitempty"`
		Method    string `json:"method"`
		Params    params `json:"params,omitempty"`
	}{sent.id, session, method, arguments})
	c.pending[sent.id] = sent
	c.queue = append(c.queue, data)
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return sent
}

func (c *conn) take(id int) (command, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	sent, ok := c.pending[id]
	delete(c.pending, id)
	return sent, ok
}

// abandon fails the commands of a session that has ended, which Chrome leaves unanswered.
func (c *conn) abandon(session string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, sent := range c.pending {
		if sent.session == session {
			sent.done <- message{Error: &failure{Message: "Inspected target navigated or closed"}}
			delete(c.pending, id)
		}
	}
}
