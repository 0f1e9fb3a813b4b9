package widget

import (
	"image"
	"image/color"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/media/graphics"
	"github.com/action-tui/action/ui/internal/theme"
)

// ShowSlide has the terminal draw a picture in the area, which must stay blank. Drawn is told how that went.
// An area that takes no clicks lies under a dialog, and gets no picture.
func (a Area) ShowSlide(view graphics.View, drawn func(graphics.Terminal)) {
	if !a.ignoresClicks && a.W > 0 && a.H > 0 && a.Bounds().Max.Y < a.Screen().H {
		a.frame.Slide = &graphics.Slide{View: view, Cells: a.Bounds()}
		a.frame.OnSlide = drawn
	}
}

// PutBlocks draws a row of HalfBlocks, except under a dialog, where it would lose its colours and show as stripes.
func (a Area) PutBlocks(x, y int, row Line) {
	if !a.ignoresClicks {
		a.Put(x, y, row)
	}
}

// HalfBlocks draws a picture two pixels to a cell. Paletted is for a terminal with 256 colours.
func HalfBlocks(picture *image.RGBA, paletted bool) []Line {
	height := picture.Rect.Dy()
	ink := func(x, y int) color.Color {
		pixel := picture.RGBAAt(x, min(y, height-1))
		pixel.A = 0xff
		if paletted {
			return untinted(pixel)
		}
		return pixel
	}
	lines := make([]Line, (height+1)/2)
	for y := range lines {
		for x := range picture.Rect.Dx() {
			lines[y] = append(lines[y], Text(theme.Plain.Background(ink(x, 2*y)).Foreground(ink(x, 2*y+1)), "▄")...)
		}
	}
	return lines
}

// untinted takes a colour that is nearly grey from the ramp of greys. The palette's nearest hue would be far too strong.
func untinted(c color.RGBA) color.Color {
	const faint, firstGrey, greys = 48, 232, 24
	if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > faint {
		return c
	}
	// The ramp runs from 8 to 238 in steps of 10.
	return ansi.IndexedColor(firstGrey + min((max(color.GrayModel.Convert(c).(color.Gray).Y, 3)-3)/10, greys-1))
}
