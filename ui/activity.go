package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

const keptEvents = 500

// event is one action in the log. It never holds a secret.
type event struct {
	when time.Time
	// summary is the action in words, and command is how a shell asks for it.
	summary, command string
	// delivery is empty while the action is under way.
	delivery surface.Delivery
	failed   bool
	// running is set once a command has started, and word, if set, says more than the delivery.
	running bool
	word    string
	// outcome is the verification or the error.
	outcome string
	// An outside action has an id and a caller, and no command. If it runs something in a shell, that is in ran.
	id, ran string
	from    supervise.Caller
}

func (e *event) settle(result *engine.Result, err error) {
	if e.failed = err != nil; e.failed {
		failure := surface.AsError(err)
		e.delivery, e.outcome = failure.Delivery, strings.TrimSpace(sentence(failure.Message)+" "+advice(failure))
		return
	}
	notes := []string{routeWords(surface.Route{Channel: result.Channel, Risk: result.Risk})}
	if result.Verification != nil {
		notes = append(notes, result.Verification.Detail)
	}
	if code := result.ExitCode; code != nil {
		e.word, e.failed = "exit "+strconv.Itoa(*code), *code != 0
		notes = []string{"took " + time.Since(e.when).Round(100*time.Millisecond).String()}
	}
	e.delivery, e.outcome = result.Delivery, strings.Join(append(notes, result.Warnings...), "; ")
}

// advice leaves out the suggestions that make sense only on a command line.
func advice(failure *surface.Error) string {
	switch failure.Code {
	case surface.StaleRef, surface.AmbiguousTarget, surface.PolicyDenied, surface.Timeout, surface.SurfaceNotFound, surface.DialogOpen:
		return ""
	default:
		return failure.Suggestion
	}
}

func (e *event) status() (mark line, word string) {
	switch {
	case e.delivery == "" && e.running:
		return text(good, "◐"), "running"
	case e.delivery == "":
		return text(faint, "…"), "sending"
	case e.delivery == surface.NotDelivered:
		return text(bad, "✗"), cmp.Or(e.word, "not sent")
	case e.delivery == surface.Uncertain:
		return text(caution, "?"), "uncertain"
	case e.failed:
		return text(bad, "✗"), cmp.Or(e.word, "failed")
	default:
		return text(good, "✓"), cmp.Or(e.word, string(e.delivery))
	}
}

// activity is panel 4: what was done, newest last.
type activity struct {
	c      *cockpit
	events []*event
	query  field
	rows   []*event
	scroller
}

func (a *activity) add(e *event) *event {
	e.when = time.Now()
	reading := a.selected()
	a.events = append(a.events[max(len(a.events)-keptEvents+1, 0):], e)
	if a.refilter(); a.c.active == activityPanel && reading != nil {
		a.at = max(slices.Index(a.rows, reading), 0)
	}
	return e
}

func (a *activity) selected() *event {
	if a.at < len(a.rows) {
		return a.rows[a.at]
	}
	return nil
}

func (a *activity) filter() *field { return &a.query }

func (a *activity) refilter() {
	match := fuzzy.Filter(a.query.String())
	a.rows = slices.DeleteFunc(slices.Clone(a.events), func(e *event) bool {
		return match(surface.FoldText(e.summary+" "+e.command+" "+e.outcome)) == 0
	})
	a.move(farthest)
}

func (a *activity) move(by int) { a.scroller.move(by, len(a.rows)) }

func (a *activity) heading() (string, line) {
	if len(a.events) == 0 {
		return "Activity", nil
	}
	return "Activity", text(faint, plain.Count(len(a.events), "action"))
}

func (a *activity) tips() []tip {
	return []tip{a.c.tip("copy", "copy command"), a.c.tip("back", "back"), a.c.tip("filter", "filter")}
}

func (a *activity) draw(f *frame, area canvas.Canvas, focused bool) {
	switch {
	case len(a.events) == 0:
		area.Inset(1, 1).PutLines(canvas.Paragraphs(faint, "Nothing sent yet. Each action appears here: yours, and those of scripts and agents.", area.W-2))
		return
	case len(a.rows) == 0:
		explain(area, "No action matches", "")
		return
	case focused:
		e := a.selected()
		_, word := e.status()
		origin := fact{"command", e.command}
		if e.id != "" {
			origin = fact{"pid", strconv.Itoa(e.from.PID)}
		}
		lines := factLines([]fact{{"action", e.summary}, {"result", strings.TrimSuffix(word+": "+e.outcome, ": ")}, origin}, area.W-2)
		var more canvas.Canvas
		area, more = area.SplitBottom(min(len(lines)+1, area.H*2/3))
		rule(more.Row(0), nil, nil)
		more.Sub(1, 1, more.W-2, more.H).PutLines(lines)
	}
	first, end := a.window(len(a.rows), area.H)
	for y, e := range a.rows[first:end] {
		row := area.Row(y)
		a.drawEvent(row.Inset(1, 1), e)
		if focused && first+y == a.at {
			cursorBar(row, true)
		}
		f.onClick(row, a.c.clicked(activityPanel, first+y == a.at, func() { a.at = first + y }))
	}
	scrollbar(area, first, len(a.rows))
}

func (a *activity) drawEvent(row canvas.Canvas, e *event) {
	const commandsFrom = 70
	mark, word := e.status()
	if a.c.outside.isAsking(e) {
		mark, word = text(caution, "●"), "asks you"
	}
	when, query := text(faint, e.when.Format(time.TimeOnly)), a.query.String()
	if row.W < commandsFrom {
		var end line
		if e.running || e.word != "" {
			end = text(nil, word)
		}
		row.PutEnds(0, canvas.Spaced(when, mark, marked(text(nil, e.summary), query)), end, end.Width())
		return
	}
	row.PutEnds(0, canvas.Spaced(when, mark, text(nil, word).Pad(10), marked(text(nil, cmp.Or(e.command, e.summary)), query)), text(faint, e.outcome), 0)
}
