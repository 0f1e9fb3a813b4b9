package engine

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/action-tui/action/surface"
)

// photo is a node's place, with a picture of its window. More pictures can be
// taken without reading the surface again.
type photo struct {
	camera    surface.Camera
	placement surface.Placement
	// picture has the window where it was at first, and moved is how far it has gone since.
	picture surface.Picture
	moved   image.Point
}

func (e *Engine) photograph(ctx context.Context, view *View, node *surface.Node) (*photo, error) {
	placement, err := view.Place(ctx, node)
	s := &photo{camera: cmp.Or(placement.Camera, e.camera), placement: placement}
	if s.camera == nil {
		return nil, surface.Errorf(surface.PlatformNotSupported, "there is no way to take pictures here")
	}
	if err != nil {
		return nil, err
	}
	if placement.Camera != nil {
		s.placement.Window.Rect = placement.Region
	}
	s.picture, err = s.again(ctx)
	if err != nil {
		return nil, err
	}
	if window := s.placement.Window; s.placement.Refine != nil {
		s.placement, err = s.placement.Refine(s.picture)
		if err != nil {
			return nil, err
		}
		s.placement.Window = window
	}
	target := s.placement.Rect.Bounds().Intersect(s.picture.Rect.Bounds())
	s.placement.Rect = surface.RectOf(target)
	if target.Empty() {
		return nil, surface.Refusef("visible", "%s lies outside its window", describe(node))
	}
	return s, nil
}

// HasFullPage reports whether CaptureRequest.FullPage applies.
func (v *View) HasFullPage() bool {
	_, is := v.adapter.(surface.PagePlacer)
	return is
}

func photographPage(ctx context.Context, view *View) (*photo, error) {
	placer, ok := view.adapter.(surface.PagePlacer)
	if !ok {
		return nil, surface.Errorf(surface.ActionNotSupported, "%s is not a web page", view.Surface.ID).Suggest("Leave out --full-page.")
	}
	placement, err := placer.PlacePage(ctx, view.Observation)
	if err != nil {
		return nil, err
	}
	placement.Window.Rect = placement.Region
	s := &photo{camera: placement.Camera, placement: placement}
	s.picture, err = s.again(ctx)
	return s, err
}

func (s *photo) again(ctx context.Context) (surface.Picture, error) {
	window := s.placement.Window
	picture, err := s.camera.Photograph(ctx, window)
	if err != nil {
		return picture, err
	}
	if picture.Rect.Bounds().Size() != window.Rect.Bounds().Size() {
		return picture, surface.Refusef(surface.StableCheck, "the window changed size").Suggest("Try again once it has settled.")
	}
	// The window may have moved since it was placed, which changes nothing within it.
	s.moved = picture.Rect.Bounds().Min.Sub(window.Rect.Bounds().Min)
	picture.Rect = window.Rect
	return picture, nil
}

// pixelsOf turns screen coordinates into those of the pictures.
func (s *photo) pixelsOf(rect surface.Rect) image.Rectangle {
	r := rect.Bounds().Sub(s.picture.Rect.Bounds().Min)
	scale := s.picture.Scale()
	scaled := func(n int) int { return int(math.Round(float64(n) * scale)) }
	return image.Rect(scaled(r.Min.X), scaled(r.Min.Y), scaled(r.Max.X), scaled(r.Max.Y))
}
