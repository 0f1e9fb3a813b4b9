package engine

import (
	"context"
	"sync"
)

// Started is an action that goes on in the background.
type Started struct {
	running chan struct{}
	done    chan struct{}
	result  *Result
	err     error
}

// Start is Act without the wait. It is for a Run, whose caller may want to send keys to the command.
func (e *Engine) Start(ctx context.Context, request Request) *Started {
	s := &Started{running: make(chan struct{}), done: make(chan struct{})}
	a := &action{engine: e, request: request, onStart: sync.OnceFunc(func() { close(s.running) })}
	go func() {
		defer close(s.done)
		s.result, s.err = a.run(ctx)
	}()
	return s
}

// Running is closed once the command has started, so that keys reach it and not its line.
// It stays open if the command is refused, or if the adapter does not report starts.
func (s *Started) Running() <-chan struct{} { return s.running }

// Done is closed when the action has ended.
func (s *Started) Done() <-chan struct{} { return s.done }

// Wait returns what Act would.
func (s *Started) Wait() (*Result, error) {
	<-s.done
	return s.result, s.err
}
