// Package outside watches what other processes do, holds their questions, and pauses them.
package outside

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/outbox"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// keptActions is how many are remembered, so that a later report finds its entry.
const keptActions = 500

type (
	// Answer replies to a request with a choice, or with supervise.Declined.
	Answer struct {
		action.Is
		Request *supervise.Asked
		Choice  int
	}
	// TogglePause refuses every outside action, or lets them go ahead again.
	TogglePause struct{ action.Is }
)

// Watcher is the cockpit's end of package supervise.
type Watcher struct {
	// server is nil if the cockpit does not listen, and problem then says why.
	server  *supervise.Server
	problem error
	actions []*reported
	waiting []*supervise.Asked
	// answered are the requests that the server has not yet dropped.
	answered []*supervise.Asked
	pause    pause
}

// reported is an action of another process.
type reported struct {
	outbox.Entry
	id string
	// ran is what it runs in a shell, if anything. Only the first report has it.
	ran string
}

// Open starts listening. It does I/O, so it comes before the loop. Either path may be empty.
func Open(socketFolder, pauseFile string, answers bool) *Watcher {
	w := &Watcher{pause: readPause(supervise.Pause(pauseFile))}
	if socketFolder != "" {
		w.server, w.problem = supervise.Open(sockets.Folder(socketFolder), answers)
	}
	return w
}

// Close comes after the loop.
func (w *Watcher) Close() {
	w.pause.flush()
	if w.server != nil {
		w.server.Close()
	}
}

// Start follows the other processes until ctx ends.
func (w *Watcher) Start(ctx context.Context) action.Action {
	actions := action.Batch{w.pause.follow(ctx)}
	if w.problem != nil {
		return append(actions, scene.Complain("Outside actions cannot be shown: "+phrase.Error(w.problem)))
	}
	if w.server == nil {
		return actions
	}
	return append(actions, action.Stream{Ctx: ctx, Work: func(post func(action.Action)) {
		for {
			reports, waiting, ok := w.server.Next(ctx)
			if !ok {
				return
			}
			post(action.Do(func() action.Action {
				var news action.Batch
				for _, report := range reports {
					news = append(news, w.log(report))
				}
				return append(news, w.asked(waiting))
			}))
		}
	}})
}

// Requests are the questions that wait, oldest first.
func (w *Watcher) Requests() []*supervise.Asked { return w.waiting }

// Paused reports whether outside actions are refused now.
func (w *Watcher) Paused() bool { return w.pause.paused }

// PauseWanted reports whether the person has asked for that.
func (w *Watcher) PauseWanted() bool { return w.pause.wanted }

func (w *Watcher) find(id string) *reported {
	for _, r := range slices.Backward(w.actions) {
		if id != "" && r.id == id {
			return r
		}
	}
	return nil
}

func (w *Watcher) log(report supervise.Activity) action.Action {
	var logged action.Action
	r := w.find(report.ID)
	if r == nil {
		r = &reported{id: report.ID}
		w.actions = append(w.actions[max(len(w.actions)-keptActions+1, 0):], r)
		logged = outbox.Log{Entry: &r.Entry}
	}
	if r.Delivery != "" && report.Delivery == "" {
		return nil
	}
	r.update(report)
	mark, _ := r.Status()
	return action.Batch{logged, scene.Notice{Mark: widget.Mark(mark), Words: r.Summary, Minor: true}}
}

func (r *reported) update(report supervise.Activity) {
	r.ran = cmp.Or(plain.Line(report.Command), r.ran)
	summary := strings.TrimSpace(report.Verb + " " + cmp.Or(r.ran, report.Subject))
	if report.On.ID != "" {
		summary += " in " + phrase.Surface(report.On)
	}
	r.Entry = outbox.Entry{
		When: r.When, Word: r.Word, From: &report.From, Summary: report.From.Name + ": " + summary,
		Delivery: report.Delivery, Failed: report.Failed, Outcome: phrase.Sentence(report.Detail), Running: r.ran != "" && report.Delivery == "",
	}
	if report.ExitCode != nil {
		r.Exit(*report.ExitCode)
	} else if report.Code == surface.PolicyDenied {
		r.Word = cmp.Or(r.Word, "denied")
	}
}

func (w *Watcher) asked(waiting []*supervise.Asked) action.Action {
	w.answered = slices.DeleteFunc(w.answered, func(a *supervise.Asked) bool { return !slices.Contains(waiting, a) })
	isNews := slices.ContainsFunc(waiting, func(a *supervise.Asked) bool {
		return !slices.Contains(w.waiting, a) && !slices.Contains(w.answered, a)
	})
	w.setWaiting(waiting)
	if isNews {
		return action.Ring()
	}
	return nil
}

// setWaiting keeps the requests that have no answer yet, and marks their entries.
func (w *Watcher) setWaiting(waiting []*supervise.Asked) {
	w.waiting = slices.DeleteFunc(slices.Clone(waiting), func(a *supervise.Asked) bool { return slices.Contains(w.answered, a) })
	for _, r := range w.actions {
		r.Asking = r.id != "" && slices.ContainsFunc(w.waiting, func(a *supervise.Asked) bool { return a.Action == r.id })
	}
}

// Answer replies to a request.
func (w *Watcher) Answer(request *supervise.Asked, choice int) {
	request.Answer(choice)
	if r := w.find(request.Action); r != nil && choice == supervise.Declined {
		r.Word = "declined"
	}
	w.answered = append(w.answered, request)
	w.setWaiting(w.waiting)
}

// TogglePause also declines the requests that wait, when it pauses.
func (w *Watcher) TogglePause() action.Action {
	if w.pause.file == "" {
		return scene.Complain("This cockpit does not watch outside actions.")
	}
	w.pause.wanted = !w.pause.wanted
	for w.pause.wanted && len(w.waiting) > 0 {
		w.Answer(w.waiting[0], supervise.Declined)
	}
	w.pause.apply()
	return nil
}
