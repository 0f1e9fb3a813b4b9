package graphics

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// shade sums the pixels that agree in the top five bits of each channel.
type shade struct {
	key, count int
	sum        [3]int
}

func (s shade) mean(channel int) int { return s.sum[channel] / s.count }

func shadeKey(pixel []uint8) int {
	return int(pixel[0]>>3)<<10 | int(pixel[1]>>3)<<5 | int(pixel[2]>>3)
}

// box is the shades that get one colour. Its pixels differ most along channel, by spread.
type box struct {
	shades          []shade
	total           shade
	channel, spread int
}

func boxOf(shades []shade) box {
	b := box{shades: shades}
	for _, s := range shades {
		b.total.count += s.count
		for channel, sum := range s.sum {
			b.total.sum[channel] += sum
		}
	}
	for channel := range b.total.sum {
		spread := 0
		for _, s := range shades {
			off := s.mean(channel) - b.total.mean(channel)
			spread += off * off * s.count
		}
		if spread > b.spread {
			b.channel = channel
			b.spread = spread
		}
	}
	return b
}

// paletted gives a picture at most so many colours. The sixel encoder would always take 256, and xterm may have 16.
// It does not dither, which blurs text and makes sixel several times as long.
func paletted(picture *image.RGBA, colours int) *image.Paletted {
	shades := make([]shade, 1<<15)
	for pixel := range slices.Chunk(picture.Pix, 4) {
		s := &shades[shadeKey(pixel)]
		s.key = shadeKey(pixel)
		s.count++
		for channel := range s.sum {
			s.sum[channel] += int(pixel[channel])
		}
	}
	indexes := make([]uint8, len(shades))
	boxes := []box{boxOf(slices.DeleteFunc(shades, func(s shade) bool { return s.count == 0 }))}
	for len(boxes) < min(colours, usualColours) {
		slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		widest := boxes[0]
		if widest.spread == 0 {
			break
		}
		slices.SortFunc(widest.shades, func(a, b shade) int { return a.mean(widest.channel) - b.mean(widest.channel) })
		cut := slices.IndexFunc(widest.shades, func(s shade) bool { return s.mean(widest.channel) >= widest.total.mean(widest.channel) })
		cut = max(cut, 1)
		boxes[0] = boxOf(widest.shades[:cut])
		boxes = append(boxes, boxOf(widest.shades[cut:]))
	}
	reduced := image.NewPaletted(picture.Rect, nil)
	for i, b := range boxes {
		reduced.Palette = append(reduced.Palette, color.RGBA{R: uint8(b.total.mean(0)), G: uint8(b.total.mean(1)), B: uint8(b.total.mean(2)), A: 0xff})
		for _, s := range b.shades {
			indexes[s.key] = uint8(i)
		}
	}
	for i := range reduced.Pix {
		reduced.Pix[i] = indexes[shadeKey(picture.Pix[4*i:])]
	}
	return reduced
}
