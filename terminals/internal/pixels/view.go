package pixels

import (
	"image"
	"strconv"

	"github.com/action-tui/action/surface"
)

// TextFraming frames a target together with the lines around it.
var TextFraming = surface.Framing{Padding: 40, Aspect: 16.0 / 9}

// Within places some cells of a terminal whose view is known.
func Within(view surface.Placement, t Terminal, cells image.Rectangle) (surface.Placement, error) {
	placement, err := layOut(t, view.Window, view.Rect.Bounds()).placement(cells)
	placement.Hint = TextFraming
	return placement, err
}

// Section returns a terminal's placement as a section of a snapshot.
func Section(placement surface.Placement) surface.Section {
	window := placement.Window
	return surface.Present(map[string]any{
		"window_id": strconv.FormatUint(window.ID, 16), "pid": window.PID, "window_rect": window.Rect,
		"rect": placement.Rect, "measured": placement.Measured, "basis": placement.Basis,
	})
}
