package camofox

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"math"
	"net/http"

	"github.com/action-tui/action/browser/internal/page"
	"github.com/action-tui/action/surface"
)

// Screenshot implements driver.Driver. The service photographs the viewport or the whole page, so the region is cut out here.
func (b *browser) Screenshot(ctx context.Context, id string, region surface.Rect) ([]byte, error) {
	return inTurn(ctx, b, id, func(ctx context.Context, t *tab) ([]byte, error) {
		var facts page.Document
		if _, err := t.ask(ctx, "documentFacts", fields{}, &facts); err != nil {
			return nil, err
		}
		query := t.query()
		shown := facts.Viewport.Bounds().Add(image.Pt(facts.Scroll.X, facts.Scroll.Y))
		if !region.Bounds().In(shown) {
			query.Set("fullPage", "true")
			shown = image.Rect(0, 0, facts.Scroll.W, facts.Scroll.H)
		}
		data, err := t.send(ctx, http.MethodGet, "/tabs/"+t.remote+"/screenshot", query, nil)
		if err != nil {
			return nil, err
		}
		whole, err := png.Decode(bytes.NewReader(data))
		if err != nil || shown.Empty() {
			return nil, surface.Errorf(surface.ActionFailed, "Camofox's picture cannot be read")
		}
		// Measure the scale, since Camofox's pages report a made-up pixel ratio. Rounding keeps a scroll bar from changing it.
		scale := max(math.Round(4*float64(whole.Bounds().Dx())/float64(shown.Dx()))/4, 0.25)
		scaled := func(p image.Point) image.Point { return image.Pt(int(float64(p.X)*scale), int(float64(p.Y)*scale)) }
		part := image.NewRGBA(image.Rectangle{Max: scaled(region.Bounds().Size())})
		draw.Draw(part, part.Rect, whole, scaled(region.Bounds().Min.Sub(shown.Min)), draw.Src)
		var encoded bytes.Buffer
		err = png.Encode(&encoded, part)
		return encoded.Bytes(), err
	})
}
