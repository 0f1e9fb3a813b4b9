package atspi

import (
	"slices"
	"testing"

	"github.com/godbus/dbus/v5"
	"pgregory.net/rapid"

	"github.com/action-tui/action/internal/desktop/display"
	"github.com/action-tui/action/surface"
)

func TestOnlyUnixAddressesAreFollowed(t *testing.T) {
	for address, want := range map[string]string{
		"unix:path=/run/a%20b,guid=1":         "/run/a b",
		"unix:guid=1,abstract=/tmp/dbus-x":    "@/tmp/dbus-x",
		"tcp:host=127.0.0.1;unix:path=/run/b": "/run/b",
		"tcp:host=127.0.0.1,port=1":           "",
		"unixexec:path=/bin/true":             "",
		"":                                    "",
	} {
		if got, err := socketPath(address); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v", address, got, err)
		}
	}
}

func TestEveryRoleIsPublished(t *testing.T) {
	for number := range role(200) {
		if !number.aria().IsKnown() {
			t.Errorf("role %d maps to %q", number, number.aria())
		}
	}
}

func TestWindowsFindTheirFramesInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale := rapid.IntRange(1, 2).Draw(t, "scale")
		places := rapid.SliceOfNDistinct(rapid.IntRange(0, 20), 1, 6, rapid.ID).Draw(t, "places")
		var windows []display.Window
		var frames []frame
		for _, place := range places {
			title := rapid.SampledFrom([]string{"", "Terminal", "Terminal 2", "Notes"}).Draw(t, "title")
			windows = append(windows, display.Window{
				ID: display.WindowID(place), Title: title, Rect: surface.Rect{X: place * 100 * scale, Y: 20 * scale, W: 400 * scale, H: 300 * scale},
			})
			// The toolkit counts the title bar in.
			frames = append(frames, frame{role: roleFrame, name: title, extents: surface.Rect{X: place * 100, W: 400, H: 320}})
		}
		frames = rapid.Permutation(frames).Draw(t, "frames")
		for w, f := range pair(windows, frames) {
			if f < 0 || frames[f].extents.X != int(windows[w].ID)*100 {
				t.Fatalf("window %+v got frame %d of %+v", windows[w], f, frames)
			}
		}
	})
}

func TestCachedChildrenAreOnlyEverTheParentsOwn(t *testing.T) {
	object := func(n int) []any { return []any{":1.1", dbus.ObjectPath("/" + string(rune('a'+n)))} }
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.IntRange(-1, 4)
		var items [][]any
		claims := map[ref][]any{}
		for n := range rapid.IntRange(0, 8).Draw(t, "items") {
			parent, index := object(small.Draw(t, "parent")), int32(small.Draw(t, "index"))
			item := []any{object(n), object(0), parent, index, int32(small.Draw(t, "children")), []string{}, "", uint32(0), "", []uint32{0, 0}}
			items, claims[refOf(object(n))] = append(items, item[:rapid.SampledFrom([]int{10, 10, 10, 9, 0}).Draw(t, "fields")]), []any{refOf(parent), index}
		}
		for parent, entry := range parseCache(reply{items}) {
			for index, child := range entry.children {
				if !child.isNull() && !slices.Equal(claims[child], []any{parent, int32(index)}) {
					t.Fatalf("%v is child %d of %v, but claims %v", child, index, parent, claims[child])
				}
			}
		}
	})
}
