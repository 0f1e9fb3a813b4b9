package firefox

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"strconv"

	"github.com/action-tui/action/surface"
)

// Screenshot implements driver.Driver.
func (b *browser) Screenshot(ctx context.Context, id string, region surface.Rect) ([]byte, error) {
	t, err := b.known(id)
	if err != nil {
		return nil, err
	}
	ratio, err := b.evaluate(ctx, t, t.context, invocation{function: "() => devicePixelRatio"})
	if err != nil {
		return nil, err
	}
	var result struct{ Data []byte }
	err = b.ask(ctx, t, "browsingContext.captureScreenshot", params{
		"context": t.context, "origin": "document", "clip": params{"type": "box", "x": region.X, "y": region.Y, "width": region.W, "height": region.H},
	}, &result)
	if err != nil {
		return nil, err
	}
	scale, _ := strconv.ParseFloat(string(ratio.Value), 64)
	return padded(result.Data, image.Rect(0, 0, int(float64(region.W)*scale), int(float64(region.H)*scale))), nil
}

// padded gives a picture back the strips that Firefox leaves out, where the scroll bars are.
func padded(data []byte, whole image.Rectangle) []byte {
	drawn, err := png.Decode(bytes.NewReader(data))
	if err != nil || whole.In(drawn.Bounds()) {
		return data
	}
	picture := image.NewRGBA(whole.Union(drawn.Bounds()))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, drawn.Bounds(), drawn, image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, picture)
	return out.Bytes()
}
