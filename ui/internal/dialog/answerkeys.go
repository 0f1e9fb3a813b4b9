package dialog

import (
	"strconv"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

const (
	submitKey = "s"
	// declineKey says no to an agent, and then takes a message for it.
	declineKey = "m"
	// goThereFromField stands in for the usual key, which a field takes as text.
	goThereFromField = "ctrl+t"
)

func (d *answer) Key(s scene.Scene, in keys.Input) action.Action {
	c := d.card
	name := s.Keys.NameOf(in)
	switch {
	case c != nil && c.field != nil && c.stage != sending:
		return d.fieldKey(s, in)
	case in.Cancels(), name == keys.StopTyping:
		return d.leave()
	case in.Pasted, c != nil && c.typesAhead():
		return nil
	case name == "back", name == "quit":
		return d.leave()
	case c == nil, c.stage == sending, c.stage == sent:
		return nil
	case in.Is("tab"):
		return d.skip(s, 1)
	case in.Is("shift+tab"):
		return d.skip(s, -1)
	case c.stage == reading:
		return nil
	case c.scroll(name, in):
		return nil
	case c.stage == asking:
		return d.choiceKey(s, in)
	case name == "go-there":
		return d.goThere()
	case name == "console" && c.item.Errors != nil:
		return scene.Invoke{Name: name}
	case in.Is("enter") && (c.armed || c.stage == gone):
		return d.finish(s)
	case name == "type" && c.stage == ended && takesWords(c.item) && !s.ReadOnly:
		c.field = d.messageField("Your reply")
	}
	return nil
}

// typesAhead reports that a line has just been sent. What follows may be the next line, and not keys for the cockpit.
func (c *card) typesAhead() bool {
	return (c.stage == sending || c.stage == sent) && c.shown != nil && c.shown.wantsLine()
}

func (d *answer) leave() action.Action {
	if d.popup != nil {
		return scene.Leave{}
	}
	return closing(d)
}

// scroll reports whether the key was one that moves the text.
func (c *card) scroll(name string, in keys.Input) bool {
	hasChoices := c.stage == asking && len(c.shown.choices) > 0
	half := max(c.text.height/2, 1)
	by := map[string]int{"page-down": half, "page-up": -half, "top": -widget.Farthest, "bottom": widget.Farthest}[name]
	switch {
	case in.Is("space") && (!hasChoices || !c.shown.hasBoxes()):
		by = max(c.text.height-1, 1)
	case !hasChoices && by == 0:
		by = map[string]int{"down": 1, "up": -1}[name]
	}
	c.move(by)
	return by != 0
}

func (c *card) move(by int) {
	if c.receipt != nil {
		c.receipt.Move(by)
	}
	c.text.top += by
}

func (d *answer) Wheel(_ scene.Scene, by int) action.Action {
	switch c := d.card; {
	case c == nil:
	case c.stage == asking && !c.text.overflows():
		c.step(by)
	default:
		c.move(by)
	}
	return nil
}

func (c *card) step(by int) {
	c.tens = 0
	c.at = min(max(c.at+by, 0), len(c.shown.choices)-1)
}

func (d *answer) choiceKey(s scene.Scene, in keys.Input) action.Action {
	c := d.card
	q := c.shown
	name := s.Keys.NameOf(in)
	digit, notDigit := strconv.Atoi(in.Text)
	switch {
	case !c.armed && in.String() == d.lastKey:
		// The key is being held, or hammered.
		c.sayTooSoon()
		return d.disarm(s, quietTime)
	case !c.armed:
		c.sayTooSoon()
		return nil
	case c.busy:
		return action.Hold{}
	case notDigit == nil:
		return d.take(s, c.enterDigit(digit), in)
	case in.Is("y"):
		return d.take(s, q.first(plainYes), in)
	case in.Is("n"):
		return d.take(s, q.first(plainNo), in)
	case in.Is(submitKey) && q.canSubmit():
		return d.guarded(s, in, d.submit)
	case in.Is(declineKey) && c.canDecline():
		return d.guarded(s, in, func(s scene.Scene) action.Action { return d.decline(s, q.first(plainNo)) })
	case name == "go-there":
		return d.goThere()
	case in.Is("enter") && c.hasChanged():
		return d.ask(s)
	case name == "type", in.Is("enter") && len(q.choices) == 0:
		return d.guarded(s, keys.Input{}, d.typeInstead)
	case in.Is("enter"), in.Is("space") && c.at >= 0 && q.choices[c.at].isBox():
		return d.take(s, c.at, in)
	case name == "down", in.Step() > 0:
		c.step(1)
	case name == "up", in.Step() < 0:
		c.step(-1)
	}
	return nil
}

func (c *card) canDecline() bool { return takesWords(c.item) && c.shown.first(plainNo) >= 0 }

// enterDigit returns the choice that has been named, or -1. A number that may be the start of another only moves the cursor.
func (c *card) enterDigit(digit int) int {
	count := len(c.shown.choices)
	number := c.tens*10 + digit
	c.tens = 0
	if number < 1 || number > count {
		return -1
	}
	c.at = number - 1
	if number*10 <= count {
		c.tens = number
		return -1
	}
	return c.at
}

// sayTooSoon keeps the person from taking an ignored key for their answer. A failure says more, and stays.
func (c *card) sayTooSoon() {
	if !c.hasFailed {
		c.status = widget.Spaced(widget.Mark(theme.Warning), widget.Plain("Too soon: that key was ignored."))
	}
}

// guarded goes on only if the person may answer, and has read what the surface asks now.
func (d *answer) guarded(s scene.Scene, in keys.Input, then scene.Command) action.Action {
	c := d.card
	c.status = nil
	c.hasFailed = false
	switch {
	case s.ReadOnly:
		c.fail("Read-only: nothing can be sent.")
		return nil
	case c.hasChanged():
		d.lastKey = in.String()
		c.fail(changedWords)
		if c.live == nil {
			return d.lose(s)
		}
		return d.ask(s)
	default:
		// A key that ticks a box or opens a field leaves the same question armed.
		d.lastKey = in.String()
		return then(s)
	}
}

// take answers with a choice, if there is one at that index.
func (d *answer) take(s scene.Scene, at int, in keys.Input) action.Action {
	c := d.card
	if at < 0 {
		return nil
	}
	c.at = at
	c.tens = 0
	chosen := c.shown.choices[at]
	return d.guarded(s, in, func(s scene.Scene) action.Action {
		switch {
		case c.shown.onPage != nil:
			return d.answerPage(s, at == c.shown.first(plainYes))
		case chosen.isBox() && ownWords.MatchString(chosen.name) && takesWords(c.item):
			return d.typeInstead(s)
		case chosen.isBox():
			return d.tick(s, chosen)
		case takesWords(c.item) && ownWords.MatchString(chosen.name) && c.shown.view.Screen != nil:
			c.field = d.ownWordsField(chosen)
			return nil
		case takesWords(c.item) && noWithWords.MatchString(chosen.name):
			return d.decline(s, at)
		default:
			return d.click(s, chosen)
		}
	})
}

// typeInstead goes on in a dialog's only field, or in the terminal. For an agent's thread, it goes to its pane.
func (d *answer) typeInstead(s scene.Scene) action.Action {
	c := d.card
	view := c.shown.view
	switch node := c.shown.onlyField(); {
	case node != nil:
		c.field = d.fillField(node)
		return nil
	case view != nil && view.Screen != nil && d.popup != nil:
		// Whatever it asks afterwards is shown in the place of this.
		c.stage = reading
		pane := target.Whole(view)
		return Type(pane, pane.Risks(surface.Action{Verb: surface.Type}))
	case view == nil, d.popup != nil:
		c.fail("Press " + s.Keys.Label("go-there") + " to answer it there.")
		return nil
	case view.Surface.Kind != surface.KindAgent:
		return closing(d, scene.Invoke{Name: "type"})
	}
	for _, pane := range s.Listed.Surfaces {
		if pane.ID == view.Surface.Pane {
			return closing(d, scene.Enter(pane), scene.Inform("This is its pane. Press "+s.Keys.Label("type")+" to type"))
		}
	}
	return closing(d, scene.Inform("Answer it in "+view.Surface.App))
}

func (d *answer) Tips(s scene.Scene) []widget.Tip {
	c := d.card
	leave := cancelTip(d)
	if d.popup != nil {
		leave = widget.Tip{Key: "esc", Does: "close", Click: scene.Leave{}}
	}
	var tips []widget.Tip
	if count := d.count(s); count > 1 || count == 1 && c != nil && c.stage == gone {
		tips = []widget.Tip{{Key: "tab", Does: "next", Click: scene.Command(func(s scene.Scene) action.Action { return d.skip(s, 1) })}}
	}
	there := widget.Tip{Key: s.Keys.Label("go-there"), Does: "go there", Click: action.Do(d.goThere)}
	switch {
	case c == nil, c.stage == reading, c.stage == sending, c.stage == sent, c.stage == asking && !c.armed:
		return []widget.Tip{leave}
	case c.field != nil:
		there.Key = goThereFromField
		if c.field.isOptional {
			leave = widget.Tip{Key: "esc", Does: "back"}
		}
		return append(append([]widget.Tip{{Key: "⏎", Does: c.field.does}}, tips...), there, leave)
	case c.stage == ended && takesWords(c.item):
		return []widget.Tip{{Key: "⏎", Does: "seen"}, {Key: s.Keys.Label("type"), Does: "reply"}, there, leave}
	case c.stage == ended && c.item.Errors != nil:
		return []widget.Tip{{Key: "⏎", Does: "seen"}, s.Tip("console", "errors"), there, leave}
	case c.stage == ended:
		return []widget.Tip{{Key: "⏎", Does: "seen"}, there, leave}
	case c.stage == gone:
		return append(tips, there, leave)
	case c.hasChanged():
		return []widget.Tip{{Key: "⏎", Does: "show the new one"}, leave}
	}
	q := c.shown
	numbers := widget.Tip{Key: "1-" + strconv.Itoa(len(q.choices)), Does: "answer"}
	own := []widget.Tip{numbers}
	switch {
	case len(q.choices) == 0:
		own = nil
	case q.canSubmit():
		own = []widget.Tip{{Key: numbers.Key, Does: "tick"}, {Key: submitKey, Does: "submit"}}
	case c.tens > 0:
		own = []widget.Tip{{Key: "⏎", Does: "take " + strconv.Itoa(c.tens)}}
	}
	tips = append(own, tips...)
	if c.canDecline() {
		tips = append(tips, widget.Tip{Key: declineKey, Does: "no, but…"})
	}
	return append(tips, widget.Tip{Key: s.Keys.Label("type"), Does: "type"}, there, widget.Tip{Key: "↑↓ ⏎", Does: "choose"}, leave)
}
