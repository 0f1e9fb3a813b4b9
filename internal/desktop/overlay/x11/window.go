package x11

import (
	"cmp"
	"image"
	"slices"

	"github.com/jezek/xgb/shape"
	"github.com/jezek/xgb/xproto"

	"github.com/action-tui/action/internal/desktop/overlay"
)

const (
	// requestRoom is what fits in a request, in bytes, without the BIG-REQUESTS extension.
	requestRoom = 250_000
	// solid is the least alpha that is shown, since Shape knows only in and out.
	solid = 0x80
)

type window struct {
	id     xproto.Window
	mapped bool
}

func (s *screen) create() (xproto.Window, error) {
	id, err := xproto.NewWindowId(s.Server)
	if err != nil {
		return 0, err
	}
	xproto.CreateWindow(s.Server, s.Screen.RootDepth, id, s.Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, s.Screen.RootVisual,
		xproto.CwOverrideRedirect, []uint32{1})
	xproto.ChangeProperty(s.Server, xproto.PropModeReplace, id, xproto.AtomWmClass, xproto.AtomString, 8, uint32(len(class)), []byte(class))
	// With no input region, the pointer never finds the window.
	return id, shape.RectanglesChecked(s.Server, shape.SoSet, shape.SkInput, xproto.ClipOrderingUnsorted, id, 0, 0, nil).Check()
}

// Show makes the image the window's background, which the server repaints by itself.
func (s *screen) Show(layer overlay.Layer, pixels *image.RGBA, at image.Rectangle) (err error) {
	w := &s.windows[layer]
	if w.id == 0 {
		w.id, err = s.create()
		if err != nil {
			return err
		}
	}
	pixmap, err := s.upload(pixels)
	if err != nil {
		return err
	}
	xproto.ChangeWindowAttributes(s.Server, w.id, xproto.CwBackPixmap, []uint32{uint32(pixmap)})
	xproto.FreePixmap(s.Server, pixmap)
	operation := shape.Op(shape.SoSet)
	// Even an image with nothing in it needs one request.
	for part := range slices.Chunk(append(solidParts(pixels), xproto.Rectangle{}), requestRoom/8) {
		shape.Rectangles(s.Server, operation, shape.SkBounding, xproto.ClipOrderingUnsorted, w.id, 0, 0, part)
		operation = shape.SoUnion
	}
	const place = xproto.ConfigWindowX | xproto.ConfigWindowY | xproto.ConfigWindowWidth | xproto.ConfigWindowHeight | xproto.ConfigWindowStackMode
	xproto.ConfigureWindow(s.Server, w.id, place, []uint32{uint32(at.Min.X), uint32(at.Min.Y), uint32(at.Dx()), uint32(at.Dy()), xproto.StackModeAbove})
	xproto.MapWindow(s.Server, w.id)
	xproto.ClearArea(s.Server, false, w.id, 0, 0, 0, 0)
	w.mapped = true
	return nil
}

func (s *screen) Hide(layer overlay.Layer) error {
	if w := &s.windows[layer]; w.mapped {
		xproto.UnmapWindow(s.Server, w.id)
		w.mapped = false
	}
	return nil
}

func (s *screen) upload(pixels *image.RGBA) (xproto.Pixmap, error) {
	pixmap, pixmapErr := xproto.NewPixmapId(s.Server)
	gc, gcErr := xproto.NewGcontextId(s.Server)
	if err := cmp.Or(pixmapErr, gcErr); err != nil {
		return 0, err
	}
	width := pixels.Rect.Dx()
	height := pixels.Rect.Dy()
	target := xproto.Drawable(pixmap)
	xproto.CreatePixmap(s.Server, s.Screen.RootDepth, pixmap, xproto.Drawable(s.Root), uint16(width), uint16(height))
	xproto.CreateGC(s.Server, gc, target, 0, nil)
	band := max(requestRoom/s.format.Stride(width), 1)
	for top := 0; top < height; top += band {
		rows := min(band, height-top)
		xproto.PutImage(s.Server, xproto.ImageFormatZPixmap, target, gc, uint16(width), uint16(rows), 0, int16(top), 0, s.Screen.RootDepth,
			s.format.Encode(pixels, top, rows, solid))
	}
	xproto.FreeGC(s.Server, gc)
	return pixmap, nil
}

// solidParts covers the pixels that show. Rows that are alike share their rectangles.
func solidParts(pixels *image.RGBA) []xproto.Rectangle {
	var parts, last []xproto.Rectangle
	for y := range pixels.Rect.Dy() {
		var runs []xproto.Rectangle
		row := pixels.Pix[y*pixels.Stride:]
		for x := range pixels.Rect.Dx() {
			if row[4*x+3] < solid {
				continue
			}
			if x == 0 || row[4*x-1] < solid {
				runs = append(runs, xproto.Rectangle{X: int16(x), Y: int16(y), Height: 1})
			}
			runs[len(runs)-1].Width++
		}
		if slices.EqualFunc(runs, last, func(a, b xproto.Rectangle) bool { return a.X == b.X && a.Width == b.Width }) {
			for i := range last {
				last[i].Height++
			}
			continue
		}
		parts = append(parts, last...)
		last = runs
	}
	return append(parts, last...)
}
