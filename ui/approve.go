package ui

import (
	"fmt"
	"strconv"
	"time"

	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/ui/internal/canvas"
)

// quietTime is how long the keyboard must rest, with a question in sight, before a key can say yes.
// It outlasts the delay after which a held key repeats.
const quietTime = time.Second

// longestOffered is how many rows one choice may take.
const longestOffered = 6

// approving shows another process's question, which came unasked.
type approving struct {
	c     *cockpit
	asked *supervise.Asked
	armed bool
	// rests counts the waits for quiet, of which only the last one arms.
	rests int
	// at is the choice under the cursor, and top the first row in sight.
	at, top int
	// follows keeps the cursor in sight once it has moved.
	follows bool
	// typed is the number entered so far, in a list too long for one key.
	typed int
}

func (a *approving) disarm() {
	a.armed = false
	a.rests++
	rest := a.rests
	a.c.after(a.c.ctx, quietTime, func() { a.armed = a.armed || a.rests == rest })
}

func (a *approving) input(in input) bool {
	name, picks := a.c.keys.nameOf(in), len(a.asked.Choices) > 0
	number, notNumber := strconv.Atoi(in.name())
	switch {
	case in.name() == "n", in.cancels():
		a.decline()
	case name == pauseOutside && !a.c.outside.wanted:
		a.c.outside.togglePause()
	case !a.armed:
		a.disarm()
	case !picks && in.name() == "y":
		a.take(0)
	case notNumber == nil && a.isLong():
		a.enterDigit(number)
	case number >= 1 && number <= len(a.asked.Choices):
		a.take(number - 1)
	case picks && a.follows && in.name() == "enter":
		a.take(a.at)
	case name == "down":
		a.move(1)
	case name == "up":
		a.move(-1)
	default:
		// Whoever types something else has not seen the question.
		a.disarm()
	}
	return true
}

// isLong reports a list in which 1 may be the start of 12.
func (a *approving) isLong() bool { return len(a.asked.Choices) > 9 }

func (a *approving) enterDigit(digit int) {
	if a.typed = a.typed*10 + digit; a.typed > len(a.asked.Choices) {
		a.typed = digit
	}
	a.at, a.follows = max(a.typed-1, 0), a.typed > 0
}

func (a *approving) move(by int) {
	a.typed = 0
	switch {
	case len(a.asked.Choices) == 0:
		a.top += by
	case a.follows:
		a.at = clamp(a.at+by, 0, len(a.asked.Choices)-1)
	default:
		a.follows = true
	}
}

func (a *approving) take(choice int) {
	if a.armed {
		a.c.outside.answer(a.asked, choice)
	}
}

func (a *approving) decline() { a.c.outside.answer(a.asked, supervise.Declined) }

func (a *approving) facts() []fact {
	q := a.asked
	facts := []fact{{"from", fmt.Sprintf("%s, pid %d", q.From.Name, q.From.PID)}}
	if q.On.ID != "" {
		facts = append(facts, fact{"in", surfaceName(q.On)})
	}
	for _, f := range q.Facts {
		facts = append(facts, fact{f.Label, f.Text})
	}
	return facts
}

func (a *approving) draw(f *frame, area canvas.Canvas) {
	width := popupWidth(area) - 4
	lines := factLines(a.facts(), width)
	if len(a.asked.Choices) > 0 {
		lines = append(lines, nil)
	}
	// The choice under the cursor takes the rows from first to last.
	var first, last int
	digits := len(strconv.Itoa(len(a.asked.Choices)))
	for i, choice := range a.asked.Choices {
		// Two choices may differ only at their ends, so they wrap.
		rows, label := wrapWithin(text(nil, choice), width-digits-1, longestOffered), strconv.Itoa(i+1)
		if i == a.at {
			first, last = len(lines), len(lines)+len(rows)-1
		}
		for _, row := range rows {
			lines, label = append(lines, canvas.Join(text(a.keyStyle(), fmt.Sprintf("%*s ", digits, label)), row)), ""
		}
	}
	body, keys := popup(f, area, len(lines)+2, text(heading, a.asked.Title), nil).SplitBottom(2)
	if a.follows {
		a.top = min(max(a.top, last-body.H+1), first)
	}
	a.top = clamp(a.top, 0, len(lines)-body.H)
	body.Inset(1, 1).PutLines(lines[a.top:])
	if a.follows && body.H > 0 {
		cursorBar(body.Row(first-a.top), true)
	}
	scrollbar(body, a.top, len(lines))
	var more line
	if below := len(lines) - a.top - body.H; below > 0 {
		more = text(strong, "↓ "+strconv.Itoa(below)+" more")
	}
	yes := a.yes()
	answers := canvas.Join(text(a.keyStyle(), yes.key+" "+yes.does), text(nil, "   "), text(strong, "n decline"))
	keys.Row(keys.H-1).Inset(1, 1).PutEnds(0, answers, more, more.Width())
}

// keyStyle greys the keys that do nothing yet.
func (a *approving) keyStyle() *canvas.Style {
	if a.armed {
		return strong
	}
	return faint
}

func (a *approving) yes() tip {
	if choices := len(a.asked.Choices); a.isLong() {
		return tip{key: "1-" + strconv.Itoa(choices) + " ⏎", does: "choose"}
	} else if choices > 0 {
		return tip{key: "1-" + strconv.Itoa(choices), does: "choose"}
	}
	return tip{key: "y", does: "approve", click: func() { a.take(0) }}
}

func (a *approving) tips() []tip {
	yes := a.yes()
	if !a.armed {
		yes = tip{key: "…", does: "read first"}
	}
	return []tip{yes, a.c.tip(pauseOutside, "pause all"), {key: "n", does: "decline", click: a.decline}}
}
