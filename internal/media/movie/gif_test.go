package movie

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestAGIFPlaysBackExactlyAndOnTime(t *testing.T) {
	paint := func(spot image.Rectangle) *image.RGBA {
		picture := image.NewRGBA(image.Rect(0, 0, 40, 30))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{250, 249, 248, 255}), image.Point{}, draw.Src)
		draw.Draw(picture, spot, image.NewUniform(color.RGBA{1, 2, 203, 255}), image.Point{}, draw.Src)
		return picture
	}
	first, second := paint(image.Rect(0, 0, 3, 3)), paint(image.Rect(5, 20, 40, 21))
	path := filepath.Join(t.TempDir(), "a.gif")
	_, start, _ := For(path, 10)
	writer := start(path)
	for i, picture := range []*image.RGBA{first, first, second} {
		_, _ = writer.Add(picture, time.Duration(i)*100*time.Millisecond)
	}
	if err := writer.Finish(time.Second); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	film, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil || !slices.Equal(film.Delay, []int{20, 80}) {
		t.Fatalf("%+v, %v", film, err)
	}
	canvas := image.NewRGBA(first.Rect)
	for i, want := range []*image.RGBA{first, second} {
		if draw.Draw(canvas, film.Image[i].Rect, film.Image[i], film.Image[i].Rect.Min, draw.Over); !bytes.Equal(canvas.Pix, want.Pix) {
			t.Errorf("frame %d differs", i)
		}
	}
}
