package surface

import (
	"testing"

	"pgregory.net/rapid"
)

func TestParseLocation(t *testing.T) {
	for text, want := range map[string]Location{
		"a.go": {"a.go", 0, 0}, "a.go:41": {"a.go", 41, 0}, "a.go:41:7:": {"a.go", 41, 7}, "a:1:2:3": {"a:1", 2, 3},
		"odd:": {"odd:", 0, 0}, ":41": {":41", 0, 0}, "a.go:-1": {"a.go:-1", 0, 0}, "": {}, "a:99999999999": {"a:99999999999", 0, 0},
	} {
		if got := ParseLocation(text); got != want {
			t.Errorf("%q gave %#v, want %#v", text, got, want)
		}
	}
}

func TestALocationReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := Location{Path: rapid.StringMatching(`[a-z/ :.0-9é]{0,9}[a-z]`).Draw(t, "path"), Line: rapid.IntRange(1, 1e6).Draw(t, "line")}
		l.Column = rapid.IntRange(0, 999).Draw(t, "column")
		if got := ParseLocation(l.String()); got != l {
			t.Fatalf("%q gave %#v", l, got)
		}
	})
}
