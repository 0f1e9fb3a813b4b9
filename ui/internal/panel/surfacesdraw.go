package panel

import (
	"slices"
	"strconv"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

// widestNames is how far names are padded to make a column.
const widestNames = 7

// listLine is one line of the list.
type listLine struct {
	cells widget.Line
	// row is -1 for a line that takes no cursor.
	row     int
	isFirst bool
	// since is zero for a line with no age.
	since time.Time
}

// Fit tells the list its size before it is drawn, and returns the number of lines that show everything.
// The height is the most that it can have while it is the active panel.
func (p *Surfaces) Fit(s scene.Scene, window, width, height int) int {
	if height != p.capacity && !s.Mode.Still {
		p.isFull = p.isFull && height < p.capacity
		p.capacity = height
		p.arrange()
	}
	layout := rowLayout{room: rowRoom(window), width: width - 2, names: p.layout.names, query: p.query.String(), permitKey: s.Tip("permit", "").Key}
	if p.lines == nil || layout != p.layout {
		p.layout = layout
		p.layOut()
	}
	if s.Mode.Filtering || p.filtered() {
		return len(p.lines) + 1
	}
	return len(p.lines)
}

func (p *Surfaces) layOut() {
	p.layout.names = 0
	for _, r := range p.rows {
		if width := widget.Plain(r.name()).Width(); r.Kind != scene.Fold && p.layout.room > 2*widestNames {
			p.layout.names = max(p.layout.names, min(width, widestNames))
		}
	}
	blocks := [][]listLine{p.requestLines()}
	for i, r := range p.rows {
		if i == 0 && r.group.kind != queueGroup || i > 0 && r.group != p.rows[i-1].group {
			blocks = append(blocks, p.headingLines(r))
		}
		block := &blocks[len(blocks)-1]
		for n, cells := range p.layout.lines(r) {
			line := listLine{cells: cells, row: i, isFirst: n == 0}
			if n == 0 && r.hasAge() {
				line.since = r.Since
			}
			*block = append(*block, line)
		}
	}
	p.queueLines = len(blocks[0])
	blocks = slices.DeleteFunc(blocks, func(block []listLine) bool { return len(block) == 0 })
	isRoomy := len(slices.Concat(blocks...))+len(blocks) <= p.capacity
	p.lines = []listLine{}
	for i, block := range blocks {
		if i > 0 && isRoomy {
			p.lines = append(p.lines, listLine{row: -1})
		}
		p.lines = append(p.lines, block...)
	}
}

// headingLines has none for a fold that says all there is to say, or for terminals and pages that are all there is.
func (p *Surfaces) headingLines(first surfaceRow) []listLine {
	g := first.group
	if g.kind == unavailableGroup && first.Kind == scene.Fold || g.kind == otherGroup && g == p.rows[0].group && len(p.requests) == 0 {
		return nil
	}
	return []listLine{{cells: p.layout.heading(g), row: -1}}
}

// requestLines take no cursor, as a request opens by itself.
func (p *Surfaces) requestLines() []listLine {
	var lines []listLine
	for _, r := range p.requests {
		start := widget.Spaced(widget.Mark(theme.Waiting), widget.Text(theme.Strong, r.From.Name).Pad(p.layout.names+1), widget.Text(theme.Faint, "asks for approval"))
		lines = append(lines, listLine{cells: start, row: -1, isFirst: true, since: p.askedAt[r]})
		for _, cells := range p.layout.note(r.Title) {
			lines = append(lines, listLine{cells: cells, row: -1})
		}
	}
	return lines
}

// Heading implements Panel.
func (p *Surfaces) Heading(s scene.Scene) (string, widget.Line) {
	if p.listing == nil || p.incomplete() && len(p.listing.Surfaces) == 0 {
		return "Surfaces", nil
	}
	count := p.count(s)
	var counts []widget.Line
	add := func(n int, style lipgloss.Style, words string) {
		if n > 0 {
			counts = append(counts, widget.Text(theme.Faint, "·"), widget.Text(style, strconv.Itoa(n)+words))
		}
	}
	if count.waiting == 1 {
		add(count.waiting, theme.Strong, " needs you")
	} else {
		add(count.waiting, theme.Strong, " need you")
	}
	add(count.failed+count.done, theme.Plain, " to see")
	if count.waiting > 0 {
		counts[0] = widget.Mark(theme.Waiting)
		return "Surfaces", widget.Spaced(counts...)
	}
	if len(counts) > 0 {
		return "Surfaces", widget.Spaced(counts[1:]...)
	}
	add(count.working, theme.Faint, " working")
	return "Surfaces", widget.Spaced(widget.Text(theme.Faint, plain.Count(len(p.surfaces), "surface")), widget.Spaced(counts...))
}

// Tally is the heading's counts in the least room, as in "●2 ✓1".
func (p *Surfaces) Tally(s scene.Scene) widget.Line {
	count := p.count(s)
	var tally widget.Line
	for _, each := range []struct {
		mark lipgloss.Style
		n    int
	}{{theme.Waiting, count.waiting}, {theme.Failed, count.failed}, {theme.Done, count.done}, {theme.Running, count.working}} {
		if each.n > 0 {
			tally = widget.Spaced(tally, widget.Join(widget.Mark(each.mark), widget.Plain(strconv.Itoa(each.n))))
		}
	}
	return tally
}

type counts struct{ waiting, failed, done, working int }

func (p *Surfaces) count(s scene.Scene) counts {
	c := counts{waiting: len(s.Requests)}
	for _, it := range p.items {
		switch {
		case it.Need() == surface.NeedsAnswer:
			c.waiting++
		case it.Need() == surface.NeedsFix:
			c.failed++
		case it.Need() == surface.NeedsLook:
			c.done++
		case it.isAgent() && it.Status == surface.StatusWorking:
			c.working++
		}
	}
	return c
}

// Tips implements Panel.
func (p *Surfaces) Tips(s scene.Scene) []widget.Tip {
	var tips []widget.Tip
	if s.Waiting > 0 {
		tips = append(tips, s.Tip("answer", "answer"))
	}
	row, _ := p.currentRow()
	if row.isOpen {
		return append(tips, s.Tip("open", "fold"), s.Tip("find", "find"), s.Tip("filter", "filter"))
	}
	if row.lacks != nil {
		tips = append(tips, s.Tip("permit", "allow"))
	}
	tips = append(tips, s.Tip("open", "open"))
	if p.onSurface() {
		tips = append(tips, s.Tip("go-there", "go"))
	}
	tips = append(tips, s.Tip("new-pane", "new"))
	if row.project.Added+row.project.Removed > 0 {
		tips = append(tips, s.Tip("changes", "diff"))
	}
	if p.current.Kind == surface.KindTerminal {
		tips = append(tips, s.Tip("type", "type"), s.Tip("run", "run"))
	} else if s.Shown.TakesRun() {
		tips = append(tips, s.Tip("run", "run"))
	}
	if other := p.otherView(); other.ID != "" {
		tips = append(tips, s.Tip("other-view", viewName(other)))
	}
	tips = append(tips, s.Tip("find", "find"), s.Tip("filter", "filter"))
	if surface.Scheme(row.pane().ID) == "tmux" {
		tips = append(tips, s.Tip("close-pane", "close"), s.Tip("rename-pane", "name"), s.Tip("restart", "restart"))
	}
	return append(tips, s.Tip("hints", "hints"), s.Tip("hints-all", "all panes"))
}

func viewName(s surface.Surface) string {
	if s.Kind == surface.KindTerminal {
		return "pane"
	}
	return string(s.Kind)
}

// Draw implements Panel.
func (p *Surfaces) Draw(_ scene.Scene, area widget.Area, focused bool) {
	switch {
	case len(p.lines) > 0:
	case p.filtered():
		area.Explain("No surface matches", "")
	case p.incomplete():
		area.Explain("Looking for surfaces…", "")
	default:
		area.Explain("Nothing else is open", "Open another tmux pane or an app, and it appears here.")
	}
	// The top of the queue stays in sight, however far the rest has scrolled.
	pinned := min(p.queueLines, area.H/2)
	for pinned > 0 && pinned < p.queueLines && !p.lines[pinned].isFirst {
		pinned--
	}
	top, rest := area.SplitTop(pinned)
	scrolling := p.lines[pinned:]
	cursor := slices.IndexFunc(p.lines, func(line listLine) bool { return line.row == p.at })
	p.scroll.At = max(cursor-pinned, 0)
	first, end := p.scroll.Window(len(scrolling), rest.H)
	p.drawLines(top, p.lines[:pinned], focused)
	p.drawLines(rest, p.withoutOrphans(scrolling[first:end]), focused)
	rest.Scrollbar(first, len(scrolling))
}

// withoutOrphans blanks the rest of a row that has scrolled away, which would read as part of the pinned row above it.
func (p *Surfaces) withoutOrphans(lines []listLine) []listLine {
	lines = slices.Clone(lines)
	for i, line := range lines {
		if line.isFirst || line.row < 0 || line.row == p.at {
			break
		}
		lines[i] = listLine{row: -1}
	}
	return lines
}

func (p *Surfaces) drawLines(area widget.Area, lines []listLine, focused bool) {
	for y, line := range lines {
		row := area.Row(y)
		p.drawLine(row.Inset(1, 1), line)
		if line.row < 0 {
			continue
		}
		r := p.rows[line.row]
		selected := r.has(p.current.ID)
		if selected && line.isFirst {
			row.CursorBar(focused)
		} else if selected && focused {
			row.Put(0, 0, widget.Mark(theme.Cursor))
		}
		row.OnClick(clicked(scene.Surfaces, selected && focused || r.Kind == scene.Fold, action.Do(func() action.Action { return p.showRow(r) })))
		if focused && line.isFirst && r.Kind != scene.Fold {
			row.Sub(0, 0, 2, 1).OnHint(r.ID, scene.Enter(r.Surface))
		}
	}
}

func (p *Surfaces) drawLine(row widget.Area, line listLine) {
	if line.since.IsZero() || row.W < 4*ageWidth {
		row.Put(0, 0, line.cells)
		return
	}
	age, changes := phrase.Age(line.since, time.Now())
	row.Inset(0, ageWidth+1).Put(0, 0, line.cells.Trim())
	row.Put(row.W-len(age), 0, widget.Text(theme.Faint, age))
	if p.agesChange.IsZero() || changes.Before(p.agesChange) {
		p.agesChange = changes
	}
}

// Tick comes after each frame. It asks for another when the first of the ages in sight changes, and for none otherwise.
func (p *Surfaces) Tick(s scene.Scene) action.Action {
	due := p.agesChange
	p.agesChange = time.Time{}
	// Each frame keeps the renderer awake for half a second, so all ages change on one beat.
	const beat = 5 * time.Second
	if !due.IsZero() {
		due = due.Add(beat - 1).Truncate(beat)
	}
	if due.IsZero() || !p.wakes.IsZero() && !due.Before(p.wakes) {
		return nil
	}
	p.wakes = due
	return action.After(s.Ctx, time.Until(due), action.Change(func() {
		if p.wakes.Equal(due) {
			p.wakes = time.Time{}
		}
	}))
}

// DrawFolded stands in for the viewer while the cursor is on a fold, and shows what is in it.
func (p *Surfaces) DrawFolded(area widget.Area) {
	fold, _ := p.currentRow()
	layout := rowLayout{room: area.W - 2, width: area.W - 2, names: p.layout.names}
	var lines []widget.Line
	for _, it := range fold.folded[:min(len(fold.folded), area.H)] {
		lines = append(lines, layout.lines(surfaceRow{listItem: it, hasTwin: true})...)
	}
	area.Inset(1, 1).PutLines(lines)
}
