package ui

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

// keptMatches is more than anyone scrolls through.
const keptMatches = 1000

// finder is a query and its ranked candidates, for the cockpit's search and for the picker.
// Reading and ranking happen off the loop.
type finder struct {
	loop   *loop
	engine *engine.Engine
	ctx    context.Context
	// moved, if set, is told when the selection may have changed.
	moved func()
	ranker

	query field
	views []*engine.View
	gaps  []engine.Gap
	// reading counts the reads under way, and whole marks the paged surfaces that were asked for in full.
	reading int
	whole   map[string]bool

	matches []engine.Match
	// answered is the query that matches belong to.
	answered       string
	ranking, stale bool
	// steered is set once the cursor has left the best match; it then stays with its node.
	steered bool
	scroller
}

func (f *finder) scan() {
	f.reading++
	f.loop.background(f.ctx, func(post func(reply)) {
		// Surfaces that arrive together are taken in together.
		arrived := make(chan *engine.View, keptMatches)
		take := func() {
			for len(arrived) > 0 {
				f.views = append(f.views, <-arrived)
			}
			f.rank()
		}
		gaps := f.engine.Scan(f.ctx, surface.ObserveOptions{}, func(view *engine.View) {
			if view.Surface.Self || runsAction(view.Surface) {
				return
			}
			view.Prepare()
			select {
			case arrived <- view:
				if len(arrived) == 1 {
					go post(take)
				}
			case <-f.ctx.Done():
			}
		})
		post(func() {
			f.gaps = gaps
			f.reading--
			take()
		})
	})
}

// readWhole fetches what paging left out, once there is something to look for.
func (f *finder) readWhole() {
	for at, view := range f.views {
		id := view.Surface.ID
		if view.Partial == "" || f.whole[id] {
			continue
		}
		f.whole[id] = true
		f.reading++
		f.loop.background(f.ctx, func(post func(reply)) {
			ctx, cancel := context.WithTimeout(f.ctx, readPatience)
			defer cancel()
			whole, err := f.engine.Observe(ctx, id, surface.ObserveOptions{All: true})
			if err == nil {
				whole.Prepare()
			}
			post(func() {
				if f.reading--; err == nil {
					f.views[at] = whole
					f.rank()
				} else {
					f.gaps = append(f.gaps, engine.Gap{Surface: id, Reason: surfaceName(view.Surface) + " was searched only in part"})
				}
			})
		})
	}
}

// rank runs one ranking at a time, and again if anything changed meanwhile.
func (f *finder) rank() {
	if f.stale = f.ranking; f.ranking {
		return
	}
	f.ranking = true
	query, views, ranker := f.query.String(), slices.Clone(f.views), f.ranker
	if query != "" {
		f.readWhole()
	}
	f.loop.background(f.ctx, func(post func(reply)) {
		matches := ranker.candidates(views, query)
		post(func() {
			was, steered := f.selected(), f.steered && query == f.answered
			f.matches, f.answered, f.ranking, f.steered, f.at = matches, query, false, steered, 0
			if steered && was != nil {
				f.at = max(slices.IndexFunc(matches, func(m engine.Match) bool { return m.Node == was.Node }), 0)
			}
			if f.stale {
				f.rank()
			}
			f.move(0)
		})
	})
}

func (f *finder) selected() *engine.Match {
	if f.at < len(f.matches) {
		return &f.matches[f.at]
	}
	return nil
}

// settled reports whether the list answers what has been typed, so that a key may choose from it.
func (f *finder) settled() bool {
	return f.answered == f.query.String() && (len(f.matches) > 0 || f.reading == 0 && !f.ranking)
}

func (f *finder) move(by int) {
	f.scroller.move(by, len(f.matches))
	if f.steered = f.steered || by != 0; f.moved != nil {
		f.moved()
	}
}

// take handles all but cancelling, and returns false while a key must wait for the list.
func (f *finder) take(in input, choose func()) bool {
	switch {
	case in.name() != "enter" && in.step() == 0:
		if f.query.edit(in) {
			f.rank()
		}
	case !f.settled():
		return false
	case in.step() != 0:
		f.move(in.step())
	default:
		choose()
	}
	return true
}

func (f *finder) progress() line {
	found := strconv.Itoa(len(f.matches))
	if len(f.matches) == keptMatches {
		found += "+"
	}
	if f.reading > 0 {
		return text(faint, found+" so far…")
	}
	return text(faint, found+" in "+plain.Count(len(f.views), "surface"))
}

// drawList draws the candidates, with the facts of the selected one below them.
func (f *finder) drawList(fr *frame, area canvas.Canvas, choose func()) {
	const factRows = 5
	match := f.selected()
	if match == nil {
		f.explainNone(area)
		return
	}
	if area.H > 2*factRows && !f.textOnly {
		var more canvas.Canvas
		area, more = area.SplitBottom(factRows)
		f.drawFacts(more, *match)
	}
	first, end := f.window(len(f.matches), area.H)
	for y, m := range f.matches[first:end] {
		row := area.Row(y)
		if f.drawMatch(row.Inset(1, 1), m); first+y == f.at {
			cursorBar(row, true)
		}
		fr.onClick(row, func() {
			if by := first + y - f.at; by != 0 {
				f.move(by)
			} else {
				choose()
			}
		})
	}
	scrollbar(area, first, len(f.matches))
}

func (f *finder) explainNone(area canvas.Canvas) {
	if !f.settled() {
		explain(area, "Searching…", "")
		return
	}
	var missed []string
	for _, gap := range f.gaps {
		missed = append(missed, "Not searched: "+sentence(gap.Reason)+" "+gap.Suggestion)
	}
	explain(area, "Nothing matches", strings.Join(missed, "\n"))
}

func (f *finder) drawFacts(area canvas.Canvas, match engine.Match) {
	var missed line
	if unread := slices.DeleteFunc(slices.Clone(f.gaps), func(g engine.Gap) bool { return g.Surface == "" }); len(unread) > 0 {
		missed = text(bad, strconv.Itoa(len(unread))+" not read")
	}
	rule(area.Row(0), nil, missed)
	facts := []fact{{"on", strings.TrimSuffix(surfaceName(match.View.Surface)+" › "+match.Within(), " › ")}}
	if match.Why != "" {
		why := evidence(match)
		facts = append(facts, fact{why.label, fmt.Sprintf("%.2f %s", match.Confidence, why.value)})
	}
	if len(match.Node.Actions) > 0 {
		if route, ok := (subject{match.View, match.Node}).route(match.Node.Actions[0]); ok {
			facts = append(facts, fact{"via", routeWords(route)})
		}
	}
	area.Sub(1, 1, area.W-2, area.H).PutLines(factLines(append(facts, position(match.Node)), farthest))
}

func (f *finder) drawMatch(row canvas.Canvas, m engine.Match) {
	const scoresFrom, lead = 50, 6
	label, where := m.Node.Name, m.Within()
	if m.View.Screen != nil {
		label = strings.Join(strings.Fields(strings.Trim(label, "│┃")), " ")
	}
	if m.Node == m.View.Tree {
		label = surfaceName(m.View.Surface)
	} else if where == "" && len(f.views) > 1 {
		where = surfaceName(m.View.Surface)
	}
	if row.W >= scoresFrom && m.Why != "" {
		row.Put(row.W-4, 0, text(faint, fmt.Sprintf("%.2f", m.Confidence)))
		row = row.Inset(0, 6)
	}
	place := text(faint, where).Cut(row.W / 3)
	role := text(faint, shownRole(m.Node))
	name := text(nil, label)
	if found := name.Find(f.answered); len(found) > 0 && name[:found[len(found)-1]].Width()+2 > row.W-max(role.Width(), len("path"))-place.Width()-2 {
		// A long line is shown from just before its match.
		label = name.From(found[0] - lead).String()
	}
	described := describe(m.Node, label, f.answered)
	if m.View.Screen != nil {
		// A terminal's roles are short enough to make a column, and its lines of text stand in it too.
		described = canvas.Join(role.Pad(len("path")), text(nil, " "), marked(text(nil, plain.Cut(label, 400)), f.answered))
	}
	row.PutEnds(0, described, place, place.Width())
}
