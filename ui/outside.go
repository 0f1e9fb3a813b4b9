package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/internal/state/sockets"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// outside is what other processes do and ask.
type outside struct {
	c *cockpit
	// desk is nil if the cockpit does not listen, and problem then says why.
	desk    *supervise.Server
	problem error
	waiting []*supervise.Asked
	// answered are the questions that the desk has not yet dropped.
	answered []*supervise.Asked
	pauseSwitch
}

// listen does I/O, and so comes before the loop starts.
func (o *outside) listen(options Options) (stop func()) {
	o.pauseSwitch = readPause(supervise.Pause(options.PauseFile))
	if options.SocketFolder != "" {
		o.desk, o.problem = supervise.Open(sockets.Folder(options.SocketFolder), !options.ReadOnly)
	}
	return func() {
		o.flush()
		if o.desk != nil {
			o.desk.Close()
		}
	}
}

func (o *outside) begin() {
	if o.file != "" {
		o.followPause()
	}
	if o.problem != nil {
		o.c.complain("Outside actions cannot be shown: " + sentence(surface.AsError(o.problem).Message))
	}
	if o.desk == nil {
		return
	}
	ctx := o.c.ctx
	o.c.background(ctx, func(post func(reply)) {
		for {
			reports, waiting, ok := o.desk.Next(ctx)
			if !ok {
				return
			}
			post(func() {
				for _, report := range reports {
					o.log(report)
				}
				o.asked(waiting)
			})
		}
	})
}

func (o *outside) logged(id string) *event {
	for _, e := range slices.Backward(o.c.activity.events) {
		if id != "" && e.id == id {
			return e
		}
	}
	return nil
}

func (o *outside) log(report supervise.Activity) {
	e := o.logged(report.ID)
	if e == nil {
		e = &event{id: report.ID}
		defer o.c.activity.add(e)
	}
	if e.delivery != "" && report.Delivery == "" {
		return
	}
	e.from, e.ran = report.From, cmp.Or(plain.Line(report.Command), e.ran)
	e.summary = strings.TrimSpace(report.Verb + " " + cmp.Or(e.ran, report.Subject))
	if report.On.ID != "" {
		e.summary += " in " + surfaceName(report.On)
	}
	e.summary = e.from.Name + ": " + e.summary
	e.delivery, e.failed, e.outcome, e.running = report.Delivery, report.Failed, sentence(report.Detail), e.ran != "" && report.Delivery == ""
	if code := report.ExitCode; code != nil {
		e.word, e.failed = "exit "+strconv.Itoa(*code), *code != 0
	} else if report.Code == surface.PolicyDenied {
		e.word = cmp.Or(e.word, "denied")
	}
	// With the log out of sight it shows in passing, though never over what the person was told.
	if c := o.c; c.areas[activityPanel].W == 0 && (c.notice == nil || c.notice.passing) {
		mark, _ := e.status()
		c.say(mark, e.summary)
		c.notice.passing = true
	}
}

func (o *outside) asked(waiting []*supervise.Asked) {
	o.answered = slices.DeleteFunc(o.answered, func(a *supervise.Asked) bool { return !slices.Contains(waiting, a) })
	waiting = slices.DeleteFunc(waiting, func(a *supervise.Asked) bool { return slices.Contains(o.answered, a) })
	if slices.ContainsFunc(waiting, func(a *supervise.Asked) bool { return !slices.Contains(o.waiting, a) }) {
		o.c.commands = append(o.c.commands, tea.Raw("\a"))
	}
	o.waiting = waiting
	if shown, ok := o.c.mode.(*approving); ok && !slices.Contains(waiting, shown.asked) {
		o.c.mode = nil
		o.c.inform(shown.asked.From.Name + " no longer asks")
	}
}

// present shows the oldest question, once the person is not in the middle of something.
func (o *outside) present() {
	if c := o.c; len(o.waiting) > 0 && c.mode == nil {
		a := &approving{c: c, asked: o.waiting[0]}
		c.mode = a
		a.disarm()
	}
}

func (o *outside) isAsking(e *event) bool {
	return e.id != "" && slices.ContainsFunc(o.waiting, func(a *supervise.Asked) bool { return a.Action == e.id })
}

func (o *outside) answer(asked *supervise.Asked, choice int) {
	asked.Answer(choice)
	if e := o.logged(asked.Action); e != nil && choice == supervise.Declined {
		e.word = "declined"
	}
	o.answered = append(o.answered, asked)
	o.waiting = slices.DeleteFunc(o.waiting, func(a *supervise.Asked) bool { return a == asked })
	if _, ok := o.c.mode.(*approving); ok {
		o.c.mode = nil
	}
}

func (o *outside) flags() line {
	var flags line
	if o.paused {
		flags = text(alarm, " outside paused ")
	}
	if _, shown := o.c.mode.(*approving); len(o.waiting) > 1 || len(o.waiting) > 0 && !shown {
		flags = canvas.Spaced(flags, text(badge, " "+plain.Count(len(o.waiting), "request")+" "))
	}
	return flags
}
