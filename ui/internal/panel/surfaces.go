package panel

import (
	"maps"
	"slices"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/state/supervise"
	"github.com/action-tui/action/internal/text/fuzzy"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/project"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// Surfaces is panel 1: the queue, and then the rest by project. Its cursor is on the surface that the viewer shows.
type Surfaces struct {
	filter
	// next waits while the picture is held still.
	next, listing *Listing
	// surfaces are those of the listing, without the cockpit's own pane.
	surfaces []surface.Surface
	projects map[string]project.Project
	items    []listItem
	rows     []surfaceRow
	// opened has the folds that the person has opened, by id.
	opened map[string]bool
	// isFull is set while quiet shells are folded for want of room.
	isFull bool

	requests []*supervise.Asked
	askedAt  map[*supervise.Asked]time.Time

	// lines are the rows as laid out, or nil if that must be done again. capacity is how many can be in sight.
	lines    []listLine
	layout   rowLayout
	capacity int
	scroll   widget.List
	// queueLines counts those at the top that are the queue's.
	queueLines int
	// agesChange is when an age in this frame will be out of date, and wakes is when a frame has been asked for.
	agesChange, wakes time.Time

	// current is the surface under the cursor, at is its row, and hadRow is set once it has been listed.
	current surface.Surface
	at      int
	hadRow  bool
	// touched is set once the person has used the cockpit. The cursor then stays with its surface.
	touched bool
	// firstShown is when the quickest channel answered.
	firstShown time.Time
	tabs       []surface.Surface
}

// OtherView goes from a pane to the agent or the editor in it, or back.
type OtherView struct{ message }

// Listing is one report of the surfaces.
type Listing struct {
	engine.Listing
	// Pending counts the channels that have yet to answer.
	Pending int
}

// NewSurfaces returns a list that has had no report.
func NewSurfaces() *Surfaces {
	return &Surfaces{filter: newFilter(), opened: map[string]bool{}, askedAt: map[*supervise.Asked]time.Time{}}
}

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

// showRow keeps the view that the person has chosen, if the cursor is on the row already.
func (p *Surfaces) showRow(r surfaceRow) action.Action {
	if r.has(p.current.ID) {
		return p.show(p.current)
	}
	return p.show(r.Surface)
}

func (p *Surfaces) currentRow() (row surfaceRow, at int) {
	at = slices.IndexFunc(p.rows, func(r surfaceRow) bool { return r.has(p.current.ID) })
	if at < 0 {
		return surfaceRow{}, at
	}
	return p.rows[at], at
}

// Views returns the surfaces of the row under the cursor, as they were last listed.
func (p *Surfaces) Views() []surface.Surface {
	if row, at := p.currentRow(); at >= 0 && p.onSurface() {
		return row.views()
	}
	return nil
}

// otherView has no ID if the row under the cursor has only one.
func (p *Surfaces) otherView() surface.Surface {
	row, _ := p.currentRow()
	if row.ID == p.current.ID {
		return row.other
	}
	return row.Surface
}

// State is the list's part of the scene.
func (p *Surfaces) State() scene.Listed {
	return scene.Listed{
		Surfaces: p.surfaces, Tabs: p.tabs, Ready: p.listing != nil, Filtered: p.filtered(), Gap: p.gap(), Permission: p.permission(),
		Incomplete: p.incomplete(), Starting: p.incomplete() && !p.touched && !p.onSurface(),
	}
}

func (p *Surfaces) incomplete() bool { return p.listing == nil || p.listing.Pending > 0 }

func (p *Surfaces) onSurface() bool {
	return p.current.ID != "" && p.current.Kind != scene.MissingChannel && p.current.Kind != scene.Fold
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

// CatchUp shows the last report, and keeps the cursor with its surface.
func (p *Surfaces) CatchUp(s scene.Scene) action.Action {
	isNew := p.next != nil
	toTop := isNew && p.takeReport(s)
	if projects := projectsOf(p.surfaces, s.Projects); isNew || !maps.Equal(projects, p.projects) {
		p.projects = projects
		p.tabs = inOpeningOrder(p.tabs, p.surfaces)
		p.items = itemsOf(p.surfaces, projects, s.Folders)
		p.arrange()
		// Projects are known a moment after their panes, and change which row is the first.
		toTop = toTop || !p.touched && time.Since(p.firstShown) < scene.ReadingTime
	}
	p.takeRequests(s.Requests)
	followed := p.followCurrent(s)
	if !toTop {
		return followed
	}
	// The row that the cursor leaves may belong in a fold.
	p.Point(surface.Surface{})
	p.arrange()
	p.at = 0
	return action.Batch{followed, p.move(0)}
}

func (p *Surfaces) takeRequests(requests []*supervise.Asked) {
	if slices.Equal(requests, p.requests) {
		return
	}
	p.requests = slices.Clone(requests)
	p.lines = nil
	maps.DeleteFunc(p.askedAt, func(r *supervise.Asked, _ time.Time) bool { return !slices.Contains(requests, r) })
	for _, r := range requests {
		if p.askedAt[r].IsZero() {
			p.askedAt[r] = time.Now()
		}
	}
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
	// A pane's agent can be listed a moment after it, and is then the better view.
	hostsAgent := !s.Mode.InDialog && slices.ContainsFunc(p.surfaces, func(agent surface.Surface) bool {
		return agent.Kind == surface.KindAgent && agent.Pane != "" && agent.Pane == p.current.ID && agent.Status == surface.StatusWaiting
	})
	return !p.touched && (filling || !p.onSurface() || !p.hadRow || hostsAgent)
}

func (p *Surfaces) followCurrent(s scene.Scene) action.Action {
	isListed := slices.ContainsFunc(p.surfaces, func(each surface.Surface) bool { return each.ID == p.current.ID })
	if _, at := p.currentRow(); at < 0 && isListed && (!p.filtered() || s.Active == scene.Viewer) {
		// The list always has a row for the surface that is open, though a fold or the filter would hide it.
		p.query.Set("")
		p.arrange()
	}
	if row, at := p.currentRow(); at >= 0 {
		p.at = at
		p.hadRow = true
		if row.ID == p.current.ID {
			p.current = row.Surface
		} else {
			p.current = row.other
		}
		return nil
	}
	if !p.hadRow || s.Mode.InDialog || p.gap() != nil || isListed {
		return nil
	}
	// When an agent or an editor quits, the cursor stays with its pane.
	if at := slices.IndexFunc(p.rows, func(r surfaceRow) bool { return r.has(p.current.Pane) }); at >= 0 {
		p.at = at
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
	p.lines = nil
	if p.listing == nil {
		return 0
	}
	items := slices.Concat(p.items, gapItems(p.listing.Unavailable))
	scores := map[string]int{}
	if p.filtered() {
		match := fuzzy.Filter(p.query.String())
		for _, it := range items {
			scores[it.ID] = match(it.words())
		}
		items = slices.DeleteFunc(items, func(it listItem) bool { return scores[it.ID] == 0 })
	}
	groups := groupsOf(items, p.listing.Queue())
	folds := folding{opened: p.opened, current: p.current.ID}
	if !p.filtered() {
		needed := height(groups)
		p.isFull = p.capacity > 0 && (needed > p.capacity || p.isFull && needed+spareLines > p.capacity)
		folds.shells = p.isFull
		// With nothing else to show, why that is so is the news.
		folds.channels = len(p.items) > 0
	}
	for _, g := range groups {
		p.rows = append(p.rows, folds.rows(g)...)
	}
	markTwins(p.rows)
	for at, r := range p.rows {
		if scores[r.ID] > scores[p.rows[best].ID] {
			best = at
		}
	}
	if _, at := p.currentRow(); at >= 0 {
		p.at = at
	}
	return best
}

// Update implements Panel.
func (p *Surfaces) Update(s scene.Scene, msg Message) action.Action {
	if p.edit(msg) {
		return p.refilter()
	}
	row, _ := p.currentRow()
	switch msg := msg.(type) {
	case Move:
		return p.move(msg.By)
	case Open:
		if row.Kind == scene.Fold {
			return p.setFold(row.ID, !row.isOpen)
		}
		return scene.Focus{Panel: scene.Viewer}
	case Right:
		if row.Kind == scene.Fold {
			return p.setFold(row.ID, true)
		}
		return scene.Focus{Panel: scene.Viewer}
	case Left:
		if row.Kind == scene.Fold {
			return p.setFold(row.ID, false)
		}
		return p.setFold(row.inFold, false)
	case OtherView:
		if other := p.otherView(); other.ID != "" {
			return p.show(other)
		}
		return scene.Inform("This surface has no other view")
	case Copy:
		if msg.Command || !s.Shown.Exists() {
			return copySelection(msg)
		}
		return scene.Copy{What: "id", Text: p.current.ID}
	default:
		return nil
	}
}

// setFold puts the cursor on the first row of a fold that it opens, and on the fold that it closes.
func (p *Surfaces) setFold(id string, open bool) action.Action {
	at := slices.IndexFunc(p.rows, func(r surfaceRow) bool { return r.ID == id })
	if at < 0 {
		return nil
	}
	p.opened[id] = open
	p.Point(p.rows[at].Surface)
	p.arrange()
	if open {
		return p.move(1)
	}
	return p.move(0)
}

func (p *Surfaces) refilter() action.Action {
	best := p.arrange()
	switch {
	case len(p.rows) == 0:
		// No key may act on a surface that the filter hides.
		return p.show(surface.Surface{})
	case p.filtered() || p.current.ID == "":
		p.at = best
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
	p.at = widget.Clamp(p.at+by, 0, len(p.rows)-1)
	return p.showRow(p.rows[p.at])
}
