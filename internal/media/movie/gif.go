package movie

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"os"
	"slices"
	"time"
)

const (
	// maxPixels bounds the frames in memory: image/gif can only write them all at once.
	maxPixels = 128 << 20
	gifTick   = 10 * time.Millisecond
)

// gifWriter keeps only the part of each picture that differs from the one before.
type gifWriter struct {
	path      string
	animation gif.GIF
	ticks     []int
	last      *image.RGBA
	pixels    int
}

func (w *gifWriter) Add(picture *image.RGBA, at time.Duration) (bool, error) {
	if changed := changedArea(w.last, picture); !changed.Empty() {
		w.animation.Image = append(w.animation.Image, quantize(picture, changed))
		w.ticks = append(w.ticks, int(at/gifTick))
		w.pixels += changed.Dx() * changed.Dy()
	}
	w.last = picture
	return w.pixels < maxPixels, nil
}

func (w *gifWriter) Finish(end time.Duration) error {
	if w.last == nil {
		return errors.New("no picture was taken")
	}
	ticks := append(w.ticks, int(end/gifTick))
	for i := range w.animation.Image {
		// Viewers slow down anything shorter than two ticks.
		w.animation.Delay = append(w.animation.Delay, max(ticks[i+1]-ticks[i], 2))
	}
	file, err := os.OpenFile(w.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(gif.EncodeAll(file, &w.animation), file.Close())
}

func changedArea(before, after *image.RGBA) image.Rectangle {
	if before == nil {
		return after.Rect
	}
	var area image.Rectangle
	for y := range after.Rect.Dy() {
		a := before.Pix[y*before.Stride:][:4*after.Rect.Dx()]
		b := after.Pix[y*after.Stride:][:4*after.Rect.Dx()]
		if bytes.Equal(a, b) {
			continue
		}
		left := 0
		right := len(a) - 1
		for a[left] == b[left] {
			left++
		}
		for a[right] == b[right] {
			right--
		}
		area = area.Union(image.Rect(left/4, y, right/4+1, y+1))
	}
	return area
}

// quantize gives a frame its own palette of its most common colours. A screen
// is mostly flat colours, which dithering would only spoil.
func quantize(picture *image.RGBA, area image.Rectangle) *image.Paletted {
	counts := map[color.RGBA]int{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			counts[picture.RGBAAt(x, y)]++
		}
	}
	packed := func(c color.RGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], packed(a)-packed(b))
	})
	frame := image.NewPaletted(area, paletteOf(colours))
	index := make(map[color.RGBA]uint8, len(colours))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := picture.RGBAAt(x, y)
			at, known := index[c]
			if !known {
				at = uint8(frame.Palette.Index(c))
				index[c] = at
			}
			frame.Pix[frame.PixOffset(x, y)] = at
		}
	}
	return frame
}

// paletteOf passes over near repeats when there are too many colours, so that
// the shades of one gradient leave room for a small coloured icon.
func paletteOf(colours []color.RGBA) color.Palette {
	const size = 256
	for coarseness := 0; ; coarseness++ {
		var palette color.Palette
		taken := map[color.RGBA]bool{}
		for _, c := range colours {
			if near := (color.RGBA{c.R >> coarseness, c.G >> coarseness, c.B >> coarseness, c.A}); !taken[near] {
				taken[near] = true
				palette = append(palette, c)
			}
		}
		if len(palette) <= size || coarseness == 5 {
			return palette[:min(len(palette), size)]
		}
	}
}
