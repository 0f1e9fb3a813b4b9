package ax_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestCaptureOfACoveredWindowAndItsTargets(t *testing.T) {
	r := newRig(t).fixture("gtk3")
	typist, cli, file := r.UserIsTyping(), testrig.CLI{T: t, Env: r.Env}, filepath.Join(r.Dir, "shot.png")
	arguments := func(more ...string) []string {
		return append([]string{"capture", "-s", r.scope.Surface, "-o", file}, more...)
	}
	capture := func(target ...string) *image.RGBA {
		var data struct{ Rect surface.Rect }
		cli.OK(&data, arguments(target...)...)
		decoded, err := png.Decode(strings.NewReader(testrig.Contents(file)))
		if err != nil {
			t.Fatal(err)
		}
		placed := decoded.(*image.RGBA)
		placed.Rect = placed.Rect.Add(data.Rect.Bounds().Min)
		return placed
	}
	apply := r.node("button:Apply").Rect.Bounds()
	// The window fades when it loses the focus, so both pictures are taken again until that is over.
	testrig.Until(t, "the covered button as it is in the open window", func() bool {
		cover := r.Window("elsewhere")
		r.Run("xdotool", "windowsize", "--sync", cover, "40", "40")
		want := image.NewRGBA(apply)
		draw.Draw(want, apply, capture(), apply.Min, draw.Src)
		r.Run("xdotool", "windowmove", cover, "0", "0", "windowsize", "--sync", cover, "1590", "970")
		got := capture("button:Apply")
		return got.Rect == apply && bytes.Equal(got.Pix, want.Pix) && bytes.Count(got.Pix, got.Pix[:4]) < len(got.Pix)/8
	})
	typist.Undisturbed()

	for _, hidden := range []string{"button:Reset", "menuitem:Export", "button:Step 29"} {
		if failure := cli.Refused(surface.NotActionable, arguments(hidden)...); failure.Details["check"] != "visible" {
			t.Errorf("%s: %+v", hidden, failure)
		}
	}
}
