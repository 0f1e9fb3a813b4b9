package ui

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/image/draw"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/canvas"
)

const (
	// A new selection is photographed after thumbnailRest, and one that has changed after thumbnailRefresh.
	thumbnailRest, thumbnailRefresh = 120 * time.Millisecond, 400 * time.Millisecond
	// thumbnailPadding is less than an adapter's hint, as there are few cells to spend.
	thumbnailPadding = 28
	// A thumbnail's size, in cells.
	mostThumbnailColumns, mostThumbnailRows, fewestThumbnailRows = 96, 24, 4
)

// thumbnail is a picture of the selection, two pixels to a cell.
type thumbnail struct {
	enabled bool
	// of is the identity of the selection. The picture was last asked for when that was the node, and had the looks.
	of, looks string
	node      *surface.Node
	busy      bool
	stop      func()

	picture *image.RGBA
	// lines are the picture as it fits in room.
	lines []line
	room  image.Point
}

// drawThumbnail draws at the bottom of the area, so that nothing moves when the picture arrives.
func (c *cockpit) drawThumbnail(area canvas.Canvas) {
	t := &c.thumbnail
	s, ok := c.selection()
	// A terminal is shown better by its own text, in the viewer.
	if !t.enabled || !ok || s.view.Screen != nil || s.node.Is(surface.StateSecure) || area.H < fewestThumbnailRows {
		return
	}
	if c.photograph(s); t.picture == nil {
		return
	}
	if room := image.Pt(min(area.W, mostThumbnailColumns), min(area.H, mostThumbnailRows)); t.lines == nil || room != t.room {
		t.lines, t.room = halfBlocks(t.picture, room), room
	}
	for y, row := range t.lines {
		area.Put((area.W-len(row))/2, area.H-len(t.lines)+y, row)
	}
}

// photograph asks for a picture if the selection is new or has changed. Nothing else ever does, so idling is free.
func (c *cockpit) photograph(s subject) {
	t, rest := &c.thumbnail, thumbnailRefresh
	if s.node == t.node {
		return
	}
	looks := fmt.Sprint(s.node.Name, s.node.Value, s.node.States, s.node.Rect)
	if of := s.identity(); of != t.of {
		if t.stop != nil {
			t.stop()
		}
		*t, rest = thumbnail{enabled: true, of: of}, thumbnailRest
	} else if t.busy && looks == t.looks {
		// The picture on its way will do.
		t.node = s.node
		return
	} else if t.busy || looks == t.looks && !c.attended() {
		return
	}
	ctx, stop := context.WithCancel(c.ctx)
	t.node, t.looks, t.busy, t.stop = s.node, looks, true, stop
	request := engine.CaptureRequest{Scope: c.scope(s.view.Surface.ID), Framing: surface.Framing{Padding: thumbnailPadding}, Hinted: true}
	if !s.isRoot() {
		request.Pin = s.view.Pin(s.node)
	}
	c.background(ctx, func(post func(reply)) {
		if !wait.Sleep(ctx, rest) {
			return
		}
		limited, cancel := context.WithTimeout(ctx, readPatience)
		defer cancel()
		var picture *image.RGBA
		taken, err := c.engine.Capture(limited, request)
		if err == nil {
			picture = shrunk(lit(taken), image.Pt(2*mostThumbnailColumns, 4*mostThumbnailRows))
		}
		post(func() {
			stop()
			t.picture, t.lines, t.busy = picture, nil, false
			// Asking again could only bring up the system's prompt again.
			t.enabled = surface.CodeOf(err) != surface.PermDenied
		})
	})
}

// lit darkens what is around the target.
func lit(taken *engine.Capture) image.Image {
	const shade = 0xa8
	whole, target := taken.Image.Bounds(), overlay.Scaled(taken.TargetRect.Bounds().Sub(taken.Rect.Bounds().Min), taken.Scale)
	if target == whole {
		return taken.Image
	}
	picture := image.NewRGBA(whole)
	draw.Draw(picture, whole, taken.Image, image.Point{}, draw.Src)
	draw.Draw(picture, whole, image.NewUniform(color.RGBA{A: shade}), image.Point{}, draw.Over)
	draw.Draw(picture, target, taken.Image, target.Min, draw.Src)
	return picture
}

// shrunk fits a picture in a size, and never enlarges it.
func shrunk(picture image.Image, size image.Point) *image.RGBA {
	from := picture.Bounds()
	to := overlay.Scaled(from, min(float64(size.X)/float64(from.Dx()), float64(size.Y)/float64(from.Dy()), 1))
	small := image.NewRGBA(image.Rect(0, 0, max(to.Dx(), 1), max(to.Dy(), 1)))
	draw.CatmullRom.Scale(small, small.Rect, picture, from, draw.Src, nil)
	return small
}

func halfBlocks(picture *image.RGBA, room image.Point) []line {
	small := shrunk(picture, image.Pt(room.X, 2*room.Y))
	height, paletted := small.Rect.Dy(), colours() == colorprofile.ANSI256
	ink := func(x, y int) color.Color {
		pixel := small.RGBAAt(x, min(y, height-1))
		if pixel.A = 0xff; paletted {
			return untinted(pixel)
		}
		return pixel
	}
	lines := make([]line, (height+1)/2)
	for y := range lines {
		for x := range small.Rect.Dx() {
			lines[y] = append(lines[y], canvas.Cell{Text: "▄", Width: 1, Style: &canvas.Style{Bg: ink(x, 2*y), Fg: ink(x, 2*y+1)}})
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
