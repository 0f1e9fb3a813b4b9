package browser

import (
	"math"
	"runtime"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

// unitCSS marks the rectangles of a page that has no window: they count from its viewport.
const unitCSS = "css"

// mapping takes a rectangle from the top viewport to the screen.
type mapping struct {
	origin page.Point
	// scale is the size of a CSS pixel in screen coordinates.
	scale float64
	unit  string
}

func mappingOf(tab driver.Tab, d page.Document) mapping {
	if tab.Headless || d.Window.W == 0 || d.PixelRatio == 0 {
		return mapping{scale: 1, unit: unitCSS}
	}
	zoom := zoomOf(d)
	// A Mac's screen counts in points and X11's in pixels.
	scale := d.PixelRatio
	if runtime.GOOS == "darwin" {
		scale = zoom
	}
	if d.Origin != nil {
		return mapping{origin: page.Point{X: d.Origin.X * scale, Y: d.Origin.Y * scale}, scale: scale}
	}
	// The window's border is taken to be as wide below the page as at its sides.
	width := float64(d.Viewport.W) * zoom
	height := float64(d.Viewport.H) * zoom
	border := (float64(d.Window.W) - width) / 2
	if border > widestBorder {
		// A side panel or DevTools takes the rest of the width. Assume that it is on the right, as it is by default.
		border = 0
	}
	x := float64(d.Window.X) + border
	y := float64(d.Window.Y+d.Window.H) - height - border
	return mapping{origin: page.Point{X: x * scale / zoom, Y: y * scale / zoom}, scale: scale}
}

const widestBorder = 24

// zoomOf infers the zoom, which a page is not told: it is the largest of the browser's steps at which the viewport fits
// in the window.
func zoomOf(d page.Document) float64 {
	if d.Origin != nil {
		// Firefox gives the window's size in CSS pixels too.
		return 1
	}
	for _, zoom := range []float64{5, 4, 3, 2.5, 2, 1.75, 1.5, 1.25, 1.1, 1, 0.9, 0.8, 0.75, 2.0 / 3, 0.5, 1.0 / 3} {
		if float64(d.Viewport.W-1)*zoom <= float64(d.Window.W) && float64(d.Viewport.H-1)*zoom <= float64(d.Window.H) {
			return zoom
		}
	}
	return 0.25
}

func (m mapping) place(r surface.Rect) surface.Rect {
	scaled := func(length int, from float64) int { return int(math.Round(float64(length)*m.scale + from)) }
	return surface.Rect{X: scaled(r.X, m.origin.X), Y: scaled(r.Y, m.origin.Y), W: scaled(r.W, 0), H: scaled(r.H, 0), Unit: m.unit}
}
