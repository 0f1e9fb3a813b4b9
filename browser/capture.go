package browser

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"net/url"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/surface"
)

const (
	// surroundings is how much of the page is photographed around a node that is outside the viewport.
	surroundings = 400
	// longestSide is the most that a browser draws in one picture.
	longestSide = 8_000
	// A picture of a whole page ends at longestPage CSS pixels, or at mostPagePixels of its own.
	longestPage, mostPagePixels = 32_000, 64_000_000
)

// hintFor frames an image tightly, and a control with its label and neighbours.
func hintFor(node *surface.Node) surface.Framing {
	switch {
	case node.Role == "img":
		return surface.Framing{}
	case node.IsTarget():
		return surface.Framing{Padding: 48, Aspect: 16.0 / 9}
	default:
		return surface.Framing{Padding: 8}
	}
}

// Place implements surface.Placer. The browser draws the picture, so the tab may be covered, unselected or headless.
func (a *adapter) Place(ctx context.Context, observation *surface.Observation, node *surface.Node) (surface.Placement, error) {
	v := viewOf(observation)
	if v.top.Token == "" {
		// The observation was RootOnly, which leaves the document unread.
		return surface.Placement{}, surface.Refusef("visible", "the page's place is not known")
	}
	viewport := v.top.Viewport.Bounds()
	box := viewport
	region := viewport
	placement := surface.Placement{Measured: true, Basis: "the rectangle that the page reports"}
	if node != observation.Tree {
		var err error
		box, err = elementOf(node).shown(ctx)
		if err != nil {
			return placement, err
		}
		placement.Hint = hintFor(node)
	}
	if !box.In(viewport) {
		scroll := v.top.Scroll
		whole := image.Rect(0, 0, scroll.W, scroll.H).Sub(image.Pt(scroll.X, scroll.Y)).Union(viewport)
		region = box.Inset(-surroundings).Intersect(whole)
		region.Max = image.Pt(min(region.Max.X, region.Min.X+longestSide), min(region.Max.Y, region.Min.Y+longestSide))
	}
	box = box.Intersect(region)
	if box.Empty() {
		return placement, surface.Refusef("visible", "%s lies outside the page", elementOf(node))
	}
	placement.Rect = v.screen.place(surface.RectOf(box))
	placement.Region = v.screen.place(surface.RectOf(region))
	inView := camera{view: v, region: surface.RectOf(region.Add(image.Pt(v.top.Scroll.X, v.top.Scroll.Y)))}
	placement.Camera = inView
	if region != viewport {
		placement.Camera = pageCamera{inView}
	}
	if box.Overlaps(viewport) {
		placement.Window, _ = a.windowOf(ctx, v)
	}
	return placement, nil
}

// PlacePage implements surface.PagePlacer.
func (*adapter) PlacePage(_ context.Context, observation *surface.Observation) (surface.Placement, error) {
	v := viewOf(observation)
	scroll := v.top.Scroll
	// Chrome takes the scroll bar away for the picture, and the page grows into its place.
	whole := image.Rect(0, 0, scroll.W, scroll.H).Union(v.top.Viewport.Bounds())
	if v.top.Token == "" || whole.Empty() {
		return surface.Placement{}, surface.Refusef("visible", "the page's size is not known")
	}
	ratio := max(v.top.PixelRatio, 1)
	width := min(whole.Dx(), int(longestSide/ratio))
	region := whole.Intersect(image.Rect(0, 0, width, min(longestPage, int(mostPagePixels/(float64(width)*ratio*ratio)))))
	place := v.screen.place(surface.RectOf(region.Sub(image.Pt(scroll.X, scroll.Y))))
	return surface.Placement{
		Rect: place, Region: place, Camera: pageCamera{camera{view: v, region: surface.RectOf(region)}},
		Measured: true, Basis: "the size that the page reports", Truncated: region != whole,
	}, nil
}

// shown returns the part of the element that its scrollers and frames show, in the top viewport.
func (e *element) shown(ctx context.Context) (image.Rectangle, error) {
	if e.node.Is(surface.StateHidden) {
		return image.Rectangle{}, surface.Refusef("visible", "%s is not shown", e).Suggest("Open the menu, tab or section that holds it.")
	}
	if e.frame.inTop.Turned {
		return image.Rectangle{}, surface.Refusef("visible", "%s is in a frame that is rotated, skewed or mirrored", e).Suggest("Capture the frame instead.")
	}
	if e.frame.isMisdrawn() {
		return image.Rectangle{}, driver.Unsupported("Firefox", "photograph what is in a zoomed frame of another site")
	}
	var box image.Rectangle
	for at := e; at != nil; at = at.frame.holder {
		var rect surface.Rect
		if err := at.ask(ctx, "shownBox", nil, &rect); err != nil {
			return box, err
		}
		if part := at.frame.inTop.rect(rect).Bounds(); at == e {
			box = part
		} else {
			box = box.Intersect(part)
		}
	}
	if box.Empty() {
		return box, surface.Refusef("visible", "%s is scrolled out of view", e).Suggest("`action-tui scroll` brings it into view.")
	}
	return box, nil
}

// isMisdrawn reports a zoomed frame in a process of its own, which Firefox's screenshots draw without its CSS zoom.
func (f *frame) isMisdrawn() bool {
	// Only Firefox reports an Origin.
	for ; f.holder != nil && f.top.Origin != nil; f = f.holder.frame {
		own, err := url.Parse(f.URL)
		outer, outerErr := url.Parse(f.holder.frame.URL)
		if f.PixelRatio != f.top.PixelRatio && err == nil && outerErr == nil && own.Host != "" && own.Hostname() != outer.Hostname() {
			return true
		}
	}
	return false
}

// camera photographs one region of a document.
type camera struct {
	view   *view
	region surface.Rect
}

// pageCamera photographs beyond the viewport, and leaves the document as wide as it was.
type pageCamera struct{ camera }

func (c pageCamera) Photograph(ctx context.Context, window surface.NativeWindow) (surface.Picture, error) {
	picture, err := c.camera.Photograph(ctx, window)
	// The picture is good even if the page has gone since.
	_, _ = c.view.top.call(ctx, "the page", "restoreScrollbars", arguments{})
	return picture, err
}

// Photograph takes a region that is too long for the browser in strips.
func (c camera) Photograph(ctx context.Context, window surface.NativeWindow) (surface.Picture, error) {
	var strips []image.Image
	var size image.Point
	for y := 0; y < c.region.H; y += longestSide {
		strip, err := c.take(ctx, surface.Rect{X: c.region.X, Y: c.region.Y + y, W: c.region.W, H: min(longestSide, c.region.H-y)})
		if err != nil {
			return surface.Picture{}, err
		}
		strips = append(strips, strip)
		size = image.Pt(strip.Bounds().Dx(), size.Y+strip.Bounds().Dy())
	}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	rest := picture.Rect
	for _, strip := range strips {
		draw.Draw(picture, rest, strip, image.Point{}, draw.Src)
		rest.Min.Y += strip.Bounds().Dy()
	}
	return surface.Picture{Image: picture, Rect: window.Rect}, nil
}

func (c camera) take(ctx context.Context, region surface.Rect) (image.Image, error) {
	data, err := c.view.driver.Screenshot(ctx, c.view.tab.ID, region)
	if err != nil {
		return nil, driver.Undelivered(err)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, surface.Errorf(surface.ActionFailed, "the browser's picture cannot be read: %v", err)
	}
	return decoded, nil
}
