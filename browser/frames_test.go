package browser_test

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// inLayouts runs a test on layouts of framed.html, each once its innermost frame has loaded.
func (r *rig) inLayouts(layouts string, test func(r *rig, layout string)) {
	for layout := range strings.FieldsSeq(layouts) {
		r.T.Log("layout", layout)
		r := r.in(r.T)
		r.visit("framed.html?" + layout)
		testrig.Until(r.T, "the frame's page", func() bool { return strings.Contains(r.Run("snapshot").Stdout, "Plan 1") })
		test(r, layout)
	}
}

// refusedInFrame tries for longer while the time is too short to read the frame, which leaves the target unfound.
func (r *rig) refusedInFrame(args ...string) (failure *surface.Error) {
	r.T.Helper()
	for _, timeout := range []string{"300ms", "1s", "5s"} {
		if failure = r.JSON(nil, append([]string{"--timeout", timeout}, args...)...); failure == nil || failure.Code == surface.NotActionable {
			break
		}
	}
	if failure == nil || failure.Code != surface.NotActionable || failure.Delivery != surface.NotDelivered {
		r.T.Fatalf("%q gave %#v, want a refusal and nothing delivered", args, failure)
	}
	return failure
}

// drawnAt is how large each scaled layout draws its frame, across and down.
func drawnAt(layout string) (across, down float64) {
	scale := map[string][2]float64{
		"transform": {.5, .5}, "stretch": {1.5, .5}, "zoom": {.5, .5}, "magnify": {1.5, 1.5}, "twice": {.75, .75}, "far": {.5, .5}, "upright": {1, 1},
	}[strings.TrimSuffix(layout, "&same")]
	return scale[0], scale[1]
}

func scrollsToTargetsInFrames(r *rig) {
	r.inLayouts("footer footer&same header scroller tall sideways shell shells nested badge", func(r *rig, _ string) {
		r.do("click", "Plan 3")
		r.do("click", "Plan 30")
		r.heard("3", "30")
	})
}

func refusesCoveredTargetsInFrames(r *rig) {
	r.inLayouts("veil modal barred", func(r *rig, layout string) {
		if failure := r.refusedInFrame("click", "Plan 1"); failure.Details["check"] != "covered" {
			r.T.Errorf("%s gave %v", layout, failure)
		}
		r.heard()
	})
}

func measuresScaledFrames(r *rig) {
	r.inLayouts("transform stretch zoom zoom&same magnify twice", func(r *rig, layout string) {
		across, down := drawnAt(layout)
		want := image.Pt(int(200*across), int(40*down))
		if got := r.named("img", "Swatch")[0].Rect; got.Bounds().Size() != want {
			r.T.Errorf("%s gave the rectangle %v, want the size %v", layout, got, want)
		}
		file := filepath.Join(r.dir, "swatch.png")
		if slices.Contains(r.flags, "--engine=firefox") && slices.Contains([]string{"zoom", "magnify", "twice"}, layout) {
			r.Refused(surface.ActionNotSupported, "capture", "Swatch", "-o", file, longTimeout)
			return
		}
		r.do("capture", "Swatch", "-o", file)
		picture, err := png.Decode(strings.NewReader(testrig.Contents(file)))
		if err != nil {
			r.T.Fatal(err)
		}
		for _, corner := range []image.Point{{1, 1}, want.Sub(image.Pt(2, 2))} {
			red, green, blue, _ := picture.At(corner.X, corner.Y).RGBA()
			if got := fmt.Sprint(picture.Bounds().Size(), red>>8, green>>8, blue>>8); got != fmt.Sprint(want, 0, 200, 0) {
				r.T.Errorf("%s at %v is %s, want %v of green", layout, corner, got, want)
			}
		}
	})
}

func pointsIntoScaledFrames(r *rig) {
	r.inLayouts("transform transform&same stretch zoom zoom&same magnify twice far upright", func(r *rig, layout string) {
		across, _ := drawnAt(layout)
		r.do("drag", "Plan 3", "Plan 4")
		r.do("click", "Plan 30")
		r.do("click", "Plan 3", "--at", fmt.Sprint(math.Round(350*across), ",5"))
		r.heard("Plan 3 to 4", "30 in fifth 2", "3 in fifth 4")
	})
}

func refusesTurnedFrames(r *rig) {
	r.inLayouts("rotate tilt skew mirror swing drawing around", func(r *rig, layout string) {
		for _, args := range [][]string{{"click", "Plan 1"}, {"capture", "Swatch", "-o", filepath.Join(r.dir, "swatch.png")}} {
			if failure := r.refusedInFrame(args...); !strings.Contains(failure.Message, "rotated") {
				r.T.Errorf("%q in %s gave %v", args, layout, failure)
			}
		}
		r.heard()
	})
}

func scrollsToAPoint(r *rig) {
	r.do("click", "Strip", "--at", "50,2900")
	r.do("click", "Strip", "--at", "50,100")
	r.heard("strip 29", "strip 1")
}
