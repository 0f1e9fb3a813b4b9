package ui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// readingTime is how long a question must have been in sight before a key can
// answer it. A key that comes sooner was meant for something else.
const readingTime = 400 * time.Millisecond

// optionsOf returns the choices of the prompt that a surface is waiting on.
func optionsOf(view *engine.View) []*surface.Node {
	var options []*surface.Node
	if view.Surface.Kind == surface.KindWindow && view.Surface.Status == surface.StatusWaiting {
		for node := range view.Tree.All() {
			// The buttons that a prompt leaves to the person have no route.
			if _, routed := (subject{view, node}).route(surface.Click); routed && node.Role == surface.RoleButton && !node.Is(surface.StateHidden) {
				options = append(options, node)
			}
		}
	}
	for _, node := range view.Tree.Children {
		if view.Surface.Status == surface.StatusWaiting && node.Role == surface.RoleOption && node.Takes(surface.Click) {
			options = append(options, node)
		}
	}
	return options
}

func fieldsOf(view *engine.View) []*surface.Node {
	return slices.DeleteFunc(slices.Collect(view.Tree.All()), func(n *surface.Node) bool {
		return !n.Takes(surface.Fill) || n.Is(surface.StateHidden)
	})
}

// wordingOf tells one prompt from the next, also when both ask "Proceed?". It is empty when nothing is asked.
func wordingOf(view *engine.View) string {
	if view.Surface.Status != surface.StatusWaiting {
		return ""
	}
	wording := view.Surface.Question + "\n"
	for _, option := range optionsOf(view) {
		wording += option.Name + "\n" + option.Meaning + "\n"
	}
	return wording
}

// answering is the mode in which one key takes a choice. The picture holds
// still meanwhile, so what is pinned is what the person has read.
type answering struct {
	c *cockpit
	// at is -1 while Enter would take nothing.
	at            int
	opened, armed bool
}

// startAnswering takes the surface under the cursor if it waits, and else the first that does.
func (c *cockpit) startAnswering() {
	c.paused = false
	c.catchUp()
	if shown := c.viewer.current(); shown.Status != surface.StatusWaiting {
		all := c.surfaces.all()
		at := slices.IndexFunc(all, func(s surface.Surface) bool { return s.Status == surface.StatusWaiting && s.ID != shown.ID })
		if at < 0 {
			c.inform("Nothing is waiting for an answer")
			return
		}
		c.surfaces.query.set("")
		c.surfaces.arrange()
		c.show(all[at], nil)
	}
	if c.areas[viewerPanel].H < bordersFrom || c.active != surfacesPanel {
		c.active = viewerPanel
	}
	if shown := c.viewer.current(); shown.Kind == surface.KindPage {
		c.answerDialog(shown)
		return
	}
	c.mode = &answering{c: c, at: -1}
}

// open runs once the surface has been read.
func (a *answering) open() {
	c, v := a.c, a.c.viewer
	if a.opened || v.loading() || v.failure != nil {
		return
	}
	if a.opened = true; !a.asks() {
		return
	}
	v.query.set("")
	if v.isScreen() {
		v.choose(nil)
	}
	v.refilter()
	a.at = slices.IndexFunc(a.options(), func(n *surface.Node) bool { return n.Is(surface.StateSelected) })
	if wait := readingTime - time.Since(v.askedAt); wait > 0 {
		c.after(c.ctx, wait, func() { a.armed = true })
	} else {
		a.armed = true
	}
}

func (a *answering) asks() bool { return a.c.viewer.wording != "" }

func (a *answering) options() []*surface.Node {
	if !a.asks() {
		return nil
	}
	return optionsOf(a.c.viewer.view)
}

func (a *answering) input(in input) bool {
	c, name := a.c, a.c.keys.nameOf(in)
	switch chosen := a.optionFor(in.text); {
	case in.cancels(), name == "back", name == "quit":
		c.mode = nil
	case !a.armed, in.pasted:
	case chosen >= 0:
		a.take(chosen)
	case name == "type", in.name() == "enter" && len(a.options()) == 0:
		a.typeInstead()
	case in.name() == "enter" && a.at >= 0:
		a.take(a.at)
	case name == "down", in.step() > 0:
		a.move(1)
	case name == "up", in.step() < 0:
		a.move(-1)
	}
	return true
}

// typeInstead goes on in the terminal, or in a dialog's field. For an agent, that is its pane.
func (a *answering) typeInstead() {
	c, view := a.c, a.c.viewer.view
	c.mode = nil
	all := c.surfaces.all()
	switch pane := slices.IndexFunc(all, func(s surface.Surface) bool { return s.ID == view.Surface.Pane }); {
	case view.Surface.Kind != surface.KindAgent:
		if fields := fieldsOf(view); len(fields) == 1 {
			c.viewer.choose(fields[0])
		}
		c.invoke(c.keys.named("type"))
	case pane >= 0:
		c.enter(all[pane])
		c.inform("This is its pane. Press " + c.keys.label("type") + " to type")
	default:
		c.inform("Answer it in " + view.Surface.App)
	}
}

// optionFor reads a choice's number, or y or n where a choice is plainly Yes or No.
func (a *answering) optionFor(typed string) int {
	options := a.options()
	if number, err := strconv.Atoi(typed); err == nil && number <= len(options) {
		return number - 1
	}
	word := map[string]string{"y": "yes", "n": "no"}[typed]
	return slices.IndexFunc(options, func(n *surface.Node) bool { return word != "" && strings.EqualFold(n.Name, word) })
}

func (a *answering) move(by int) { a.at = min(max(a.at+by, 0), len(a.options())-1) }

func (a *answering) take(at int) {
	option := subject{a.c.viewer.view, a.options()[at]}
	a.c.mode = nil
	a.c.act(option, surface.Action{Verb: surface.Click})
}

// draw leaves only the card clickable; the viewer draws it.
func (a *answering) draw(f *frame, _ canvas.Canvas) {
	f.spots = slices.DeleteFunc(f.spots, func(s spot) bool { return !s.answers })
}

func (a *answering) tips() []tip {
	c := a.c
	cancel := tip{key: "esc", does: "cancel", click: func() { c.mode = nil }}
	switch options := len(a.options()); {
	case a.opened && !a.asks():
		return []tip{{key: "No longer waiting."}, cancel}
	case !a.armed:
		return []tip{cancel}
	case options == 0:
		return []tip{{key: "⏎", does: "type the answer"}, cancel}
	default:
		return []tip{{key: "1-" + strconv.Itoa(min(options, 9)), does: "answer"}, {key: c.keys.label("type"), does: "type"}, {key: "↑↓ ⏎", does: "choose"}, cancel}
	}
}

// showsCard reports whether the viewer ends in the question and its choices.
func (v *viewer) showsCard() bool {
	_, answering := v.c.mode.(*answering)
	return v.wording != "" && (answering || v.c.active == surfacesPanel)
}

// drawCard draws the question and its choices at the bottom of the area, and returns the rest.
func (v *viewer) drawCard(f *frame, area canvas.Canvas) canvas.Canvas {
	const longestQuestion, longestChoice, indent = 3, 2, 4
	a, answering := v.c.mode.(*answering)
	options, width := optionsOf(v.view), area.W-2
	question := wrapWithin(text(strong, v.view.Surface.Question), width-2, clamp(area.H-2-len(options), 1, longestQuestion))
	choices, height := make([][]line, len(options)), len(question)+2
	for i, option := range options {
		choices[i] = wrapWithin(text(nil, option.Name), width-indent-1, clamp(area.H-height-(len(options)-i-1), 1, longestChoice))
		height += len(choices[i])
	}
	rest, card := area.SplitBottom(min(height, area.H))
	border, number, title := faint, faint, text(nil, "Asks")
	var note line
	switch {
	case answering && v.latest != nil && (v.latest.err != nil || wordingOf(v.latest.view) != v.wording):
		border, title = bad, text(bad, "This prompt has changed")
	case answering && a.armed:
		border, number, title = accent, badge, text(heading, "Answer")
	case !answering && v.c.tip("answer", "").key != "":
		note = canvas.Spaced(text(strong, v.c.keys.label("answer")), text(faint, "answer"))
		f.onClick(card, v.c.tip("answer", "").click)
	}
	top, list := box(card, border, title, note).SplitTop(len(question))
	top.Inset(1, 1).PutLines(question)
	first := 0
	if answering {
		// Choices that do not all fit have one row each.
		first = clamp(a.at-list.H+1, 0, len(options)-list.H)
	}
	for i := first; i < len(options); i++ {
		var row canvas.Canvas
		row, list = list.SplitTop(len(choices[i]))
		if label := strconv.Itoa(i + 1); len(label) == 1 {
			row.Put(2, 0, text(number, label))
		}
		row.Inset(indent, 1).PutLines(choices[i])
		if answering && i == a.at || !answering && options[i].Is(surface.StateSelected) {
			cursorBar(row, answering)
		}
		if answering && a.armed {
			f.spots = append(f.spots, spot{area: row, answers: true, click: func() { a.take(i) }})
		}
	}
	return rest
}
