package xconn

import (
	"image"
	"slices"
	"testing"
)

func TestOtherPixelLayouts(t *testing.T) {
	for name, c := range map[string]struct {
		layout PixelFormat
		data   []byte
	}{
		"16 bits, padded": {PixelFormat{size: 2, masks: [3]uint32{0xf800, 0x7e0, 0x1f}}, []byte{0, 0xf8, 9, 9, 0x1f, 0, 9, 9}},
		"30 bits":         {PixelFormat{size: 4, masks: [3]uint32{0x3ff00000, 0xffc00, 0x3ff}}, []byte{0, 0, 0xf0, 0x3f, 0xff, 3, 0, 0}},
		"big-endian":      {PixelFormat{size: 4, bigEndian: true, masks: [3]uint32{0xff0000, 0xff00, 0xff}}, []byte{0, 0xff, 0, 0, 0, 0, 0, 0xff}},
	} {
		if got := c.layout.Decode(c.data, image.Pt(1, 2)).Pix; !slices.Equal(got, []byte{255, 0, 0, 255, 0, 0, 255, 255}) {
			t.Errorf("%s: red over blue came out as %v", name, got)
		}
	}
}
