package browser

import (
	"image"
	"math"

	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

// projection takes a frame's coordinates to the top viewport.
type projection struct {
	page.Projection
	// bounds is the frame's own box, which is all that is known of where things are in a rotated frame.
	bounds surface.Rect
}

// unprojected returns the top frame's projection.
func unprojected() projection {
	return projection{Projection: page.Projection{ScaleX: 1, ScaleY: 1}}
}

// through returns the projection of an inner frame, whose holder has that box in this one.
func (p projection) through(inner page.Projection, box surface.Rect) projection {
	return projection{p.Through(inner), p.rect(box)}
}

func (p projection) rect(r surface.Rect) surface.Rect {
	if p.Turned {
		return p.bounds
	}
	scaled := func(length int, by, from float64) int { return int(math.Round(float64(length)*by + from)) }
	// Anything that is drawn keeps at least one pixel.
	size := image.Pt(max(scaled(r.W, p.ScaleX, 0), min(r.W, 1)), max(scaled(r.H, p.ScaleY, 0), min(r.H, 1)))
	return surface.Rect{X: scaled(r.X, p.ScaleX, p.X), Y: scaled(r.Y, p.ScaleY, p.Y), W: size.X, H: size.Y}
}
