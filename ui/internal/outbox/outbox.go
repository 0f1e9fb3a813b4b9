// Package outbox sends the person's actions to the engine, in order for each surface.
package outbox

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
)

const (
	// runTimeout stands for no limit, which the engine does not have: a server may run for weeks.
	runTimeout = 365 * 24 * time.Hour
	// cleanupTimeout is how long quitting waits for runs to let go of their panes.
	cleanupTimeout = 2 * time.Second
)

// Job is an action for the engine. Returning one queues it.
type Job struct {
	action.Is
	Request engine.Request
	// On is the target as the person saw it, if there was one.
	On    target.Target
	Entry *Entry
	// Timeout, if set, replaces scene.ActTimeout.
	Timeout time.Duration
	// Send, if set, is called in place of Engine.Act.
	Send func(ctx context.Context) (*engine.Result, error)
	// Done, if set, takes the place of the entry's report.
	Done func(result *engine.Result, err error) action.Action

	left bool
}

// Queued reports whether the job still waits behind another, so that its request may be changed.
func (j *Job) Queued() bool { return !j.left }

func (j *Job) finish(result *engine.Result, err error) action.Action {
	j.left = true
	j.Entry.Finish(result, err)
	if j.Done == nil {
		return j.Entry.Report()
	}
	return j.Done(result, err)
}

type (
	// Task is other work that quitting waits for. It runs off the loop, and in no order.
	Task struct {
		action.Is
		Work func() action.Action
	}
	// Delivered tells of a job that has reached its surface.
	Delivered struct {
		action.Is
		Job *Job
	}
)

// Outbox has a queue for each surface, so a slow one holds up no other.
type Outbox struct {
	env    *scene.Env
	queues map[string][]*Job
	tasks  int
	runs   sync.WaitGroup
}

// New returns an empty outbox.
func New(env *scene.Env) *Outbox { return &Outbox{env: env, queues: map[string][]*Job{}} }

// HasJobs reports whether any job has yet to reach its surface.
func (o *Outbox) HasJobs() bool { return len(o.queues) > 0 }

// Idle reports whether quitting would lose nothing.
func (o *Outbox) Idle() bool { return !o.HasJobs() && o.tasks == 0 }

// Start runs a task.
func (o *Outbox) Start(task Task) action.Action {
	o.tasks++
	return action.Background(o.env.Ctx, func() action.Action {
		return action.Batch{action.Change(func() { o.tasks-- }), task.Work()}
	})
}

// Add queues a job.
func (o *Outbox) Add(j *Job) action.Action {
	id := j.Request.Surface
	o.queues[id] = append(o.queues[id], j)
	if len(o.queues[id]) > 1 {
		return nil
	}
	return o.send(j)
}

func (o *Outbox) send(j *Job) action.Action {
	j.left = true
	if j.Request.Action.Verb == surface.Run {
		return o.run(j)
	}
	send := j.Send
	if send == nil {
		send = func(ctx context.Context) (*engine.Result, error) { return o.env.Engine.Act(ctx, j.Request) }
	}
	return action.Within(o.env.Ctx, cmp.Or(j.Timeout, scene.ActTimeout), func(ctx context.Context) action.Action {
		result, err := send(ctx)
		return action.Do(func() action.Action { return o.sent(j, result, err) })
	})
}

// run holds the queue only until the command has started. Keys sent sooner
// would land in its line, and keys held longer could not answer or stop it.
func (o *Outbox) run(j *Job) action.Action {
	o.runs.Add(1)
	return action.Stream{Ctx: o.env.Ctx, Work: func(post func(action.Action)) {
		defer o.runs.Done()
		ctx, cancel := context.WithTimeout(o.env.Ctx, runTimeout)
		defer cancel()
		started := o.env.Engine.Start(ctx, j.Request)
		select {
		case <-started.Done():
			post(action.Do(func() action.Action {
				result, err := started.Wait()
				return o.sent(j, result, err)
			}))
		case <-started.Running():
			post(action.Do(func() action.Action {
				j.Entry.Running = true
				return action.Batch{j.Entry.Report(), Delivered{Job: j}, o.next(j)}
			}))
			result, err := started.Wait()
			post(action.Do(func() action.Action { return j.finish(result, err) }))
		}
	}}
}

func (o *Outbox) sent(j *Job, result *engine.Result, err error) action.Action {
	if err == nil {
		return action.Batch{o.next(j), j.finish(result, nil), Delivered{Job: j}}
	}
	// What follows counted on it: OK must not be clicked after a fill that failed.
	outcomes := action.Batch{scene.Stay{}}
	for _, dropped := range o.queues[j.Request.Surface][1:] {
		outcomes = append(outcomes, dropped.finish(nil, surface.Errorf(surface.NotActionable, "the action before it failed")))
	}
	delete(o.queues, j.Request.Surface)
	return append(outcomes, j.finish(nil, err))
}

// next sends the job that follows the first in its queue.
func (o *Outbox) next(first *Job) action.Action {
	id := first.Request.Surface
	o.queues[id] = o.queues[id][1:]
	if len(o.queues[id]) == 0 {
		delete(o.queues, id)
		return nil
	}
	return o.send(o.queues[id][0])
}

// Close lets runs undo what they have set up in their panes, once the loop has ended. The commands themselves go on.
func (o *Outbox) Close() {
	done := make(chan struct{})
	go func() {
		o.runs.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(cleanupTimeout):
	}
}
