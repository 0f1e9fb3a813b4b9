package appkit_test

import (
	"encoding/json"
	"image"
	"image/color"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/action-tui/action/internal/desktop/mac/mactest"
	"github.com/action-tui/action/internal/desktop/overlay"
	"github.com/action-tui/action/internal/desktop/overlay/appkit"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

type standIn struct {
	*mactest.Library
	set func(hasSession, onMainThread, escapeDown bool)
}

func newStandIn(t *testing.T) standIn {
	s := standIn{Library: mactest.Build(t, "testdata/appkit.c")}
	s.Func(t, &s.set, "standin_set")
	return s
}

func (s standIn) open() (overlay.Screen, error) { return appkit.Open(s.Paths) }

func (s standIn) messages() string { return testrig.Contents(s.Path + ".messages") }

func (s standIn) mustOpen(t *testing.T) overlay.Screen {
	screen, err := s.open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(screen.Close)
	return screen
}

func TestAPanelIgnoresTheMouseBeforeItShowsAndNeverActivates(t *testing.T) {
	mac := newStandIn(t)
	screen := mac.mustOpen(t)
	pixels := image.NewRGBA(image.Rect(0, 0, 60, 40))
	pixels.SetRGBA(0, 0, color.RGBA{0x11, 0x22, 0x33, 0x44})
	if err := screen.Show(overlay.BannerLayer, pixels, image.Rect(-100, 50, -70, 70)); err != nil {
		t.Fatal(err)
	}
	_, _, _ = screen.Hide(overlay.CardLayer), screen.Hide(overlay.BannerLayer), screen.Flush()
	const next = "NSApplication nextEventMatchingMask:untilDate:inMode:dequeue: -1 past default 1"
	want := []string{
		"+NSApplication sharedApplication", "NSApplication setActivationPolicy: 1", "NSApplication finishLaunching",
		"+NSPanel alloc", "NSPanel initWithContentRect:styleMask:backing:defer: -100,912,30,20 128 2 0",
		"NSPanel setOpaque: 0", "+NSColor clearColor", "NSPanel setBackgroundColor: clear", "NSPanel setHasShadow: 0",
		"NSPanel setIgnoresMouseEvents: 1", "NSPanel setHidesOnDeactivate: 0", "NSPanel setReleasedWhenClosed: 0", "NSPanel setLevel: 1000",
		"NSPanel setCollectionBehavior: 337", "NSPanel setAnimationBehavior: 2", "NSPanel setSharingType: 0",
		"NSPanel contentView", "+CALayer layer", "NSView setLayer: CALayer", "NSView setWantsLayer: 1",
		"+CATransaction begin", "+CATransaction setDisableActions: 1", "NSPanel setFrame:display: -100,912,30,20 1",
		"NSPanel contentView", "NSView layer", "CALayer setContents: image 60x40 first 11223344", "+CATransaction commit",
		"NSPanel orderFrontRegardless", "NSPanel orderOut: 0",
		"+NSDate distantPast", next, "NSApplication sendEvent: NSEvent", next, "NSApplication sendEvent: NSEvent", next, "+CATransaction flush", "",
	}
	if diff := cmp.Diff(want, strings.Split(mac.messages(), "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyWindowsThatHideTheTargetCoverIt(t *testing.T) {
	screen := newStandIn(t).mustOpen(t)
	for window, want := range map[uint64]overlay.Stacking{
		42: {Rect: image.Rect(100, 100, 600, 500), Covers: []image.Rectangle{image.Rect(110, 110, 160, 190), image.Rect(400, 300, 1000, 700)}},
		99: {},
	} {
		if got, err := screen.Stacking(window); err != nil || !cmp.Equal(got, want) {
			t.Errorf("window %d: %v, %v", window, got, err)
		}
	}
}

func TestAWarningShowsOnEachDisplayAtItsScaleUntilEscape(t *testing.T) {
	mac := newStandIn(t)
	requests, feed := io.Pipe()
	replies, out := io.Pipe()
	served := make(chan error)
	go func() { served <- overlay.Serve(t.Context(), requests, out, mac.open) }()
	var answer struct{ Cancelled bool }
	lines := json.NewDecoder(replies)
	_ = lines.Decode(&answer)
	_ = json.NewEncoder(feed).Encode(map[string]any{"Warning": overlay.Warning{
		Risk: surface.RiskFocus, Countdown: time.Minute, Mark: &overlay.Mark{Window: 42, Frame: image.Rect(100, 100, 600, 500), Rect: image.Rect(200, 200, 290, 220)},
	}})
	// The banner is under the menu bar of the plain display, and the outline on the Retina one.
	for _, message := range []string{",1056,", "x72 first", "setFrame:display: 195,757,100,30 1", "setContents: image 200x60"} {
		testrig.Until(t, message, func() bool { return strings.Contains(mac.messages(), message) })
	}
	mac.set(true, true, true)
	if err := lines.Decode(&answer); err != nil || !answer.Cancelled || strings.Count(mac.messages(), "orderOut:") != 2 {
		t.Errorf("got %+v, %v, and %d panels hidden", answer, err, strings.Count(mac.messages(), "orderOut:"))
	}
	_ = feed.Close()
	if err := <-served; err != nil {
		t.Error(err)
	}
}

func TestAppKitIsLeftAloneWhereItWouldAbort(t *testing.T) {
	mac := newStandIn(t)
	for cause, hasSession := range map[string]bool{"no desktop": false, "main thread": true} {
		mac.set(hasSession, !hasSession, false)
		if _, err := mac.open(); err == nil || !strings.Contains(err.Error(), cause) || mac.messages() != "" {
			t.Errorf("%s: %v after %q", cause, err, mac.messages())
		}
	}
}
