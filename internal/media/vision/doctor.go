package vision

import (
	"context"
	"image"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/action-tui/action/surface"
)

// Diagnose has tesseract read a word that is drawn for it.
func (t Tesseract) Diagnose(ctx context.Context) surface.Finding {
	const word = "select"
	picture := surface.Picture{Image: image.NewRGBA(image.Rect(0, 0, 100, 30)), Rect: surface.Rect{W: 100, H: 30}}
	draw.Draw(picture.Image, picture.Image.Rect, image.White, image.Point{}, draw.Src)
	(&font.Drawer{Dst: picture.Image, Src: image.Black, Face: basicfont.Face7x13, Dot: fixed.P(20, 20)}).DrawString(word)
	lines, err := t.ReadText(ctx, picture, picture.Rect)
	switch {
	case err != nil:
		finding := surface.FindingOf("OCR", err)
		if surface.CodeOf(err) == surface.PlatformNotSupported {
			finding.Health = surface.Absent
		}
		return finding
	case len(lines) != 1 || !strings.EqualFold(lines[0].Text, word):
		return surface.Finding{Name: "OCR", Health: surface.Broken, Detail: "tesseract misread a sample", Fix: "Check that its English data is installed."}
	default:
		return surface.Finding{Name: "OCR", Health: surface.Healthy, Detail: "tesseract read a sample"}
	}
}
