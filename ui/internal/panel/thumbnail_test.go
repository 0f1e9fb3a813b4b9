package panel

import (
	"image"
	"image/draw"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

func TestAThumbnailIsLeftOutWhereItWouldBeABlankBox(t *testing.T) {
	whole := surface.Rect{W: 1280, H: 800}
	page := image.NewRGBA(whole.Bounds())
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	for y := 0; y < whole.H; y += 16 {
		draw.Draw(page, image.Rect(20, y, 1200, y+2), image.Black, image.Point{}, draw.Src)
	}
	taken := &engine.Capture{Image: page, Rect: whole, TargetRect: whole}
	if isWorthShowing(taken) {
		t.Error("a page of text is shown")
	}
	draw.Draw(page, image.Rect(0, 0, 600, 400), image.Black, image.Point{}, draw.Src)
	if !isWorthShowing(taken) {
		t.Error("a page with a large shape is not shown")
	}
}
