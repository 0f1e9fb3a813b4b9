package ui

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// runPatience stands for no limit, which the engine does not have: a server may run for weeks.
	runPatience = 365 * 24 * time.Hour
	// startPatience is how long a command that shows no sign of life holds up what follows it.
	startPatience = 3 * time.Second
	startPoll     = 50 * time.Millisecond
	// cleanupPatience is how long quitting waits for runs to let go of their panes.
	cleanupPatience = 2 * time.Second
	keptCommands    = 100
)

// startRun opens the field even if the pane is busy, as the command would otherwise be read as the cockpit's keys.
func (c *cockpit) startRun() {
	if v := c.viewer; !v.isScreen() && !v.takesRun() {
		c.inform("Select a terminal, or an editor that has one, to run a command in")
	} else {
		c.startEditing(subject{v.view, v.view.Tree}, surface.Run)
	}
}

// takesRun also holds for an editor with a terminal of its own.
func (v *viewer) takesRun() bool { return v.document != nil && v.view.Tree.Takes(surface.Run) }

func (c *cockpit) remember(command string) {
	c.history = append(slices.DeleteFunc(c.history, func(old string) bool { return old == command }), command)
	c.history = c.history[max(len(c.history)-keptCommands, 0):]
}

// firstOutput notes that a command has printed. The pane itself shows what.
type firstOutput struct{ atomic.Bool }

func (o *firstOutput) Write(data []byte) (int, error) {
	o.Store(true)
	return len(data), nil
}

// deliverRun holds the outbox only until the command has started. Keys sent
// sooner would land in its line, and keys held longer could not answer or stop it.
func (c *cockpit) deliverRun(j *job) {
	c.runs.Go(func() {
		post := func(r reply) { c.send(r) }
		// With refusals out of the way, a pane that gets busy is busy with this command.
		check, request, output := j.request, j.request, &firstOutput{}
		check.DryRun, request.Action.Output = true, output
		if _, err := c.engine.Act(c.ctx, check); err != nil {
			post(func() { c.delivered(j, nil, err) })
			return
		}
		ctx, ended := context.WithTimeout(c.ctx, runPatience)
		go func() {
			if c.awaitStart(ctx, request.Surface, output) {
				post(func() { c.started(j) })
			}
		}()
		result, err := c.engine.Act(ctx, request)
		ended()
		post(func() {
			if j.event.running {
				j.finish(result, err)
			} else {
				c.delivered(j, result, err)
			}
		})
	})
}

// awaitStart returns false if the run has ended first.
func (c *cockpit) awaitStart(ctx context.Context, id string, output *firstOutput) bool {
	for until := time.Now().Add(startPatience); wait.Sleep(ctx, startPoll); {
		if output.Load() || time.Now().After(until) {
			return true
		}
		if view, err := c.engine.Observe(ctx, id, surface.ObserveOptions{}); err == nil && isBusy(view) {
			return true
		}
	}
	return false
}

func isBusy(view *engine.View) bool {
	return view.Surface.Status == surface.StatusWorking || view.Surface.Status == surface.StatusWaiting
}

func (c *cockpit) started(j *job) {
	if j.event.delivery != "" {
		return
	}
	j.event.running = true
	c.report(j.event)
	c.record(j.on, j.request.Action)
	c.advance(j.request.Surface, c.outbox[j.request.Surface][1:])
	c.leaveIfDone()
}

// awaitRuns lets runs undo what they have set up in their panes. The commands themselves go on.
func (c *cockpit) awaitRuns() {
	done := make(chan struct{})
	go func() {
		c.runs.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(cleanupPatience):
	}
}
