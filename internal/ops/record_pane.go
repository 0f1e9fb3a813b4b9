package ops

import (
	"bytes"
	"context"
	"image"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// paneFilm keeps out of a terminal's recording whatever else its window comes to show, such as another tab.
type paneFilm struct {
	engine *engine.Engine
	whole  engine.CaptureRequest
	next   engine.NextFrame
	// place is where the whole terminal lies, counted from the corner of the pictures.
	place image.Rectangle
	last  *engine.Capture
	away  bool
	// withheld counts the pictures for which the last good one stood in.
	withheld *int
}

// guardPane returns next itself for a surface that is no terminal.
func guardPane(ctx context.Context, e *engine.Engine, scope engine.Scope, first *engine.Capture, next engine.NextFrame, withheld *int) (engine.NextFrame, error) {
	view, err := e.Observe(ctx, first.Surface, surface.ObserveOptions{RootOnly: true})
	if err != nil || view.Surface.Kind != surface.KindTerminal && view.Surface.Kind != surface.KindAgent {
		return next, err
	}
	scope.Surface = first.Surface
	film := &paneFilm{engine: e, whole: engine.CaptureRequest{Scope: scope}, next: next, last: first, withheld: withheld}
	film.place, err = film.locate(ctx, first)
	return film.nextFrame, err
}

func (f *paneFilm) locate(ctx context.Context, picture *engine.Capture) (image.Rectangle, error) {
	whole, err := f.engine.Capture(ctx, f.whole)
	if err != nil {
		return image.Rectangle{}, err
	}
	return whole.TargetRect.Bounds().Sub(picture.Rect.Bounds().Min), nil
}

// nextFrame gives a new picture only if the terminal was in its place both before and after it was taken.
func (f *paneFilm) nextFrame(ctx context.Context) (*engine.Capture, error) {
	picture, err := f.next(ctx)
	if err != nil {
		return nil, err
	}
	if bytes.Equal(picture.Image.(*image.RGBA).Pix, f.last.Image.(*image.RGBA).Pix) {
		return picture, nil
	}
	place, err := f.locate(ctx, picture)
	if surface.CodeOf(err) == surface.SurfaceNotFound {
		return nil, err
	}
	wasAway := f.away
	f.away = err != nil || place != f.place
	if wasAway || f.away {
		*f.withheld++
		return f.last, nil
	}
	f.last = picture
	return picture, nil
}
