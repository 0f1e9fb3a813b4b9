package xconn

import (
	"image"
	"math/bits"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// PixelFormat is how the server packs an image.
type PixelFormat struct {
	// size is the bytes in a pixel. A row is padded to a multiple of pad bytes.
	size, pad int
	bigEndian bool
	// masks are the bits of red, green and blue.
	masks [3]uint32
}

// PixelFormat returns the format of a visual at a depth. It is false for one that has a palette of colours.
func (c *Conn) PixelFormat(visual xproto.Visualid, depth byte) (PixelFormat, bool) {
	setup := xproto.Setup(c.Server)
	format := PixelFormat{bigEndian: setup.ImageByteOrder == xproto.ImageOrderMSBFirst}
	for _, f := range setup.PixmapFormats {
		if f.Depth == depth {
			format.size = int(f.BitsPerPixel) / 8
			format.pad = int(f.ScanlinePad) / 8
		}
	}
	for _, screen := range setup.Roots {
		for _, allowed := range screen.AllowedDepths {
			for _, v := range allowed.Visuals {
				if v.VisualId == visual {
					format.masks = [3]uint32{v.RedMask, v.GreenMask, v.BlueMask}
				}
			}
		}
	}
	return format, format.size >= 2 && !slices.Contains(format.masks[:], 0)
}

// Stride returns the bytes in a row.
func (f PixelFormat) Stride(width int) int { return (width*f.size + f.pad - 1) / f.pad * f.pad }

// Decode unpacks an image, and may reuse data. It drops any alpha, so a translucent window comes out as it would look over black.
func (f PixelFormat) Decode(data []byte, size image.Point) *image.RGBA {
	picture := &image.RGBA{Pix: data, Stride: len(data) / size.Y, Rect: image.Rectangle{Max: size}}
	if f.size == 4 && !f.bigEndian && f.masks == [3]uint32{0xff0000, 0xff00, 0xff} {
		for i := 0; i+3 < len(data); i += 4 {
			data[i], data[i+2] = data[i+2], data[i]
			data[i+3] = 0xff
		}
		return picture
	}
	stride := picture.Stride
	picture = image.NewRGBA(picture.Rect)
	for y := range size.Y {
		for x := range size.X {
			var word [4]byte
			copy(word[:], data[y*stride+x*f.size:][:f.size])
			if f.bigEndian {
				slices.Reverse(word[:f.size])
			}
			pixel := picture.Pix[picture.PixOffset(x, y):]
			for i, mask := range f.masks {
				shift := bits.TrailingZeros32(mask)
				pixel[i] = byte((xgb.Get32(word[:]) & mask >> shift) * 0xff / (mask >> shift))
			}
			pixel[3] = 0xff
		}
	}
	return picture
}

// Encode packs some rows of an image. A pixel with at least minAlpha becomes opaque, and any other black.
func (f PixelFormat) Encode(pixels *image.RGBA, top, rows int, minAlpha uint32) []byte {
	width := pixels.Rect.Dx()
	data := make([]byte, rows*f.Stride(width))
	for y := range rows {
		from := pixels.Pix[(top+y)*pixels.Stride:]
		to := data[y*f.Stride(width):]
		for x := range width {
			alpha := uint32(from[4*x+3])
			if alpha < minAlpha {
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
