package widget

import (
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/action-tui/action/internal/media/graphics"
	"github.com/action-tui/action/ui/internal/action"
)

// Frame is one drawing of the screen, with what can be clicked or labelled on it.
type Frame struct {
	canvas *lipgloss.Canvas
	// borders are the boxes drawn so far. Rendering one costs more than the rest of a frame.
	borders map[image.Rectangle]*lipgloss.Compositor
	clicks  []click

	// Cursor is the terminal's, and Field is the text field that has it. Either may be nil.
	Cursor *tea.Cursor
	Field  *Field
	Hints  []Hint
	// Slide is the picture that the terminal is to draw, if any. OnSlide is told how it went.
	Slide   *graphics.Slide
	OnSlide func(graphics.Terminal)
}

type click struct {
	bounds image.Rectangle
	does   action.Action
}

// Hint is a place on the screen that can get a label.
type Hint struct {
	// ID is the node or the surface id that is drawn there.
	ID   any
	Does action.Action
	// AtOnce is what the label does in capitals, if that is something else.
	AtOnce action.Action
	// Bounds is where the label goes. It ends where they do, if there is room.
	Bounds image.Rectangle
}

// NewFrame returns a blank frame.
func NewFrame(width, height int) *Frame {
	return &Frame{canvas: lipgloss.NewCanvas(max(width, 0), max(height, 0)), borders: map[image.Rectangle]*lipgloss.Compositor{}}
}

// Reset blanks the frame, and returns all of it.
func (f *Frame) Reset() Area {
	f.canvas.Clear()
	*f = Frame{canvas: f.canvas, borders: f.borders, clicks: f.clicks[:0]}
	return f.whole()
}

func (f *Frame) whole() Area { return Area{frame: f, W: f.canvas.Width(), H: f.canvas.Height()} }

// Render returns what was drawn, with escape sequences for its styles.
func (f *Frame) Render() string { return f.canvas.Render() }

// Hit returns what a click does, or nil. What was drawn last lies on top.
func (f *Frame) Hit(at image.Point) action.Action {
	for _, c := range slices.Backward(f.clicks) {
		if at.In(c.bounds) {
			return c.does
		}
	}
	return nil
}

// OnClick says what a click in the area does.
func (a Area) OnClick(does action.Action) {
	if !a.ignoresClicks {
		a.frame.clicks = append(a.frame.clicks, click{a.Bounds(), does})
	}
}

// OnHint offers the area for a label.
func (a Area) OnHint(id any, does action.Action) {
	if a.W > 0 {
		a.frame.Hints = append(a.frame.Hints, Hint{ID: id, Does: does, Bounds: a.Bounds()})
	}
}

// Hints returns the places for labels that the frame has so far.
func (a Area) Hints() []Hint { return a.frame.Hints }

// Clickable returns the area with OnClick turned on or off, for it and for its parts.
func (a Area) Clickable(on bool) Area {
	a.ignoresClicks = !on
	return a
}

// Picture returns the area for drawing only: it records no click, hint or cursor.
func (a Area) Picture() Area {
	a.frame = &Frame{canvas: a.frame.canvas, borders: a.frame.borders}
	return a
}

// Screen returns the whole frame that the area is part of.
func (a Area) Screen() Area { return a.frame.whole() }

// PlaceCursor shows the terminal's cursor.
func (a Area) PlaceCursor(x, y int) {
	if a.W > 0 && y < a.H {
		// A blinking block is the shape that leaves the terminal's own setting alone.
		a.frame.Cursor = tea.NewCursor(a.X+min(x, a.W-1), a.Y+y)
	}
}

// HideCursor takes back any PlaceCursor on the frame.
func (a Area) HideCursor() { a.frame.Cursor = nil }
