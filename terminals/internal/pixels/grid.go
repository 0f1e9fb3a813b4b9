// Package pixels maps a terminal's cells to the screen.
package pixels

import (
	"image"
	"math"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/terminals/internal/host"
)

// Terminal is what can be learnt of a terminal without writing to it.
type Terminal struct {
	Host       host.Host
	Cols, Rows int
	// Cell is in device pixels, as the terminal told its tty, or zero.
	Cell image.Point
	// Bar holds the rows that are known to be filled with colour from edge to edge, such as tmux's status line.
	Bar image.Rectangle
	// Lines are pieces of text that it shows, and Label is one that it may show. They tell it from its app's other tabs
	// and windows.
	Lines []string
	Label string
}

type vector struct{ x, y float64 }

func vectorOf(p image.Point) vector { return vector{float64(p.X), float64(p.Y)} }

func (v vector) times(f float64) vector   { return vector{v.x * f, v.y * f} }
func (v vector) plus(w vector) vector     { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector    { return vector{v.x - w.x, v.y - w.y} }
func (v vector) scaledBy(w vector) vector { return vector{v.x * w.x, v.y * w.y} }
func (v vector) round() image.Point       { return image.Pt(int(math.Round(v.x)), int(math.Round(v.y))) }

// grid is a terminal's cells on the screen.
type grid struct {
	Terminal
	window surface.NativeWindow
	// area holds the cells and their padding: the terminal's view if hasView, else the whole window.
	area    image.Rectangle
	hasView bool

	origin, cell vector
	// cellKnown is false when the cell's size was divided out of the area.
	cellKnown bool
	measured  bool
	basis     string
}

// defaultPadding is to the left of the cells and above them, in screen coordinates.
var defaultPadding = map[host.Kind]vector{
	host.ITerm: {5, 2}, host.Ghostty: {2, 2}, host.Warp: {16, 0}, host.Xfce: {1, 1}, host.Gnome: {1, 1}, host.VTE: {1, 1},
}

// layOut places the cells in a window. The view is empty where accessibility gave none.
func layOut(t Terminal, window surface.NativeWindow, view image.Rectangle) grid {
	g := grid{Terminal: t, window: window, area: view, hasView: !view.Empty()}
	if !g.hasView {
		g.area = window.Rect.Bounds()
	}
	g.sizeCell()
	inset := g.inset()
	g.origin = vectorOf(g.area.Min).plus(vector{max(inset.x, 0), max(inset.y, 0)})
	return g
}

func (g grid) count() vector { return vector{float64(g.Cols), float64(g.Rows)} }

// slack is the room in the area that the cells leave over.
func (g grid) slack() vector { return vectorOf(g.area.Size()).minus(g.cell.scaledBy(g.count())) }

func (g *grid) sizeCell() {
	g.cellKnown = true
	switch {
	case g.Cell.X > 0 && g.Cell.Y > 0 && g.window.Scale > 0:
		g.cell = vectorOf(g.Cell).times(1 / g.window.Scale)
	case g.Cell.X > 0 && g.Cell.Y > 0:
		// The scale is the lowest at which the cells fit.
		for scale := 1.0; scale <= 3; scale++ {
			g.cell = vectorOf(g.Cell).times(1 / scale)
			if g.fits() {
				return
			}
		}
	case g.window.Step != image.Point{}:
		g.cell = vectorOf(g.window.Step)
	default:
		room := vectorOf(g.area.Size()).minus(defaultPadding[g.Host.Kind].times(2))
		g.cell = vector{room.x / float64(g.Cols), room.y / float64(g.Rows)}
		g.cellKnown = false
		// Cells are whole device pixels, and no screen has more than two of those to a point.
		grain := g.window.Scale
		if grain == 0 {
			grain = 2
		}
		g.cell = vector{math.Floor(g.cell.x*grain) / grain, math.Floor(g.cell.y*grain) / grain}
	}
}

func (g grid) fits() bool {
	slack := g.slack()
	return slack.x >= 0 && slack.y >= 0 && g.cell.x > 0 && g.cell.y > 0
}

// fills is false when the room left over is too much for padding, a scrollbar and tabs, as it is beside a split.
func (g grid) fills() bool {
	const mostCols, mostRows = 12, 8
	slack := g.slack()
	size := vectorOf(g.area.Size())
	return slack.x <= min(mostCols*g.cell.x, size.x*0.4) && slack.y <= min(mostRows*g.cell.y, size.y*0.4)
}

// inset returns where the cells start in the area. It also sets basis and measured.
func (g *grid) inset() vector {
	kind := g.Host.Kind
	slack := g.slack()
	base := vectorOf(g.window.Base)
	padding, hasDefault := defaultPadding[kind]
	g.basis = string(kind) + "'s default padding"
	switch {
	case kind == host.XTerm && g.steps() == image.Pt(g.Cols, g.Rows):
		return g.xtermInset()
	case kind.IsVTE() && g.hasView && g.cellKnown && slack == padding.times(2):
		// Any more slack may be a theme's padding, or GTK's scaling, which also rounds the view's position.
		g.measured = true
		g.basis = "the terminal's rectangle, from accessibility"
		return padding
	case kind.IsVTE() && !g.hasView && base.y > 0:
		// The window's base size is the menus above the cells plus the padding below.
		return vector{padding.x, base.y - padding.y}
	case hasDefault && g.hasView && kind != host.Warp:
		return padding
	case kind == host.ITerm:
		// A title bar and tabs are above the cells, so count from the bottom. The window snaps to whole rows.
		return vector{padding.x, slack.y - padding.y}
	case kind == host.Apple:
		g.basis = "even padding in a window that snaps to whole cells"
		if g.hasView {
			return slack.times(0.5)
		}
		return vector{slack.x / 2, slack.y - slack.x/2}
	case hasDefault:
		// These windows take any size, so half a row is left over on average.
		return vector{padding.x, slack.y - padding.y - min(math.Floor(g.cell.y/2), max(slack.y-2*padding.y, 0))}
	case kind == host.Kitty:
		g.basis = "kitty's default of centring its cells"
		return vector{math.Floor(slack.x / 2), math.Floor(slack.y / 2)}
	}
	g.basis = "the room that the cells leave in the window"
	return vector{evenPadding(slack.x, g.cell.x), evenPadding(slack.y, g.cell.y)}
}

// evenPadding guesses the padding on each side, assuming that the rest of the slack is less than a cell.
func evenPadding(slack, cell float64) float64 {
	if slack < cell {
		return 0
	}
	return math.Round((slack - cell/2) / 2)
}

// steps returns the window's size in cells, from its resize increments, or zero.
func (g grid) steps() image.Point {
	w := g.window
	if w.Step.X == 0 || w.Step.Y == 0 {
		return image.Point{}
	}
	return image.Pt((w.Rect.W-w.Base.X)/w.Step.X, (w.Rect.H-w.Base.Y)/w.Step.Y)
}

// xtermInset works from the window's base size: the same border all round, a scrollbar on one side, and any toolbar above.
func (g *grid) xtermInset() vector {
	base := g.window.Base
	window := g.area
	var toolbar, scrollbar int
	for _, part := range g.window.Parts {
		if part.W > window.Dx()/2 && part.H > window.Dy()/2 {
			toolbar = max(toolbar, part.Y-window.Min.Y)
		}
	}
	border := (base.Y - toolbar) / 2
	for _, part := range g.window.Parts {
		if part.W < window.Dx()/2 && part.H > window.Dy()/2 && part.X <= window.Min.X {
			scrollbar = base.X - 2*border
		}
	}
	g.measured = true
	g.basis = "the border and scrollbar that xterm reports"
	return vectorOf(image.Pt(border+scrollbar, border+toolbar))
}

// rect returns the part of the screen that the cells take.
func (g grid) rect(cells image.Rectangle) surface.Rect {
	corner := g.origin.plus(vectorOf(cells.Min).scaledBy(g.cell)).round()
	return surface.RectOf(image.Rectangle{Min: corner, Max: corner.Add(vectorOf(cells.Size()).scaledBy(g.cell).round())})
}
