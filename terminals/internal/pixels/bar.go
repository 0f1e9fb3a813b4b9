package pixels

import (
	"image"

	"github.com/action-tui/action/surface"
)

// findBar returns where the cells start, if exactly one position in the area puts
// a block of colour where the bar should be. That measures any terminal's padding
// without knowing its settings.
func (g grid) findBar(picture surface.Picture) (origin vector, found bool) {
	scale := picture.Scale()
	corner := vectorOf(picture.Rect.Bounds().Min)
	cell := g.cell.times(scale)
	bar := image.Rectangle{Min: vectorOf(g.Bar.Min).scaledBy(cell).round(), Max: vectorOf(g.Bar.Max).scaledBy(cell).round()}
	area := image.Rectangle{
		Min: vectorOf(g.area.Min).minus(corner).times(scale).round(), Max: vectorOf(g.area.Max).minus(corner).times(scale).round(),
	}.Intersect(picture.Image.Rect)
	last := area.Max.Sub(g.count().scaledBy(cell).round())
	// Three corners are enough, since a cursor's outline may cover one.
	best := 2
	for y := area.Min.Y; y <= last.Y && !bar.Empty(); y++ {
		for x := area.Min.X; x <= last.X; x++ {
			if corners := countCorners(picture.Image, bar.Add(image.Pt(x, y))); corners > best {
				best = corners
				origin = corner.plus(vectorOf(image.Pt(x, y)).times(1 / scale))
				found = true
			} else if corners == best {
				found = false
			}
		}
	}
	return origin, found
}

func countCorners(picture *image.RGBA, r image.Rectangle) (count int) {
	left := r.Min.X
	top := r.Min.Y
	right := r.Max.X - 1
	bottom := r.Max.Y - 1
	for _, c := range [...][4]int{{left, top, -1, -1}, {right, top, 1, -1}, {left, bottom, -1, 1}, {right, bottom, 1, 1}} {
		if isCorner(picture, c[0], c[1], c[2], c[3]) {
			count++
		}
	}
	return count
}

// isCorner reports whether a flat colour ends at a pixel, in both outward directions. Pixels outside the picture are
// transparent, so they differ from any in a window.
func isCorner(picture *image.RGBA, x, y, outX, outY int) bool {
	// The edges of letters are shorter than this, or not flat.
	const flat = 4
	colour := picture.RGBAAt(x, y)
	if picture.RGBAAt(x+outX, y) == colour {
		return false
	}
	for i := range flat {
		if picture.RGBAAt(x-i*outX, y) != colour || picture.RGBAAt(x-i*outX, y+outY) == colour {
			return false
		}
	}
	return true
}
