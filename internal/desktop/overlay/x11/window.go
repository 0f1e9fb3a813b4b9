package x11

import (
	"cmp"
	"image"
	"math/bits"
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
	id, err := xproto.NewWindowId(s.conn)
	if err != nil {
		return 0, err
	}
	xproto.CreateWindow(s.conn, s.root.RootDepth, id, s.root.Root, 0, 0, 1, 1, 0, xproto.WindowClassInputOutput, s.root.RootVisual,
		xproto.CwOverrideRedirect, []uint32{1})
	xproto.ChangeProperty(s.conn, xproto.PropModeReplace, id, xproto.AtomWmClass, xproto.AtomString, 8, uint32(len(class)), []byte(class))
	// With no input region, the pointer never finds the window.
	return id, shape.RectanglesChecked(s.conn, shape.SoSet, shape.SkInput, xproto.ClipOrderingUnsorted, id, 0, 0, nil).Check()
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
	xproto.ChangeWindowAttributes(s.conn, w.id, xproto.CwBackPixmap, []uint32{uint32(pixmap)})
	xproto.FreePixmap(s.conn, pixmap)
	operation := shape.Op(shape.SoSet)
	// Even an image with nothing in it needs one request.
	for part := range slices.Chunk(append(solidParts(pixels), xproto.Rectangle{}), requestRoom/8) {
		shape.Rectangles(s.conn, operation, shape.SkBounding, xproto.ClipOrderingUnsorted, w.id, 0, 0, part)
		operation = shape.SoUnion
	}
	const place = xproto.ConfigWindowX | xproto.ConfigWindowY | xproto.ConfigWindowWidth | xproto.ConfigWindowHeight | xproto.ConfigWindowStackMode
	xproto.ConfigureWindow(s.conn, w.id, place, []uint32{uint32(at.Min.X), uint32(at.Min.Y), uint32(at.Dx()), uint32(at.Dy()), xproto.StackModeAbove})
	xproto.MapWindow(s.conn, w.id)
	xproto.ClearArea(s.conn, false, w.id, 0, 0, 0, 0)
	w.mapped = true
	return nil
}

func (s *screen) Hide(layer overlay.Layer) error {
	if w := &s.windows[layer]; w.mapped {
		xproto.UnmapWindow(s.conn, w.id)
		w.mapped = false
	}
	return nil
}

func (s *screen) upload(pixels *image.RGBA) (xproto.Pixmap, error) {
	pixmap, pixmapErr := xproto.NewPixmapId(s.conn)
	gc, gcErr := xproto.NewGcontextId(s.conn)
	if err := cmp.Or(pixmapErr, gcErr); err != nil {
		return 0, err
	}
	width := pixels.Rect.Dx()
	height := pixels.Rect.Dy()
	target := xproto.Drawable(pixmap)
	xproto.CreatePixmap(s.conn, s.root.RootDepth, pixmap, xproto.Drawable(s.root.Root), uint16(width), uint16(height))
	xproto.CreateGC(s.conn, gc, target, 0, nil)
	for top, band := 0, max(requestRoom/s.format.stride(width), 1); top < height; top += band {
		rows := min(band, height-top)
		xproto.PutImage(s.conn, xproto.ImageFormatZPixmap, target, gc, uint16(width), uint16(rows), 0, int16(top), 0, s.root.RootDepth,
			s.format.encode(pixels, top, rows))
	}
	xproto.FreeGC(s.conn, gc)
	return pixmap, nil
}

// solidParts covers the pixels that show. Rows that are alike share their rectangles.
func solidParts(pixels *image.RGBA) []xproto.Rectangle {
	var parts, last []xproto.Rectangle
	for y := range pixels.Rect.Dy() {
		var runs []xproto.Rectangle
		for x, row := 0, pixels.Pix[y*pixels.Stride:]; x < pixels.Rect.Dx(); x++ {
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

// pixelFormat is how the server packs a pixel, and pads a row, in bytes.
type pixelFormat struct {
	size, pad int
	bigEndian bool
	masks     [3]uint32
}

func formatOf(setup *xproto.SetupInfo, root *xproto.ScreenInfo) (pixelFormat, bool) {
	format := pixelFormat{bigEndian: setup.ImageByteOrder == xproto.ImageOrderMSBFirst}
	for _, f := range setup.PixmapFormats {
		if f.Depth == root.RootDepth {
			format.size = int(f.BitsPerPixel) / 8
			format.pad = int(f.ScanlinePad) / 8
		}
	}
	for _, depth := range root.AllowedDepths {
		if at := slices.IndexFunc(depth.Visuals, func(v xproto.VisualInfo) bool { return v.VisualId == root.RootVisual }); at >= 0 {
			format.masks = [3]uint32{depth.Visuals[at].RedMask, depth.Visuals[at].GreenMask, depth.Visuals[at].BlueMask}
		}
	}
	return format, format.size >= 2 && !slices.Contains(format.masks[:], 0)
}

func (f pixelFormat) stride(width int) int { return (width*f.size + f.pad - 1) / f.pad * f.pad }

// encode packs some rows, with each pixel that shows at its full strength.
func (f pixelFormat) encode(pixels *image.RGBA, top, rows int) []byte {
	width := pixels.Rect.Dx()
	data := make([]byte, rows*f.stride(width))
	for y := range rows {
		from := pixels.Pix[(top+y)*pixels.Stride:]
		to := data[y*f.stride(width):]
		for x := range width {
			alpha := uint32(from[4*x+3])
			if alpha < solid {
				continue
			}
			var word uint32
			for i, mask := range f.masks {
				shift := bits.TrailingZeros32(mask)
				word |= min(uint32(from[4*x+i]), alpha) * (mask >> shift) / alpha << shift
			}
			packed := to[x*f.size:][:f.size]
			for i := range packed {
				packed[i] = byte(word >> (8 * i))
			}
			if f.bigEndian {
				slices.Reverse(packed)
			}
		}
	}
	return data
}
