package panel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/action"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/target"
	"github.com/action-tui/action/ui/internal/theme"
	"github.com/action-tui/action/ui/internal/widget"
)

const narrowestCell, widestCell = 5, 18

// spot is a position in a grid.
type spot struct{ x, y int }

// grid shows the cells of a spreadsheet in rows and columns.
type grid struct {
	rows   [][]*surface.Node
	spots  map[*surface.Node]spot
	widths []int
	// sought is the name of the cell to start at, if any.
	sought string
}

// newGrid returns nil for a view without a sheet.
func newGrid(view *engine.View, sought string) *grid {
	sheet := target.Whole(view).Sheet()
	if sheet == nil {
		return nil
	}
	g := &grid{spots: map[*surface.Node]spot{}, sought: sought}
	for _, row := range sheet.Children {
		cells := slices.DeleteFunc(slices.Clone(row.Children), func(cell *surface.Node) bool { return cell.Cell == nil })
		for x, cell := range cells {
			g.spots[cell] = spot{x, len(g.rows)}
			if x == len(g.widths) {
				g.widths = append(g.widths, narrowestCell)
			}
			g.widths[x] = widget.Clamp(cellText(cell).Width(), g.widths[x], widestCell)
		}
		if len(cells) > 0 {
			g.rows = append(g.rows, cells)
		}
	}
	return g
}

// cellText falls back on a formula that has no result to show.
func cellText(cell *surface.Node) widget.Line {
	if cell.Value == "" {
		return widget.Text(theme.Faint, cell.Formula)
	}
	return widget.Plain(cell.Value)
}

func (g *grid) at(x, y int) *surface.Node {
	row := g.rows[widget.Clamp(y, 0, len(g.rows)-1)]
	return row[widget.Clamp(x, 0, len(row)-1)]
}

func (g *grid) find(fits func(*surface.Node) bool) *surface.Node {
	for _, row := range g.rows {
		if x := slices.IndexFunc(row, fits); x >= 0 {
			return row[x]
		}
	}
	return nil
}

func (g *grid) named(name string) *surface.Node {
	return g.find(func(cell *surface.Node) bool { return strings.EqualFold(cell.Name, name) })
}

// arrange hides nothing: a filter only leads to the cell of that name, or else the first that holds the text.
func (g *grid) arrange(v *Viewer) *surface.Node {
	if !v.filtered() {
		return nil
	}
	query := v.query.String()
	holds := func(cell *surface.Node) bool {
		return strings.Contains(surface.FoldText(cell.Value), surface.FoldText(query))
	}
	return cmp.Or(g.named(query), g.find(holds))
}

func (g *grid) start() *surface.Node {
	return cmp.Or(g.named(g.sought), g.find(func(cell *surface.Node) bool { return cell.Is(surface.StateFocused) }), g.at(0, 0))
}

func (g *grid) step(v *Viewer, by int) *surface.Node {
	from, found := g.spots[v.Selected]
	if !found {
		return g.start()
	}
	return g.at(from.x, from.y+by)
}

func (g *grid) side(v *Viewer, by int) (*surface.Node, bool) {
	from, found := g.spots[v.Selected]
	if !found {
		return g.start(), by > 0
	}
	to := g.at(from.x+by, from.y)
	return to, to != v.Selected
}

func (g *grid) reveal(_ *Viewer, node *surface.Node) *surface.Node {
	if _, found := g.spots[node]; found {
		return node
	}
	return g.start()
}

// beyond returns the neighbour of a cell at the edge of what has been read.
func (g *grid) beyond(cell *surface.Node, right, down int) (surface.Cell, bool) {
	from, found := g.spots[cell]
	if !found || g.at(from.x+right, from.y+down) != cell {
		return surface.Cell{}, false
	}
	next := surface.Cell{Row: cell.Cell.Row + down, Column: cell.Cell.Column + right}
	return next, next.Row >= 0 && next.Column >= 0
}

// GoToCell shows the cells around one. The app's own view stays where it is.
func GoToCell(s surface.Surface, cell surface.Cell) action.Action {
	name := cell.String()
	seek := &surface.Seek{Role: surface.RoleCell, Exact: name, Name: func(other string) bool { return other == name }}
	return scene.Show{Surface: s, Seek: seek}
}

// leaveGrid reads on when a move passes the edge of the grid.
func (v *Viewer) leaveGrid(msg Message) action.Action {
	var right, down int
	switch msg := msg.(type) {
	case Move:
		if max(msg.By, -msg.By) < widget.Farthest {
			down = widget.Clamp(msg.By, -1, 1)
		}
	case Left:
		right = -1
	case Right:
		right = 1
	}
	if !v.showsGrid() || right == 0 && down == 0 {
		return nil
	}
	if next, isBeyond := v.grid.beyond(v.Selected, right, down); isBeyond {
		return GoToCell(v.Surface, next)
	}
	return nil
}

func (v *Viewer) showsGrid() bool { return v.grid != nil && v.content == content(v.grid) }

func (g *grid) draw(v *Viewer, s scene.Scene, area widget.Area, focused bool) {
	cursor, found := g.spots[v.Selected]
	bar, area := area.SplitTop(1)
	if found {
		bar.Inset(1, 1).Put(0, 0, widget.Spaced(widget.Text(theme.Heading, v.Selected.Name), widget.Plain(v.Selected.Entry())))
		v.list.At = cursor.y
	}
	heads, area := area.SplitTop(1)
	first, end := v.list.Window(len(g.rows), area.H)
	margin := len(strconv.Itoa(g.at(0, end-1).Cell.Row+1)) + 1
	for y := first; y < end; y++ {
		number := widget.Text(headStyle(found && y == cursor.y), strconv.Itoa(g.at(0, y).Cell.Row+1))
		area.Put(margin-number.Width(), y-first, number)
	}
	v.pan = g.firstColumn(min(v.pan, cursor.x), cursor.x, area.W-margin-1)
	left := margin
	for x := v.pan; x < len(g.widths) && left+narrowestCell < area.W; x++ {
		width := min(g.widths[x], area.W-left-2)
		heads.Put(left, 0, widget.Text(theme.Rule, "│"))
		heads.Put(left+1+(width-1)/2, 0, widget.Text(headStyle(found && x == cursor.x), g.at(x, 0).Cell.Letters()))
		for y := first; y < end; y++ {
			area.Put(left, y-first, widget.Text(theme.Rule, "│"))
			if x < len(g.rows[y]) {
				g.drawCell(v, s, area.Sub(left, y-first, width+1, 1), g.rows[y][x], focused)
			}
		}
		left += width + 1
	}
	area.Scrollbar(first, len(g.rows))
}

func headStyle(isCurrent bool) lipgloss.Style {
	if isCurrent {
		return theme.Heading
	}
	return theme.Faint
}

// firstColumn pans from a column until the cursor's is in sight.
func (g *grid) firstColumn(first, cursor, room int) int {
	for x := cursor; x >= first; x-- {
		room -= g.widths[x] + 1
		if room < 0 {
			return min(x+1, cursor)
		}
	}
	return first
}

// drawCell takes an area that begins with the rule on the cell's left.
func (g *grid) drawCell(v *Viewer, s scene.Scene, area widget.Area, cell *surface.Node, focused bool) {
	inner := area.Inset(1, 0)
	text := cellText(cell).Cut(inner.W).Highlight(v.query.String())
	x := 0
	if _, err := strconv.ParseFloat(cell.Value, 64); err == nil {
		x = inner.W - text.Width()
	}
	inner.Put(x, 0, text)
	if cell == v.Selected {
		area.Put(0, 0, widget.Mark(theme.Cursor))
	}
	if cell == v.Selected && focused {
		inner.SetStyle(theme.Selected)
	}
	if s.Marks.Shows(v.View, cell) {
		area.Put(0, 0, widget.Mark(theme.Marked))
	}
	v.offer(cell, area, inner.Sub(0, 0, 2, 1), focused)
}

func gridTips(s scene.Scene) []widget.Tip {
	return []widget.Tip{
		s.Tip("type", "edit"), s.Tip("address", "go to"), s.Tip("other-view", "tree"), s.Tip("filter", "search"), s.Tip("hints", "labels"), s.Tip("back", "back"),
	}
}
