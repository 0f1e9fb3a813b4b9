// Package action is how a component asks for something: it returns an Action, and never calls its owner.
//
// The actions here are carried out by package loop, for any program. The cockpit's own are in
// packages scene, panel, dialog and outbox.
package action

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/internal/sys/wait"
)

// Action is a request. Nil asks for nothing.
type Action interface{ IsAction() }

// Is makes the struct that embeds it an Action.
type Is struct{}

// IsAction implements Action.
func (Is) IsAction() {}

// Batch is carried out in order. Each action is finished before the next begins.
type Batch []Action

// IsAction implements Action.
func (Batch) IsAction() {}

// Do is called on the loop when its turn comes. It must not block.
type Do func() Action

// IsAction implements Action.
func (Do) IsAction() {}

// Change is a Do that asks for nothing more.
func Change(change func()) Action {
	return Do(func() Action {
		change()
		return nil
	})
}

type (
	// Stream runs Work off the loop, where I/O belongs. What it posts is carried out on the loop, unless Ctx has ended.
	Stream struct {
		Is
		Ctx  context.Context
		Work func(post func(Action))
	}
	// Terminal hands a command to Bubble Tea.
	Terminal struct {
		Is
		Cmd tea.Cmd
	}
	// Exec lends the terminal to another program, and then carries out what Done returns.
	Exec struct {
		Is
		Command tea.ExecCommand
		Done    func(error) Action
	}
	// Hold answers a key that came too soon. The key is offered again after the next result, and later keys
	// wait behind it, so typing ahead never outruns a read.
	Hold struct{ Is }
	// SkipFrame answers a key that shows nothing by itself.
	SkipFrame struct{ Is }
)

// Background runs work off the loop, and carries out what it returns.
func Background(ctx context.Context, work func() Action) Action {
	return Stream{Ctx: ctx, Work: func(post func(Action)) { post(work()) }}
}

// Within is Background with a time limit.
func Within(ctx context.Context, limit time.Duration, work func(context.Context) Action) Action {
	return Background(ctx, func() Action {
		limited, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return work(limited)
	})
}

// After carries out an action later, unless ctx ends first.
func After(ctx context.Context, delay time.Duration, then Action) Action {
	return Stream{Ctx: ctx, Work: func(post func(Action)) {
		if wait.Sleep(ctx, delay) {
			post(then)
		}
	}}
}

// Quit ends the program.
func Quit() Action { return Terminal{Cmd: tea.Quit} }

// Ring rings the terminal's bell.
func Ring() Action { return Terminal{Cmd: tea.Raw("\a")} }
