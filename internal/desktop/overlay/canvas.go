package overlay

import (
	"image"
	"image/color"
	"math"
)

// colour is opaque, written 0xRRGGBB.
type colour uint32

// The palette. Cards are dark on every desktop, with an edge that sets them off from a dark window.
const (
	slate  colour = 0x18171f
	raised colour = 0x2b2936
	edge   colour = 0x4a4759
	chalk  colour = 0xf6f4fb
	ash    colour = 0xaba7bb
	white  colour = 0xffffff
	violet colour = 0xb14df5
	amber  colour = 0xffb224
	green  colour = 0x4cd98a
	red    colour = 0xff7078
)

// RGBA implements color.Color.
func (c colour) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}.RGBA()
}

// box is a rectangle with round corners, in points.
type box struct{ x, y, w, h, radius float64 }

func (b box) inset(by float64) box {
	return box{b.x + by, b.y + by, b.w - 2*by, b.h - 2*by, max(b.radius-by, 0)}
}

// covers returns how much of a pixel lies inside the box, by its distance from the edge.
func (b box) covers(x, y int) float64 {
	radius := min(b.radius, b.w/2, b.h/2)
	dx := math.Abs(float64(x)+0.5-b.x-b.w/2) - b.w/2 + radius
	dy := math.Abs(float64(y)+0.5-b.y-b.h/2) - b.h/2 + radius
	distance := max(dx, dy)
	if dx > 0 && dy > 0 {
		distance = math.Hypot(dx, dy)
	}
	return min(max(0.5+radius-distance, 0), 1)
}

// canvas is an image that is drawn on in points, not pixels.
type canvas struct {
	*image.RGBA
	// unit is pixels to a point.
	unit float64
}

// newCanvas returns a clear sheet, and its rectangle on the screen.
func newCanvas(monitor Monitor, corner image.Point, width, height float64) (canvas, image.Rectangle) {
	at := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(round(width*monitor.Zoom), round(height*monitor.Zoom)))}
	return canvas{image.NewRGBA(image.Rectangle{Max: scaled(at.Size(), monitor.Scale)}), monitor.Scale * monitor.Zoom}, at
}

func round(v float64) int { return int(math.Round(v)) }

func scaled(p image.Point, by float64) image.Point {
	return image.Pt(round(float64(p.X)*by), round(float64(p.Y)*by))
}

// Scaled multiplies a rectangle, as from screen coordinates to pixels.
func Scaled(r image.Rectangle, by float64) image.Rectangle {
	return image.Rectangle{Min: scaled(r.Min, by), Max: scaled(r.Max, by)}
}

func boxOf(r image.Rectangle, unit, radius float64) box {
	return box{float64(r.Min.X) / unit, float64(r.Min.Y) / unit, float64(r.Dx()) / unit, float64(r.Dy()) / unit, radius}
}

// snap puts a box on whole pixels, which keeps its edges sharp at any scale.
func (s canvas) snap(b box) (box, image.Rectangle) {
	r := image.Rectangle{Min: image.Pt(round(b.x*s.unit), round(b.y*s.unit)), Max: image.Pt(round((b.x+b.w)*s.unit), round((b.y+b.h)*s.unit))}
	return boxOf(r, 1, b.radius*s.unit), r.Intersect(s.Rect)
}

func (s canvas) blend(x, y int, ink colour, amount float64) {
	if amount <= 0 {
		return
	}
	pixel := s.Pix[s.PixOffset(x, y):]
	for i, part := range [4]uint8{uint8(ink >> 16), uint8(ink >> 8), uint8(ink), 0xff} {
		pixel[i] = uint8(float64(part)*amount + float64(pixel[i])*(1-amount) + 0.5)
	}
}

func (s canvas) fill(b box, ink colour) { s.paint(b, func(int, int) colour { return ink }) }

func (s canvas) paint(b box, ink func(x, y int) colour) {
	b, r := s.snap(b)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			s.blend(x, y, ink(x, y), b.covers(x, y))
		}
	}
}

// stroke draws a line along the inside of a box. A pattern, if any, says how much of it each pixel gets.
func (s canvas) stroke(b box, width float64, ink colour, pattern func(x, y int) float64) {
	outer, r := s.snap(b)
	width = max(math.Round(width*s.unit), 1)
	inner := outer.inset(width)
	hollow := r.Inset(int(math.Ceil(max(width, outer.radius))))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if image.Pt(x, y).In(hollow) {
				x = hollow.Max.X - 1
				continue
			}
			amount := outer.covers(x, y) - inner.covers(x, y)
			if pattern != nil && amount > 0 {
				amount *= pattern(x, y)
			}
			s.blend(x, y, ink, amount)
		}
	}
}

// panel draws the background of a banner or a card.
func (s canvas) panel(b box, background colour) {
	s.fill(b, edge)
	s.fill(b.inset(1), background)
}
