//go:build cgo && (linux || darwin)

package main

import (
	"context"
	"encoding/json"
	"sync"
	"unicode/utf8"

	"github.com/action-tui/action"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/surface"
)

// engines gives out numbers instead of pointers, so that a wrong one can always be told.
type engines struct {
	mu   sync.Mutex
	last uint64
	live map[uint64]*heldEngine
}

type heldEngine struct {
	*action.Engine
	lifetime  context.Context
	interrupt context.CancelFunc
	running   sync.WaitGroup
}

func readOptions(text string) ([]action.Option, error) {
	var given struct {
		Home       string `json:"home"`
		TmuxSocket string `json:"tmux_socket"`
		Executable string `json:"executable"`
	}
	err := ops.Decode("action_open", []byte(text), &given)
	return []action.Option{action.WithHome(given.Home), action.WithTmuxSocket(given.TmuxSocket), action.WithExecutable(given.Executable)}, err
}

func (e *engines) open(options ...action.Option) (uint64, error) {
	engine, err := action.Open(options...)
	if err != nil {
		return 0, err
	}
	held := &heldEngine{Engine: engine}
	held.lifetime, held.interrupt = context.WithCancel(context.Background())
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.live == nil {
		e.live = map[uint64]*heldEngine{}
	}
	e.last++
	e.live[e.last] = held
	return e.last, nil
}

// with runs a step on a live engine, under the lock.
func (e *engines) with(handle uint64, step func(*heldEngine)) (*heldEngine, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch held := e.live[handle]; {
	case held != nil:
		step(held)
		return held, nil
	case handle == 0 || handle > e.last:
		return nil, surface.Errorf(surface.InvalidArgs, "there is no engine %d", handle).Suggest("Use one from action_open.")
	default:
		return nil, surface.Errorf(surface.InvalidArgs, "engine %d is closed", handle).Suggest("Open another with action_open.")
	}
}

func (e *engines) call(handle uint64, name, arguments string) ([]byte, error) {
	if !utf8.ValidString(name) {
		return nil, surface.Errorf(surface.InvalidArgs, "the operation is not valid UTF-8")
	}
	held, err := e.with(handle, func(held *heldEngine) { held.running.Add(1) })
	if err != nil {
		return nil, err
	}
	defer held.running.Done()
	return held.Call(held.lifetime, name, []byte(arguments))
}

func (e *engines) close(handle uint64) error {
	held, err := e.with(handle, func(*heldEngine) { delete(e.live, handle) })
	if err != nil {
		return err
	}
	held.interrupt()
	held.running.Wait()
	return held.Close()
}

// guarded always returns an envelope: run's own, or else one for its error or its panic.
func guarded(command string, run func() ([]byte, error)) (envelope []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = surface.Errorf(surface.Internal, "it crashed: %v", cause).After(surface.Uncertain).Suggest("This is a fault in Action; please report it.")
		}
		if envelope == nil {
			// An error with no details but text always encodes.
			envelope, _ = json.Marshal(ops.Reply(command, nil, err))
		}
	}()
	return run()
}
