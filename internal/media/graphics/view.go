package graphics

import (
	"image"
	"math"

	"golang.org/x/image/draw"
)

// mostEnlarged keeps a small picture from being blown up to a blur before anyone has zoomed.
const mostEnlarged = 2

// View is a picture, and the part of it that is looked at.
type View struct {
	Image *image.RGBA
	// Zoom is 1 for a picture that fits its room. With FitWidth, only its width has to.
	Zoom     float64
	FitWidth bool
	// X and Y say how far the view has been moved across and down, from 0 to 1.
	X, Y float64
}

// Part returns the part of the picture that shows in a room of so many pixels, and its size there.
func (v View) Part(room image.Point) (part image.Rectangle, size image.Point) {
	whole := v.Image.Rect.Size()
	scale := min(float64(room.X)/float64(whole.X), mostEnlarged)
	if !v.FitWidth {
		scale = min(scale, float64(room.Y)/float64(whole.Y))
	}
	scale *= max(v.Zoom, 1)
	along := func(whole, room int, moved float64) (from, to, size int) {
		length := min(max(int(math.Round(float64(room)/scale)), 1), whole)
		from = int(math.Round(float64(whole-length) * min(max(moved, 0), 1)))
		return from, from + length, min(max(int(math.Round(float64(length)*scale)), 1), room)
	}
	part.Min.X, part.Max.X, size.X = along(whole.X, room.X, v.X)
	part.Min.Y, part.Max.Y, size.Y = along(whole.Y, room.Y, v.Y)
	return part.Add(v.Image.Rect.Min), size
}

// Render draws what shows in a room of so many pixels.
func (v View) Render(room image.Point) *image.RGBA {
	part, size := v.Part(room)
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	draw.CatmullRom.Scale(scaled, scaled.Rect, v.Image, part, draw.Src, nil)
	return scaled
}
