package engine

import (
	"image"
	"maps"

	"github.com/action-tui/action/surface"
)

const (
	// tile is the grain, in screen coordinates, at which animated parts of a window are set aside.
	tile = 16
	// shade is how far a colour must move to count, so that fading does not.
	shade = 24
	// caretWidth is as wide as a text cursor gets.
	caretWidth = 3
)

// difference is where two pictures of one window differ, in the pictures' own pixels.
type difference struct {
	pixels int
	bounds image.Rectangle
	// tiles has the bounds of the change within each.
	tiles map[image.Point]image.Rectangle
}

// compare looks inside the region, and passes over the animated tiles.
func compare(a, b surface.Picture, region image.Rectangle, animated map[image.Point]bool) difference {
	d := difference{tiles: map[image.Point]image.Rectangle{}}
	side := int(tile * a.Scale())
	region = region.Intersect(a.Image.Rect).Intersect(b.Image.Rect)
	for y := region.Min.Y; y < region.Max.Y; y++ {
		rowA := a.Image.Pix[a.Image.PixOffset(0, y):]
		rowB := b.Image.Pix[b.Image.PixOffset(0, y):]
		for x := region.Min.X; x < region.Max.X; x++ {
			if !differs(rowA[4*x:4*x+3], rowB[4*x:4*x+3]) {
				continue
			}
			if at := image.Pt(x/side, y/side); !animated[at] {
				pixel := image.Rect(x, y, x+1, y+1)
				d.pixels++
				d.bounds = d.bounds.Union(pixel)
				d.tiles[at] = d.tiles[at].Union(pixel)
			}
		}
	}
	return d
}

func differs(a, b []byte) bool {
	for i := range a {
		if max(a[i], b[i])-min(a[i], b[i]) > shade {
			return true
		}
	}
	return false
}

// isMoreThanCursor is false for a blinking cursor.
func (d difference) isMoreThanCursor(scale float64) bool {
	return float64(d.bounds.Dx()) > caretWidth*scale
}

// around returns the changed tiles and their neighbours, where an animation will be next.
func (d difference) around() map[image.Point]bool {
	tiles := map[image.Point]bool{}
	for at := range d.tiles {
		for _, near := range neighbours(at) {
			tiles[near] = true
		}
	}
	return tiles
}

// patches returns the bounds of each group of changed tiles that touch. A change as thin as a cursor makes none.
func (d difference) patches(scale float64) []image.Rectangle {
	var patches []image.Rectangle
	left := maps.Clone(d.tiles)
	for first := range d.tiles {
		var patch image.Rectangle
		for queue := []image.Point{first}; len(queue) > 0; queue = queue[1:] {
			if changed, found := left[queue[0]]; found {
				delete(left, queue[0])
				patch = patch.Union(changed)
				queue = append(queue, neighbours(queue[0])...)
			}
		}
		if (difference{bounds: patch}).isMoreThanCursor(scale) {
			patches = append(patches, patch)
		}
	}
	return patches
}

// neighbours includes the tile itself.
func neighbours(at image.Point) []image.Point {
	tiles := make([]image.Point, 9)
	for i := range tiles {
		tiles[i] = at.Add(image.Pt(i%3-1, i/3-1))
	}
	return tiles
}
