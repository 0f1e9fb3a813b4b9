package ui

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// studio is a red window with one target in its middle.
type studio struct {
	*fake.Adapter
	pictured atomic.Value
	pictures atomic.Int64
}

var studioWindow = surface.NativeWindow{Rect: surface.Rect{W: 300, H: 200}}

func (s *studio) Place(_ context.Context, _ *surface.Observation, node *surface.Node) (surface.Placement, error) {
	s.pictured.Store(node.Name)
	return surface.Placement{Window: studioWindow, Rect: surface.Rect{X: 100, Y: 80, W: 100, H: 40}}, nil
}

func (s *studio) Photograph(context.Context, surface.NativeWindow) (surface.Picture, error) {
	s.pictures.Add(1)
	pixels := image.NewRGBA(studioWindow.Rect.Bounds())
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.RGBA{R: 200, A: 0xff}), image.Point{}, draw.Src)
	return surface.Picture{Image: pixels, Rect: studioWindow.Rect}, nil
}

func (r *rig) cockpit() *cockpit { return r.loop.app.(*cockpit) }

func TestTheDetailsPictureTheSelectionButNoPassword(t *testing.T) {
	apps := &studio{Adapter: fake.New()}
	field := fake.With(fake.Node(surface.RoleTextbox, "Token"), surface.StateSecure)
	id := apps.Window("Deploys", button("Ship"), button("Delete"), button("Undo"), field)
	e := engine.New(engine.Options{Adapters: []surface.Adapter{apps}, Camera: apps, StateDir: t.TempDir()})
	options := Options{Engine: e, Surface: id, Thumbnails: true}
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("NO_COLOR", "yes")
	if newCockpit(options, nil, nil).thumbnail.enabled {
		t.Error("there would be a picture under NO_COLOR")
	}
	t.Setenv("NO_COLOR", "")
	r := startCockpit(t, apps, 140, options)
	r.resize(140, 40)
	r.press("g", "j", "j")
	r.shows("▄▄▄▄")
	const target, surroundings = "48;2;200;0;0", "48;2;68;0;0"
	if content := r.loop.View().Content; !strings.Contains(content, target) || !strings.Contains(content, surroundings) {
		t.Errorf("the picture lacks the target's colour, or its shade: %q", content)
	}
	if apps.pictured.Load() != "Undo" || apps.pictures.Load() != 1 {
		t.Errorf("%d pictures, the last of %v; want one, of where the cursor came to rest", apps.pictures.Load(), apps.pictured.Load())
	}

	r.cockpit().usedAt = time.Time{}
	r.until("the camera at rest", func() bool { return !r.cockpit().thumbnail.busy })
	apps.Window("Deploys", button("Ship"), button("Delete"), button("Undo"), field, button("Later"))
	r.shows("Later", "▄▄▄▄")
	if r.cockpit().thumbnail.busy {
		t.Error("an idle cockpit asked for a picture of a target that has not changed")
	}

	r.press("j")
	r.shows("textbox:Token")
	if r.lacks("▄"); r.cockpit().thumbnail.busy {
		t.Error("a password field is being photographed")
	}
}

func TestAPictureIn256ColoursGivesGreysNoTint(t *testing.T) {
	for _, grey := range []color.RGBA{{0, 0, 0, 255}, {178, 172, 170, 255}, {60, 84, 96, 255}, {255, 255, 255, 255}} {
		r, g, b, _ := colorprofile.ANSI256.Convert(untinted(grey)).RGBA()
		if off := int(g>>8) - int(grey.G); r != g || g != b || off*off > 20*20 {
			t.Errorf("%v is drawn as %d,%d,%d", grey, r>>8, g>>8, b>>8)
		}
	}
}

func TestTheOutlineFollowsTheSelectionAndGoesWithIt(t *testing.T) {
	apps := fake.New()
	id := apps.Window("Deploys", button("Ship"), button("Delete"))
	var outlined atomic.Value
	r := startCockpit(t, apps, 100, Options{Surface: id, Outline: func(ctx context.Context, _ *engine.View, node *surface.Node) {
		outlined.Store(node.Name)
		<-ctx.Done()
		outlined.CompareAndSwap(node.Name, "")
	}})
	outlines := func(name string) {
		t.Helper()
		r.until("an outline of "+name, func() bool { return outlined.Load() == name })
	}
	outlines("Ship")
	r.press("1")
	outlines("Deploys")
	r.press("2", "j")
	outlines("Delete")

	r.cockpit().usedAt = time.Time{}
	r.resize(100, 24)
	outlines("")
	r.press("2")
	outlines("Delete")

	apps.Window("Deploys", button("Ship"))
	outlines("")
	if on := r.cockpit().spotlight.on; on != "" {
		t.Errorf("%s is outlined in place of a target that has gone", on)
	}
}
