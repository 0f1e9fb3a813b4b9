package overlay

import (
	"image"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/action-tui/action/surface"
)

func TestAnyTextFitsAnyMonitor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "保存", "\x1b[2J\n\u202e\xff", strings.Repeat("W", 1<<20)}))
		caption := Caption{Verb: surface.Click, Role: surface.RoleButton, Name: text.Draw(t, "name"), Surface: text.Draw(t, "surface")}
		rect := image.Rect(0, 0, rapid.IntRange(1024, 4000).Draw(t, "width"), 800).Add(image.Pt(-3000, 40))
		sizes := rapid.SampledFrom([][2]float64{{1, 1}, {2, 1}, {1, 1.25}, {1, 2}}).Draw(t, "scale and zoom")
		monitor := Monitor{Rect: rect, Usable: rect, Scale: sizes[0], Zoom: sizes[1]}
		check := func(pixels *image.RGBA, at image.Rectangle) {
			if !at.In(rect) || pixels.Rect.Size() != scaled(at.Size(), monitor.Scale) {
				t.Fatalf("%v pixels at %v", pixels.Rect.Size(), at)
			}
			// Text that ran over would reach the strip inside the right edge.
			x := pixels.Rect.Dx() - round(5*monitor.Scale*monitor.Zoom)
			for y := pixels.Rect.Dy() * 3 / 10; y < pixels.Rect.Dy()*3/4; y++ {
				if pixel := pixels.RGBAAt(x, y); pixel.R != uint8(slate>>16) {
					t.Fatalf("%v at %d,%d", pixel, x, y)
				}
			}
		}
		b := newBanner(Warning{Caption: caption, Risk: surface.RiskPointer, Countdown: time.Second}, monitor, true)
		check(b.frame(time.Second/2), b.at)
		check(drawCard(Card{Caption: caption}, monitor))
	})
}

func TestATerminalsCardHoldsItsCursorAtALegibleSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows, scale := rapid.IntRange(1, 400).Draw(t, "cols"), rapid.IntRange(1, 120).Draw(t, "rows"), rapid.IntRange(1, 2).Draw(t, "scale")
		cursor := surface.Span{Col: rapid.IntRange(0, cols-1).Draw(t, "col"), Row: rapid.IntRange(0, rows-1).Draw(t, "row")}
		cells := func(col, row int) image.Point { return image.Pt(8*col, 16*row).Mul(scale) }
		part := NearCursor(cells(cols, rows), float64(scale), surface.Screen{Cols: cols, Rows: rows, Cursor: &cursor})
		cell := image.Rectangle{Min: cells(cursor.Col, cursor.Row), Max: cells(cursor.Col+1, cursor.Row+1)}
		if !cell.In(part) || !part.In(image.Rectangle{Max: cells(cols, rows)}) || part.Dx() > 2*pictureWidth*scale {
			t.Fatalf("%v for the cell %v", part, cell)
		}
	})
}

func TestShowsThroughAgreesWithLookingAtEachPixel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 8)
		rect := rapid.Custom(func(t *rapid.T) image.Rectangle {
			return image.Rect(n.Draw(t, ""), n.Draw(t, ""), n.Draw(t, ""), n.Draw(t, ""))
		})
		target, covers := rect.Draw(t, "target"), rapid.SliceOf(rect).Draw(t, "covers")
		want := false
		for at := range 64 {
			pixel := image.Pt(at%8, at/8)
			shows := pixel.In(target)
			for _, cover := range covers {
				shows = shows && !pixel.In(cover)
			}
			want = want || shows
		}
		if isPartlyVisible(target, covers) != want {
			t.Fatalf("want %v", want)
		}
	})
}
