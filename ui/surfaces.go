package ui

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// roster is one report of the surfaces. Pending counts the channels that have yet to answer.
type roster struct {
	engine.Listing
	pending int
}

// surfaceList is panel 1. Its cursor is the surface that the viewer shows.
type surfaceList struct {
	c *cockpit
	// latest waits while the picture is held still.
	latest, shown *roster
	query         field
	rows          []surfaceRow
	scroller
	// touched is set once the person has used the cursor, which then stays with its surface.
	touched bool
	// firstShown is when the quickest channel answered.
	firstShown time.Time
}

// surfaceRow is a heading or a surface. A channel that gave nothing poses as a surface.
type surfaceRow struct {
	heading string
	surface surface.Surface
	// asks marks the row below a waiting surface's own, which has its question.
	asks bool
}

func (r surfaceRow) takesCursor() bool { return r.heading == "" && !r.asks }

// missingChannel is the kind of a row that stands for an engine.Gap.
const missingChannel surface.Kind = "missing"

func sectionOf(s surface.Surface) (order int, name string) {
	if s.Status == surface.StatusWaiting {
		return 0, "WAITING"
	}
	switch s.Kind {
	case surface.KindTerminal:
		return 1, "TERMINALS"
	case surface.KindAgent:
		return 2, "AGENTS"
	case surface.KindPage:
		return 3, "BROWSER"
	case surface.KindEditor:
		return 4, "EDITORS"
	case missingChannel:
		return 6, "UNAVAILABLE"
	default:
		return 5, "APPS"
	}
}

func (l *surfaceList) all() []surface.Surface {
	if l.shown == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(l.shown.Surfaces), func(s surface.Surface) bool { return s.Self })
}

// starting reports whether there is nothing to put the cursor on yet.
func (l *surfaceList) starting() bool {
	return (l.shown == nil || l.shown.pending > 0) && !l.touched && !l.c.viewer.real()
}

func (l *surfaceList) gap(id string) (engine.Gap, bool) {
	if l.shown != nil {
		for _, gap := range l.shown.Unavailable {
			if gapSurface(gap).ID == id {
				return gap, true
			}
		}
	}
	return engine.Gap{}, false
}

func gapSurface(gap engine.Gap) surface.Surface {
	return surface.Surface{ID: "no " + gap.Adapter, Kind: missingChannel, Title: gap.Adapter, App: gap.Reason}
}

func (l *surfaceList) catchUp() {
	v := l.c.viewer
	if l.latest != nil {
		if l.shown == nil {
			l.firstShown = time.Now()
		}
		// The cursor starts on the top row, whichever channel was quickest, unless the person has had time to see it.
		filling := l.shown != nil && l.shown.pending > 0 && time.Since(l.firstShown) < readingTime
		l.shown, l.latest = l.latest, nil
		if !l.touched && (filling || v.surface.Kind == missingChannel || !v.listed || l.hostsWaitingAgent(v.surface)) {
			defer l.chooseFirst()
		}
		l.arrange()
	}
	if at := l.index(v.surface.ID); at >= 0 {
		l.at, v.listed, v.surface = at, true, l.rows[at].surface
		return
	}
	if len(l.query.runes) > 0 && v.real() && l.c.active == viewerPanel {
		// The list always has a row for the surface that is open.
		l.query.set("")
		l.arrange()
		l.catchUp()
		return
	}
	isShown := func(s surface.Surface) bool { return s.ID == v.surface.ID }
	if _, missing := l.gap(v.surface.ID); !v.listed || l.c.mode != nil || missing || slices.ContainsFunc(l.all(), isShown) {
		return
	}
	// Keys that were meant for the surface that closed must not reach its neighbour.
	if l.c.active == viewerPanel || l.c.active == detailsPanel {
		l.c.active = surfacesPanel
	}
	l.c.show(surface.Surface{}, nil)
	l.move(0)
}

// hostsWaitingAgent reports a pane whose question belongs to an agent, which can be listed a moment after it.
func (l *surfaceList) hostsWaitingAgent(pane surface.Surface) bool {
	return l.c.mode == nil && slices.ContainsFunc(l.all(), func(s surface.Surface) bool {
		return s.Pane != "" && s.Pane == pane.ID && s.Status == surface.StatusWaiting
	})
}

func (l *surfaceList) chooseFirst() {
	l.at = 0
	l.move(0)
}

func (l *surfaceList) index(id string) int {
	return slices.IndexFunc(l.rows, func(r surfaceRow) bool { return r.takesCursor() && r.surface.ID == id })
}

// arrange builds the rows, and returns the one that matches the filter best.
func (l *surfaceList) arrange() (best int) {
	l.rows = nil
	if l.shown == nil {
		return 0
	}
	surfaces := l.all()
	for _, gap := range l.shown.Unavailable {
		surfaces = append(surfaces, gapSurface(gap))
	}
	slices.SortStableFunc(surfaces, func(a, b surface.Surface) int {
		x, _ := sectionOf(a)
		y, _ := sectionOf(b)
		return x - y
	})
	match, section, bestScore := fuzzy.Filter(l.query.String()), "", 0
	for _, s := range surfaces {
		score := match(searchText(s))
		if score == 0 {
			continue
		}
		if _, name := sectionOf(s); name != section {
			section, l.rows = name, append(l.rows, surfaceRow{heading: name})
		}
		if score > bestScore {
			best, bestScore = len(l.rows), score
		}
		if l.rows = append(l.rows, surfaceRow{surface: s}); s.Question != "" {
			l.rows = append(l.rows, surfaceRow{surface: s, asks: true})
		}
	}
	return best
}

func searchText(s surface.Surface) string {
	return surface.FoldText(strings.Join([]string{s.Place, s.App, s.Title, s.Cwd, s.URL, string(s.Status), s.Question}, " "))
}

func (l *surfaceList) filter() *field { return &l.query }

func (l *surfaceList) refilter() {
	best := l.arrange()
	switch {
	case len(l.rows) == 0:
		// No key may act on a surface that the filter hides.
		l.c.show(surface.Surface{}, nil)
	case l.query.String() != "" || l.c.viewer.surface.ID == "":
		l.at = best
		l.move(0)
	}
}

func (l *surfaceList) move(by int) {
	if len(l.rows) == 0 {
		return
	}
	l.touched = l.touched || by != 0
	l.scroller.move(by, len(l.rows))
	step := 1
	if by < 0 {
		step = -1
	}
	for !l.rows[l.at].takesCursor() {
		if l.at+step < 0 || l.at+step == len(l.rows) {
			step = -step
		}
		l.at += step
	}
	l.c.show(l.rows[l.at].surface, nil)
}

// height is the number of rows that show everything.
func (l *surfaceList) height() int {
	_, filtering := l.c.mode.(*filtering)
	if filtering || l.query.String() != "" {
		return len(l.rows) + 2
	}
	return len(l.rows) + 1
}

func (l *surfaceList) heading() (string, line) {
	if l.shown == nil || l.shown.pending > 0 && len(l.shown.Surfaces) == 0 {
		return "Surfaces", nil
	}
	return "Surfaces", text(faint, plain.Count(len(l.all()), "surface"))
}

// waiting counts the surfaces that wait now, also while the picture is held still.
func (l *surfaceList) waiting() int { return len(l.c.bell.asked) }

func (l *surfaceList) tips() []tip {
	c := l.c
	tips := []tip{c.tip("open", "open"), c.tip("find", "find"), c.tip("hints", "hints")}
	if l.waiting() > 0 {
		tips = append([]tip{c.tip("answer", "answer")}, tips...)
	}
	if c.viewer.surface.Kind == surface.KindTerminal {
		tips = append(tips, c.tip("type", "type"), c.tip("run", "run"), c.tip("hints-all", "all panes"))
	} else if c.viewer.takesRun() {
		tips = append(tips, c.tip("run", "run"))
	}
	return append(tips, c.tip("go-there", "go there"), c.tip("filter", "filter"))
}

func (l *surfaceList) draw(f *frame, area canvas.Canvas, focused bool) {
	switch {
	case len(l.rows) > 0:
	case l.query.String() != "":
		explain(area, "No surface matches", "")
	case l.shown == nil || l.shown.pending > 0:
		explain(area, "Looking for surfaces…", "")
	default:
		explain(area, "Nothing else is open", "Open another tmux pane or an app, and it appears here.")
	}
	first, end := l.window(len(l.rows), area.H)
	for y, r := range l.rows[first:end] {
		row := area.Row(y)
		if r.heading != "" {
			row.Put(1, 0, text(faint, r.heading))
			continue
		}
		if r.asks {
			row.Inset(3, 1).Put(0, 0, marked(text(nil, r.surface.Question), l.query.String()))
		} else {
			l.drawSurface(row.Inset(1, 1), r.surface)
		}
		selected := r.surface.ID == l.c.viewer.surface.ID
		if selected && (focused || !r.asks) {
			cursorBar(row, focused)
		}
		f.onClick(row, l.c.clicked(surfacesPanel, selected, func() { l.touched = true; l.c.show(r.surface, nil) }))
		if focused && !r.asks {
			f.onHint(row.Sub(0, 0, 2, 1), r.surface.ID, func() { l.c.enter(r.surface) })
		}
	}
	scrollbar(area, first, len(l.rows))
}

func (l *surfaceList) drawSurface(row canvas.Canvas, s surface.Surface) {
	mark, status := statusOf(s)
	name := text(nil, surfaceName(s))
	if s.Problem != "" || s.Kind == missingChannel {
		name.Restyle(fade)
	}
	where, room := text(faint, l.c.whereabouts(s)), row.W-name.Width()-len(surface.StatusWaiting)-5
	if s.Cwd != "" && where.Width() > room {
		// The end of a path says the most.
		where = text(faint, s.Cwd[strings.LastIndexByte(s.Cwd, '/')+1:])
	}
	query := l.query.String()
	if len(status) > 0 {
		// Statuses end the row, so that they make a column.
		row.Put(row.W-status.Width(), 0, status)
		row = row.Inset(0, max(status.Width(), len(surface.StatusWaiting))+1)
	}
	row.PutEnds(0, canvas.Spaced(mark, marked(name, query)), marked(where, query), 0)
}

// statusOf gives each status a shape and a word, so that none rests on colour.
func statusOf(s surface.Surface) (mark, word line) {
	switch {
	case s.Kind == missingChannel:
		return text(faint, "–"), nil
	case s.Problem != "":
		return text(faint, "?"), text(faint, "no answer")
	case s.Status == surface.StatusWaiting:
		return text(caution, "●"), text(strong, "waiting")
	case s.Status == surface.StatusFailed:
		return text(bad, "✗"), text(bad, "failed")
	case s.Status == surface.StatusWorking:
		return text(good, "◐"), text(nil, "working")
	case len(s.Conditions) > 0:
		return text(faint, "○"), text(nil, string(s.Conditions[0]))
	default:
		return text(faint, "○"), text(faint, string(s.Status))
	}
}

// runsAction reports a pane that is likely another cockpit. It only mirrors other panes, and takes text for commands.
func runsAction(s surface.Surface) bool {
	return s.Kind == surface.KindTerminal && s.App == "action-tui"
}

func surfaceName(s surface.Surface) string {
	if s.Place != "" {
		return strings.TrimSpace(s.Place + " " + cmp.Or(s.App, s.Title))
	}
	return cmp.Or(s.Title, s.App, s.ID)
}

// whereabouts is the second thing to know about a surface: its folder, site or app.
func (c *cockpit) whereabouts(s surface.Surface) string {
	if address, err := url.Parse(s.URL); err == nil && address.Host != "" {
		return address.Host
	}
	if s.Cwd != "" || s.Place != "" || s.App == surfaceName(s) {
		return c.shortPath(s.Cwd)
	}
	return s.App
}

func (c *cockpit) shortPath(path string) string {
	if rest, inside := strings.CutPrefix(path, c.home); inside && len(c.home) > 1 && (rest == "" || rest[0] == '/') {
		return "~" + rest
	}
	return path
}
