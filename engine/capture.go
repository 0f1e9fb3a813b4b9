package engine

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/draw"
	"math"
	"time"

	"github.com/action-tui/action/surface"
)

const (
	mostPadding  = 10_000
	widestAspect = 20
	// mostPixels is 256 MiB of image.
	mostPixels = 64 << 20
	// A window that is being resized gets a few more chances, this far apart.
	captureTries = 5
	capturePause = 100 * time.Millisecond
)

// CaptureRequest names what to photograph.
type CaptureRequest struct {
	Scope Scope
	// Target is in the target language. With neither it nor a Pin, the whole surface is taken.
	Target  string
	Pin     *Pin
	Framing surface.Framing
	// Hinted takes whatever Framing leaves at zero from the adapter's hint.
	Hinted bool
}

// Capture is a picture of a target.
type Capture struct {
	// Image starts at (0, 0). It is transparent where an aspect ratio reaches past the window.
	Image   image.Image `json:"-"`
	Surface string      `json:"surface"`
	// Rect is what the image shows and TargetRect the target within it, both in screen coordinates.
	Rect       surface.Rect `json:"rect"`
	TargetRect surface.Rect `json:"target_rect"`
	// Scale is the image's pixels to a screen coordinate.
	Scale float64 `json:"scale"`
	// Measured is false for an estimate. Basis says what either rests on.
	Measured bool   `json:"measured"`
	Basis    string `json:"basis"`
}

// Capture photographs a target, covered or not, and raises nothing.
func (e *Engine) Capture(ctx context.Context, request CaptureRequest) (*Capture, error) {
	if err := checkFraming(request.Framing); err != nil {
		return nil, err
	}
	if e.camera == nil {
		return nil, surface.Errorf(surface.PlatformNotSupported, "there is no way to take pictures here")
	}
	l, err := e.newLocator(request.Scope, request.Target, request.Pin)
	if err != nil {
		return nil, err
	}
	for try := 1; ; try++ {
		capture, err := e.captureOnce(ctx, l, request)
		if err == nil {
			return capture, nil
		}
		failure, ok := errors.AsType[*surface.Error](err)
		if !ok || failure.Details["check"] != "stable" || try == captureTries {
			return nil, surface.AsError(err)
		}
		select {
		case <-time.After(capturePause):
		case <-ctx.Done():
			return nil, failure
		}
	}
}

func checkFraming(f surface.Framing) error {
	if f.Padding < 0 || f.Padding > mostPadding {
		return surface.Errorf(surface.InvalidArgs, "the padding must be from 0 to %d", mostPadding)
	}
	if inRange := f.Aspect >= 1.0/widestAspect && f.Aspect <= widestAspect; f.Aspect != 0 && !inRange {
		return surface.Errorf(surface.InvalidArgs, "the aspect ratio must be from 1:%[1]d to %[1]d:1", widestAspect)
	}
	return nil
}

func (e *Engine) captureOnce(ctx context.Context, l *locator, request CaptureRequest) (*Capture, error) {
	view, at, err := l.once(ctx, surface.ObserveOptions{})
	if err != nil {
		return nil, err
	}
	placer, ok := view.adapter.(surface.Placer)
	if !ok {
		return nil, surface.Errorf(surface.ActionNotSupported, "%s has no known place on the screen", view.Surface.ID).
			Suggest("`action-tui read -s %s` gives its text.", view.Surface.ID)
	}
	node := view.entries[at].node
	placement, err := placer.Place(ctx, view.Observation, node)
	if err != nil {
		return nil, err
	}
	picture, err := e.camera.Photograph(ctx, placement.Window)
	if err != nil {
		return nil, err
	}
	window := placement.Window.Rect.Bounds()
	if picture.Rect.Bounds().Size() != window.Size() {
		return nil, surface.Refusef("stable", "the window keeps changing size").Suggest("Try again once it has settled.")
	}
	// The window may have moved since it was placed, which changes nothing within it.
	moved := picture.Rect.Bounds().Min.Sub(window.Min)
	picture.Rect = placement.Window.Rect
	framing := request.Framing
	if request.Hinted {
		framing = surface.Framing{Padding: cmp.Or(framing.Padding, placement.Hint.Padding), Aspect: cmp.Or(framing.Aspect, placement.Hint.Aspect)}
	}
	if placement.Refine != nil {
		if placement, err = placement.Refine(picture); err != nil {
			return nil, err
		}
	}
	target := placement.Rect.Bounds().Intersect(window)
	if target.Empty() {
		return nil, surface.Refusef("visible", "%s lies outside its window", describe(node))
	}
	shown := frame(target, window, framing)
	cropped, err := crop(picture, shown)
	if err != nil {
		return nil, err
	}
	return &Capture{
		Image: cropped, Surface: view.Surface.ID, Scale: picture.Scale(), Measured: placement.Measured, Basis: placement.Basis,
		Rect: surface.RectOf(shown.Add(moved)), TargetRect: surface.RectOf(target.Add(moved)),
	}, nil
}

// frame pads the target as far as the window goes, then grows it to the aspect ratio.
func frame(target, window image.Rectangle, framing surface.Framing) image.Rectangle {
	r := target.Inset(-framing.Padding).Intersect(window)
	if framing.Aspect == 0 {
		return r
	}
	if width := int(math.Round(float64(r.Dy()) * framing.Aspect)); width >= r.Dx() {
		r.Min.X, r.Max.X = stretch(r.Min.X, r.Max.X, width, window.Min.X, window.Max.X)
	} else {
		height := max(r.Dy(), int(math.Round(float64(r.Dx())/framing.Aspect)))
		r.Min.Y, r.Max.Y = stretch(r.Min.Y, r.Max.Y, height, window.Min.Y, window.Max.Y)
	}
	return r
}

// stretch grows a span about its middle and slides it between the limits. One too long for them is centred on them.
func stretch(from, to, length, low, high int) (int, int) {
	start := min(max(from-(length-(to-from))/2, low), high-length)
	if length > high-low {
		start = low - (length-(high-low))/2
	}
	return start, start + length
}

func crop(picture surface.Picture, r image.Rectangle) (*image.RGBA, error) {
	scale := picture.Scale()
	pixels := func(p image.Point) image.Point {
		return image.Pt(int(math.Round(float64(p.X)*scale)), int(math.Round(float64(p.Y)*scale)))
	}
	size := pixels(r.Size())
	if size.X*size.Y > mostPixels {
		return nil, surface.Errorf(surface.InvalidArgs, "the picture would be %d by %d pixels", size.X, size.Y).
			Suggest("Ask for an aspect ratio nearer the target's own.")
	}
	cropped := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(cropped, cropped.Rect, picture.Image, pixels(r.Min.Sub(picture.Rect.Bounds().Min)), draw.Src)
	return cropped, nil
}
