package mirror

import (
	"testing"
	"unicode/utf8"
)

func FuzzMirror(f *testing.F) {
	f.Add("\x1b]133;C\a0123456789世界\r\n\x1b[2;3r\x1b[?1049h\x1b[3b\x1b[2L\x1b[4he\u0301\x1b[?1049l\x1b]133;D;1\a", uint8(7), uint8(3))
	f.Add("\x1b]8;;http://a\x1b\\x\x1b[38:2::1:2:3m\x1b(0q\x1b[>1u\x1b[9@\x1b[9P\x1bM\t", uint8(0), uint8(0))
	f.Fuzz(func(t *testing.T, stream string, cols, rows uint8) {
		m := shown(10, 4, stream)
		for range 2 {
			p := m.Picture()
			if p.Col < 0 || p.Col > p.Cols || p.Row < 0 || p.Row >= p.Rows || !utf8.ValidString(m.all()) {
				t.Fatalf("shows %+v, %q", p, m.all())
			}
			m.LastOutput()
			m.Resize(int(cols%40), int(rows%10))
		}
	})
}
