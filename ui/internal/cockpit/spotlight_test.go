package cockpit

import (
	"context"
	"image"
	"image/color"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/uitest"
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

func TestTheDetailsPictureTheSelectionButNoPassword(t *testing.T) {
	apps := &studio{Adapter: fake.New()}
	field := fake.With(fake.Node(surface.RoleTextbox, "Token"), surface.StateSecure)
	id := apps.Window("Deploys", uitest.Button("Ship"), uitest.Button("Delete"), uitest.Button("Undo"), field)
	e := engine.New(engine.Options{Adapters: []surface.Adapter{apps}, Camera: apps, StateDir: t.TempDir()})
	options := Options{Engine: e, Surface: id, Thumbnails: true}
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("NO_COLOR", "")
	r := startCockpit(t, apps, 140, options)
	r.Resize(140, 40)
	r.Press("g", "j", "j")
	r.Shows("▄▄▄▄")
	const target, surroundings = "48;2;200;0;0", "48;2;68;0;0"
	if content := r.Styled(); !strings.Contains(content, target) || !strings.Contains(content, surroundings) {
		t.Errorf("the picture lacks the target's colour, or its shade: %q", content)
	}
	if apps.pictured.Load() != "Undo" || apps.pictures.Load() != 1 {
		t.Errorf("%d pictures, the last of %v; want one, of where the cursor came to rest", apps.pictures.Load(), apps.pictured.Load())
	}

	apps.Window("Deploys", uitest.Button("Ship"), uitest.Button("Delete"), uitest.Button("Undo"), field, uitest.Button("Later"))
	r.Shows("Later", "▄▄▄▄")

	r.Press("j")
	r.Shows("textbox:Token")
	r.Lacks("▄")
}

func TestTheOutlineFollowsTheSelectionAndGoesWithIt(t *testing.T) {
	apps := fake.New()
	id := apps.Window("Deploys", uitest.Button("Ship"), uitest.Button("Delete"))
	var outlined atomic.Value
	r := startCockpit(t, apps, 100, Options{Surface: id, Outline: func(ctx context.Context, _ *engine.View, node *surface.Node) {
		outlined.Store(node.Name)
		<-ctx.Done()
		outlined.CompareAndSwap(node.Name, "")
	}})
	outlines := func(name string) {
		t.Helper()
		r.Until("an outline of "+name, func() bool { return outlined.Load() == name })
	}
	outlines("Ship")
	r.Press("1")
	outlines("Deploys")
	r.Press("2", "j")
	outlines("Delete")

	r.cockpit.usedAt = time.Time{}
	r.Resize(100, 24)
	outlines("")
	r.Press("2")
	outlines("Delete")

	apps.Window("Deploys", uitest.Button("Ship"))
	outlines("")
	if on := r.cockpit.spotlight.on; on != "" {
		t.Errorf("%s is outlined in place of a target that has gone", on)
	}
}
