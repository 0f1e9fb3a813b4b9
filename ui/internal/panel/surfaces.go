package panel

import (
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// Surfaces is panel 1. Its cursor is on the surface that the viewer shows.
type Surfaces struct {
	filter
	// next waits while the picture is held still.
	next, listing *Listing
	// surfaces are those of the listing, without the cockpit's own pane.
	surfaces []surface.Surface
	rows     []surfaceRow
	list     widget.List

	// current is the surface under the cursor, and hadRow is set once it has been listed.
	current surface.Surface
	hadRow  bool
	// touched is set once the person has used the cockpit. The cursor then stays with its surface.
	touched bool
	// firstShown is when the quickest channel answered.
	firstShown time.Time
}

// Listing is one report of the surfaces.
type Listing struct {
	engine.Listing
	// Pending counts the channels that have yet to answer.
	Pending int
}

// surfaceRow is a heading or a surface. A channel that gave nothing poses as a surface.
type surfaceRow struct {
	heading string
	surface surface.Surface
	// isNote marks the row below a surface's own, which has its question or its failure.
	isNote bool
}

func (r surfaceRow) takesCursor() bool { return r.heading == "" && !r.isNote }

// NewSurfaces returns a list that has had no report.
func NewSurfaces() *Surfaces { return &Surfaces{filter: newFilter()} }

// Report gives the list something to show at the next CatchUp.
func (p *Surfaces) Report(listing *Listing) { p.next = listing }

// Touch stops the cursor from going to the top row as channels answer.
func (p *Surfaces) Touch() { p.touched = true }

// Current returns the surface under the cursor, as it was last listed.
func (p *Surfaces) Current() surface.Surface { return p.current }

// Point puts the cursor on a surface, which need not be listed yet.
func (p *Surfaces) Point(s surface.Surface) {
	if s.ID != p.current.ID {
		p.current = s
		p.hadRow = false
	}
}

func (p *Surfaces) show(s surface.Surface) action.Action {
	p.Point(s)
	return scene.Show{Surface: s}
}

// State is the list's part of the scene.
func (p *Surfaces) State() scene.Listed {
	return scene.Listed{
		Surfaces: p.surfaces, Ready: p.listing != nil, Filtered: p.filtered(), Gap: p.gap(),
		Starting: p.incomplete() && !p.touched && !p.onSurface(),
	}
}

func (p *Surfaces) incomplete() bool { return p.listing == nil || p.listing.Pending > 0 }

func (p *Surfaces) onSurface() bool {
	return p.current.ID != "" && p.current.Kind != scene.MissingChannel
}

func (p *Surfaces) gap() *engine.Gap {
	if p.listing != nil {
		for _, gap := range p.listing.Unavailable {
			if gapSurface(gap).ID == p.current.ID {
				return &gap
			}
		}
	}
	return nil
}

func gapSurface(gap engine.Gap) surface.Surface {
	return surface.Surface{ID: "no " + gap.Adapter, Kind: scene.MissingChannel, Title: gap.Adapter, App: gap.Reason}
}

// CatchUp shows the last report, and keeps the cursor with its surface.
func (p *Surfaces) CatchUp(s scene.Scene) action.Action {
	toTop := p.next != nil && p.takeReport(s)
	followed := p.followCurrent(s)
	if !toTop {
		return followed
	}
	p.list.At = 0
	return action.Batch{followed, p.move(0)}
}

// takeReport returns whether the cursor should start again on the top row. It does, whichever
// channel was quickest, unless the person has had time to see it.
func (p *Surfaces) takeReport(s scene.Scene) bool {
	if p.listing == nil {
		p.firstShown = time.Now()
	}
	filling := p.listing != nil && p.listing.Pending > 0 && time.Since(p.firstShown) < scene.ReadingTime
	p.listing = p.next
	p.next = nil
	p.surfaces = slices.DeleteFunc(slices.Clone(p.listing.Surfaces), func(each surface.Surface) bool { return each.Self })
	p.arrange()
	// A pane's question may belong to an agent, which can be listed a moment after it.
	hostsQuestion := !s.Mode.InDialog && slices.ContainsFunc(p.surfaces, func(agent surface.Surface) bool {
		return agent.Pane != "" && agent.Pane == p.current.ID && agent.Status == surface.StatusWaiting
	})
	return !p.touched && (filling || p.current.Kind == scene.MissingChannel || !p.hadRow || hostsQuestion)
}

func (p *Surfaces) followCurrent(s scene.Scene) action.Action {
	if at := slices.IndexFunc(p.rows, func(r surfaceRow) bool { return r.takesCursor() && r.surface.ID == p.current.ID }); at >= 0 {
		p.list.At = at
		p.current = p.rows[at].surface
		p.hadRow = true
		return nil
	}
	if p.filtered() && p.onSurface() && s.Active == scene.Viewer {
		// The list always has a row for the surface that is open.
		p.query.Set("")
		p.arrange()
		return p.followCurrent(s)
	}
	stillOpen := slices.ContainsFunc(p.surfaces, func(each surface.Surface) bool { return each.ID == p.current.ID })
	if !p.hadRow || s.Mode.InDialog || p.gap() != nil || stillOpen {
		return nil
	}
	actions := action.Batch{p.show(surface.Surface{}), p.move(0)}
	// Keys that were meant for the surface that closed must not reach its neighbour.
	if s.Active == scene.Viewer || s.Active == scene.Details {
		actions = append(actions, scene.Focus{Panel: scene.Surfaces})
	}
	return actions
}

// arrange builds the rows, and returns the one that matches the filter best.
func (p *Surfaces) arrange() (best int) {
	p.rows = nil
	if p.listing == nil {
		return 0
	}
	all := slices.Clone(p.surfaces)
	for _, gap := range p.listing.Unavailable {
		all = append(all, gapSurface(gap))
	}
	slices.SortStableFunc(all, func(a, b surface.Surface) int { return Section(a) - Section(b) })
	match := fuzzy.Filter(p.query.String())
	section := -1
	bestScore := 0
	for _, s := range all {
		score := match(surface.FoldText(strings.Join([]string{s.Place, s.App, s.Program, s.Task, s.Title, s.Cwd, s.URL, string(s.Status), s.Question}, " ")))
		if score == 0 {
			continue
		}
		if Section(s) != section {
			section = Section(s)
			p.rows = append(p.rows, surfaceRow{heading: sections[section]})
		}
		if score > bestScore {
			best = len(p.rows)
			bestScore = score
		}
		p.rows = append(p.rows, surfaceRow{surface: s})
		if noteOn(s) != "" {
			p.rows = append(p.rows, surfaceRow{surface: s, isNote: true})
		}
	}
	return best
}

// Update implements Panel.
func (p *Surfaces) Update(s scene.Scene, msg Message) action.Action {
	if p.edit(msg) {
		return p.refilter()
	}
	switch msg := msg.(type) {
	case Move:
		return p.move(msg.By)
	case Open, Right:
		return scene.Focus{Panel: scene.Viewer}
	case Copy:
		if msg.Command || !s.Shown.Exists() {
			return copySelection(msg)
		}
		return scene.Copy{What: "id", Text: p.current.ID}
	default:
		return nil
	}
}

func (p *Surfaces) refilter() action.Action {
	best := p.arrange()
	switch {
	case len(p.rows) == 0:
		// No key may act on a surface that the filter hides.
		return p.show(surface.Surface{})
	case p.filtered() || p.current.ID == "":
		p.list.At = best
		return p.move(0)
	default:
		return nil
	}
}

func (p *Surfaces) move(by int) action.Action {
	if len(p.rows) == 0 {
		return nil
	}
	p.touched = p.touched || by != 0
	p.list.Move(by, len(p.rows))
	step := 1
	if by < 0 {
		step = -1
	}
	for !p.rows[p.list.At].takesCursor() {
		if next := p.list.At + step; next < 0 || next == len(p.rows) {
			step = -step
		}
		p.list.At += step
	}
	return p.show(p.rows[p.list.At].surface)
}

// Height is the number of rows that show everything.
func (p *Surfaces) Height(s scene.Scene) int {
	if s.Mode.Filtering || p.filtered() {
		return len(p.rows) + 2
	}
	return len(p.rows) + 1
}

// Heading implements Panel.
func (p *Surfaces) Heading(scene.Scene) (string, widget.Line) {
	if p.listing == nil || p.incomplete() && len(p.listing.Surfaces) == 0 {
		return "Surfaces", nil
	}
	return "Surfaces", widget.Text(theme.Faint, plain.Count(len(p.surfaces), "surface"))
}

// Tips implements Panel.
func (p *Surfaces) Tips(s scene.Scene) []widget.Tip {
	var tips []widget.Tip
	if s.Waiting > 0 {
		tips = append(tips, s.Tip("answer", "answer"))
	}
	tips = append(tips, s.Tip("open", "open"), s.Tip("find", "find"), s.Tip("hints", "hints"))
	if p.current.Kind == surface.KindTerminal {
		tips = append(tips, s.Tip("type", "type"), s.Tip("run", "run"), s.Tip("hints-all", "all panes"))
	} else if s.Shown.TakesRun() {
		tips = append(tips, s.Tip("run", "run"))
	}
	return append(tips, s.Tip("go-there", "go there"), s.Tip("filter", "filter"))
}

// Draw implements Panel.
func (p *Surfaces) Draw(s scene.Scene, area widget.Area, focused bool) {
	switch {
	case len(p.rows) > 0:
	case p.filtered():
		area.Explain("No surface matches", "")
	case p.incomplete():
		area.Explain("Looking for surfaces…", "")
	default:
		area.Explain("Nothing else is open", "Open another tmux pane or an app, and it appears here.")
	}
	first, end := p.list.Window(len(p.rows), area.H)
	for y, r := range p.rows[first:end] {
		row := area.Row(y)
		switch {
		case r.heading != "":
			row.Put(1, 0, widget.Text(theme.Faint, r.heading))
			continue
		case r.isNote:
			row.Inset(3, 1).Put(0, 0, widget.Plain(noteOn(r.surface)).Highlight(p.query.String()))
		default:
			drawSurface(row.Inset(1, 1), r.surface, s.Folders.Where(r.surface), p.query.String())
		}
		selected := r.surface.ID == p.current.ID
		if selected && (focused || !r.isNote) {
			row.CursorBar(focused)
		}
		row.OnClick(clicked(scene.Surfaces, selected && focused, scene.Show{Surface: r.surface}))
		if focused && !r.isNote {
			row.Sub(0, 0, 2, 1).OnHint(r.surface.ID, scene.Enter(r.surface))
		}
	}
	area.Scrollbar(first, len(p.rows))
}
